// Looks up the ids of a patient, who is named by `documents.patient`.
import { UserError } from '../../../contract/errors.ts';
import { aliasesOf, fullId, idsOf, mainKey, ownIds, type PatientId } from '../../text/patient-id.ts';
import { mainIdOf, type Identity } from '../../text/people.ts';
import { sameAuthorities } from './authorities.ts';
import type { Workspace } from '../workspace.ts';

const MOST_LISTED = 10;

function identitiesOf(workspace: Workspace, patient: string): Identity[] {
  const stored = workspace.column<string>('SELECT ids FROM identities WHERE patient = ?', patient);
  return stored.length > 0 ? stored.map((ids) => JSON.parse(ids)) : [idsOf({ patient })];
}

/** With each id under the other names of its authority too. */
export function underEveryName(workspace: Workspace, identities: Identity[]): Identity[] {
  const same = sameAuthorities(workspace);
  const shown = (name: string): string => same.get(name) ?? name;
  const names = [...new Set([...same.keys(), ...same.values()])];
  const others = (id: PatientId): PatientId[] =>
    names
      .filter((name) => name !== id.authority && shown(name) === shown(id.authority))
      .map((authority) => ({ ...id, authority }));
  return identities.map((ids) => [...ids, ...ids.flatMap(others)]);
}

function holdersOf(
  workspace: Workspace,
  value: string,
): { patient: string; ids: Identity; wasShared: number }[] {
  return workspace
    .sql<{ patient: string; ids: string; wasShared: number }>(
      'SELECT patient, ids, was_shared AS wasShared FROM patient_ids JOIN identities ON id = identity_id WHERE value = ?',
    )
    .all(value)
    .map((row) => ({ ...row, ids: JSON.parse(row.ids) }));
}

/** Everybody who has this id, which is a value with or without its authority. */
export function patientsWithId(workspace: Workspace, typed: string): string[] {
  const at = typed.lastIndexOf('@');
  const full = holdersOf(workspace, typed.slice(0, Math.max(0, at))).filter(({ ids }) =>
    ids.some((id) => fullId(id).toUpperCase() === typed.toUpperCase()),
  );
  return [...new Set([...holdersOf(workspace, typed), ...full].map(({ patient }) => patient))].sort();
}

/** The id that a person is shown by, from any of theirs. One that nobody has comes back as it is. */
export function findPatient(workspace: Workspace, typed: string): string {
  if (workspace.sql('SELECT 1 FROM identities WHERE patient = ?').get(typed)) return typed;
  const patients = patientsWithId(workspace, typed);
  const wasShared = holdersOf(workspace, typed).some((holder) => holder.wasShared);
  if (patients.length <= 1 && !wasShared) return patients.at(0) ?? typed;
  const listed = patients.slice(0, MOST_LISTED).join(', ') + (patients.length > MOST_LISTED ? ', …' : '');
  throw new UserError(
    'bad-input',
    `More than one patient ${patients.length > 1 ? 'has' : 'has had'} the id "${typed}". Give it with its authority: ${listed}.`,
  );
}

/** Every id that the person may have been shown by. */
export function namesOf(workspace: Workspace, patient: string): string[] {
  const ids = underEveryName(workspace, identitiesOf(workspace, patient)).flat();
  const main = ids.filter(({ isMain }) => isMain).map(({ value }) => value);
  return [...new Set([patient, ...main, ...ids.map(fullId)])];
}

export const recordNumberOf = (workspace: Workspace, patient: string): PatientId =>
  mainIdOf(identitiesOf(workspace, patient));

/** A stable number for the patient. It survives a change of the id that is shown, and is never reused. */
export function patientNumber(workspace: Workspace, patient: string): number {
  const number = workspace.value<number>('SELECT min(id) FROM identities WHERE patient = ?', patient);
  if (!number)
    throw new UserError('not-found', 'A patient was deleted or given another id meanwhile. Try again.');
  return number;
}

/** The keys that recognise this person's notes, and nobody else's, after an erasure. See `keysToSeek`. */
export function keysToRemember(workspace: Workspace, patient: string): string[] {
  const identities = underEveryName(workspace, identitiesOf(workspace, patient));
  const aliases = identities.flatMap(aliasesOf);
  const [aliased, leading] = [aliases, identities.map((ids) => ownIds(ids)[0])].map(
    (ids) => new Set(ids.map(fullId)),
  );
  const isShared = (id: PatientId): boolean =>
    holdersOf(workspace, id.value).some(({ patient: other, ids, wasShared }) =>
      other === patient
        ? wasShared && id.authority === ''
        : [...ids, ...aliasesOf(ids)].some((own) => fullId(own) === fullId(id)),
    );
  const distinct = new Map([...identities.flat(), ...aliases].map((id) => [fullId(id), id]));
  return [...distinct].flatMap(([key, id]) => {
    if (isShared(id)) return leading.has(key) ? mainKey(id) : [];
    return aliased.has(key) ? mainKey(id) : key;
  });
}
