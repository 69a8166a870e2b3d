// Works out which patient each incoming note belongs to. Call these functions inside a transaction.
import { hash } from 'node:crypto';
import type { Document } from '../../text/document.ts';
import { idsOf, type Identified, type PatientId } from '../../text/patient-id.ts';
import { peopleAmong, type Identity } from '../../text/people.ts';
import { sameAuthorities } from './authorities.ts';
import { followPatient } from '../versions/sent-ids.ts';
import type { Workspace } from '../workspace.ts';

/** A secondary id that this many identities share is a placeholder. Following it would also make imports ever slower. */
const MOST_HOLDERS = 100;
const VALUES_AT_ONCE = 5000;

interface Stored {
  id: number;
  ids: Identity;
  patient: string;
}

interface Resolved {
  /** Everybody who was looked at, for `forgetUnfiled`. */
  patients: Set<string>;
  /** Those whose ids are shown with an authority. */
  qualified: string[];
  /** Stored notes whose patient is now shown by another id. */
  renamed: number[];
}

export type Identification = Resolved & { withoutPatient: number };

function withoutCommonIds(workspace: Workspace, ids: PatientId[]): PatientId[] {
  const isCommon = workspace.sql(`SELECT 1 FROM patient_ids WHERE value = ? LIMIT 1 OFFSET ${MOST_HOLDERS}`);
  const first = ids.findIndex(({ isAlias }) => !isAlias);
  return ids.filter(({ value }, at) => at <= first || !isCommon.get(value));
}

const identityId = (workspace: Workspace, ids: Identity): number | undefined =>
  workspace.value<number>('SELECT id FROM identities WHERE ids = ?', JSON.stringify(ids));

function addIdentity(workspace: Workspace, ids: Identity): number {
  const id = Number(
    workspace
      .sql('INSERT INTO identities (ids, patient) VALUES (?, ?)')
      .run(JSON.stringify(ids), ids[0].value).lastInsertRowid,
  );
  for (const [value, own] of Map.groupBy(ids, (one) => one.value))
    workspace
      .sql('INSERT INTO patient_ids (identity_id, value, is_main) VALUES (?, ?, ?)')
      .run(id, value, +own.some(({ isMain }) => isMain));
  return id;
}

/** Every identity that these values lead to, however indirectly. */
function linkedIdentities(
  workspace: Workspace,
  values: Set<string>,
): { stored: Stored[]; taken: Set<string> } {
  const holders = workspace.sql<{ id: number; ids: string; patient: string; wasShared: number }>(
    'SELECT id, ids, patient, was_shared AS wasShared FROM patient_ids JOIN identities ON id = identity_id WHERE value = ?',
  );
  const stored = new Map<number, Stored>();
  const taken = new Set<string>();
  // A set's iterator also visits what is added meanwhile.
  for (const value of values)
    for (const { id, ids, patient, wasShared } of holders.all(value)) {
      if (wasShared) taken.add(value);
      if (stored.has(id)) continue;
      stored.set(id, { id, ids: JSON.parse(ids), patient });
      for (const other of stored.get(id)!.ids) values.add(other.value);
    }
  return { stored: [...stored.values()], taken };
}

function rename(workspace: Workspace, identity: number, patient: string): number[] {
  workspace.sql('UPDATE identities SET patient = ? WHERE id = ?').run(patient, identity);
  return workspace.column<number>(
    `UPDATE documents SET patient = @patient WHERE patient IS NOT @patient
       AND id IN (SELECT document_id FROM note_identities WHERE identity_id = @identity) RETURNING id`,
    { patient, identity },
  );
}

/** Regroups the identities that are linked to these id values into people, and renames their notes to match. */
function resolvePatients(workspace: Workspace, values: Set<string>): Resolved {
  const found: Resolved = { patients: new Set(), qualified: [], renamed: [] };
  const { stored, taken } = linkedIdentities(workspace, values);
  const same = sameAuthorities(workspace);
  const underOneName = (id: PatientId): PatientId => ({
    ...id,
    authority: same.get(id.authority) ?? id.authority,
  });
  const storedAs = new Map(stored.map((one) => [one.ids.map(underOneName), one]));
  for (const { name, identities: own } of peopleAmong([...storedAs.keys()], taken)) {
    found.patients.add(name);
    if (!own.some((ids) => ids.some(({ value }) => value === name))) found.qualified.push(name);
    for (const { id, patient } of own.map((ids) => storedAs.get(ids)!))
      if (patient !== name)
        for (const documentId of rename(workspace, id, name)) {
          followPatient(workspace, documentId, patient, name);
          found.renamed.push(documentId);
        }
  }
  return found;
}

/** Call after authorities have been merged or separated. Returns the number of notes whose patient's id has changed. */
export function identifyAgain(workspace: Workspace): number {
  const shared = workspace.column<string>('SELECT value FROM patient_ids GROUP BY value HAVING count(*) > 1');
  let renamed = 0;
  for (let at = 0; at < shared.length; at += VALUES_AT_ONCE) {
    const found = resolvePatients(workspace, new Set(shared.slice(at, at + VALUES_AT_ONCE)));
    forgetUnfiled(workspace, found.patients);
    renamed += found.renamed.length;
  }
  return renamed;
}

/** Gives the note's identity to its copies, in any corpus, that were imported before ids had authorities. */
function relinkEarlierCopies(workspace: Workspace, note: Document, identity: number | undefined): number[] {
  const copies = workspace.column<number>(
    `SELECT d.id FROM corpora c
       CROSS JOIN documents d INDEXED BY documents_by_given_id ON home_id = c.id AND given_id = ? AND text_hash = ?
       CROSS JOIN note_identities ON document_id = d.id WHERE former = ? AND date IS ? AND type IS ?`,
    note.id,
    hash('sha256', note.text, 'base64url'),
    note.formerPatient,
    note.date ?? null,
    note.type ?? null,
  );
  for (const id of copies) {
    workspace
      .sql('UPDATE note_identities SET identity_id = ?, former = NULL WHERE document_id = ?')
      .run(identity ?? null, id);
  }
  return copies;
}

/** Sets each note's `patient` to the id that its person is shown by, and changes that of stored notes to match. */
export function identify(workspace: Workspace, notes: Document[]): Identification {
  const hasFormer = workspace.sql('SELECT 1 FROM note_identities WHERE former IS NOT NULL').get();
  const values = new Set<string>();
  const identities = new Map<Document, number>();
  const relinked: number[] = [];
  for (const note of notes) {
    const ids = withoutCommonIds(workspace, idsOf(note));
    if (ids.length > 0) {
      const known = identityId(workspace, ids);
      if (known === undefined) values.add(ids[0].value);
      identities.set(note, known ?? addIdentity(workspace, ids));
      note.patientIds = ids;
    }
    if (hasFormer && note.formerPatient)
      relinked.push(...relinkEarlierCopies(workspace, note, identities.get(note)));
  }

  const found = resolvePatients(workspace, values);
  const nameOf = workspace.sql<string>('SELECT patient FROM identities WHERE id = ?').pluck();
  for (const [note, identity] of identities) note.patient = nameOf.get(identity);
  for (const id of relinked) {
    const before = workspace.value<string | null>('SELECT patient FROM documents WHERE id = ?', id);
    const now = workspace.value<string>(
      'SELECT patient FROM note_identities JOIN identities ON id = identity_id WHERE document_id = ?',
      id,
    );
    if (before) found.patients.add(before);
    if (before === (now ?? null)) continue;
    workspace.sql('UPDATE documents SET patient = ? WHERE id = ?').run(now ?? null, id);
    found.renamed.push(id);
  }
  return { ...found, withoutPatient: notes.length - identities.size };
}

/** Records the ids that a new document came with. */
export function linkNote(workspace: Workspace, documentId: number, note: Identified): void {
  const ids = idsOf(note);
  if (ids.length === 0) return;
  workspace
    .sql('INSERT INTO note_identities (document_id, identity_id) VALUES (?, ?)')
    .run(documentId, identityId(workspace, ids) ?? addIdentity(workspace, ids));
}

/** Deletes the ids of people who turned out to have no note. */
export function forgetUnfiled(workspace: Workspace, patients: Iterable<string>): void {
  const forget = workspace.sql(
    `DELETE FROM identities WHERE patient = @patient AND NOT EXISTS (
       SELECT 1 FROM identities same CROSS JOIN note_identities ON identity_id = same.id WHERE same.patient = @patient)`,
  );
  for (const patient of patients) forget.run({ patient });
}

export const lastDocumentId = (workspace: Workspace): number =>
  workspace.value<number>('SELECT coalesce(max(id), 0) FROM documents')!;
