// The patient that a FHIR resource is about.
import { namesSomeone, type PatientId } from '../../text/patient-id.ts';
import { isObject, objectsAt, textAt, valueAt, type JsonObject } from '../json.ts';
import type { Details } from '../collector.ts';
import { kindOfType, rankedIds, type StatedId } from '../patient-ids.ts';

/** Where a resource stands in its Bundle. */
export interface Surroundings {
  fullUrl?: string;
  patients: Map<string, { resource: JsonObject; fullUrl?: string } | null>;
}

const ADDRESS = /^(?:(.+)\/)?([A-Z][A-Za-z]+)\/([^/?]+)(?:\/_history\/[^/]*)?$/;

const serverOf = (address: string | undefined): string | undefined => ADDRESS.exec(address ?? '')?.[1];

/** By whole address, and by "Patient/7", which is null if the Bundle has that from two servers. */
export function patientsIn(entries: JsonObject[]): Surroundings['patients'] {
  const patients: Surroundings['patients'] = new Map();
  for (const entry of entries) {
    const { resource } = entry;
    const fullUrl = textAt(entry, 'fullUrl');
    if (!isObject(resource) || resource.resourceType !== 'Patient') continue;
    const short = `Patient/${textAt(resource, 'id')}`;
    const isAnother = patients.has(short) && patients.get(short)?.fullUrl !== fullUrl;
    patients.set(short, isAnother ? null : { resource, fullUrl });
    if (fullUrl && fullUrl !== short) patients.set(fullUrl, { resource, fullUrl });
  }
  return patients;
}

function statedIn(identifier: unknown): StatedId {
  const kinds = objectsAt(identifier, 'type', 'coding').map((coding) => kindOfType(textAt(coding, 'code')));
  const isRecord = /^(?:MRN?|medical record)\b/i.test(textAt(identifier, 'type', 'text') ?? '');
  const kind = kinds.find((own) => own !== 'patient') ?? (isRecord ? 'record' : 'patient');
  return {
    value: textAt(identifier, 'value'),
    // One that is out of use may have been given to somebody else.
    kind: textAt(identifier, 'use') === 'old' ? 'other' : kind,
    authorities: [textAt(identifier, 'system') ?? textAt(identifier, 'assigner', 'display')],
  };
}

/** As in "Patient?identifier=system|value". */
function soughtBy(reference: string): StatedId[] {
  const query = new URLSearchParams(/(?:^|\/)Patient\?(.*)/.exec(reference)?.[1]);
  const [value, system] = query.get('identifier')?.split('|').reverse() ?? [];
  return [{ value, kind: 'patient', authorities: [system] }];
}

/** A Patient's own id leads, since other files refer to it by that alone. Without its server it is anybody's. */
function withResourceId(
  ids: PatientId[],
  value: string | undefined,
  server: string | undefined,
): PatientId[] {
  if (!value || !namesSomeone(value)) return ids;
  const [own] = rankedIds([{ value, kind: 'record', authorities: [server] }]);
  if (ids.length === 0) return [own];
  return [{ value: own.value, authority: '', isAlias: true, isMain: true }, ...ids, ...(server ? [own] : [])];
}

function idsOfSubject(note: JsonObject, around: Surroundings | undefined): PatientId[] {
  const reference = textAt(note, 'subject', 'reference')?.trim() ?? '';
  const [, base, type, id] = (!reference.includes('?') && ADDRESS.exec(reference)) || [];
  if (!/(?:^|\/)Patient$/i.test(type ?? textAt(note, 'subject', 'type') ?? 'Patient')) return [];
  const given = [statedIn(valueAt(note, 'subject', 'identifier')), ...soughtBy(reference)];
  const idsIn = (patient: JsonObject | undefined): PatientId[] =>
    rankedIds([...objectsAt(patient, 'identifier').map(statedIn), ...given]);
  // A contained resource's id means nothing outside its container.
  if (reference.startsWith('#'))
    return idsIn(
      objectsAt(note, 'contained').find(
        (own) => `#${own.id}` === reference && (own.resourceType ?? 'Patient') === 'Patient',
      ),
    );

  const server = base ?? (id && serverOf(around?.fullUrl));
  const short = id ? around?.patients.get(`Patient/${id}`) : undefined;
  const entry =
    around?.patients.get(server ? `${server}/Patient/${id}` : reference) ??
    (server && serverOf(short?.fullUrl) ? undefined : short);
  const ids = idsIn(entry?.resource);
  const unplaced = reference.includes('?') || ids.length > 0 ? undefined : reference.replace(/^.*[/:]/, '');
  return withResourceId(
    ids,
    textAt(entry?.resource, 'id') ?? id ?? unplaced,
    server ?? serverOf(entry?.fullUrl),
  );
}

/** `resolved` is what the subject's reference leads to, if anything. */
export function fhirPatient(
  note: JsonObject,
  resolved: JsonObject | undefined,
  around: Surroundings | undefined,
): Details {
  const reference = textAt(note, 'subject', 'reference');
  return {
    patientIds: (resolved?.resourceType ?? 'Patient') === 'Patient' ? idsOfSubject(note, around) : [],
    formerPatient:
      textAt(resolved, 'id') ??
      reference?.replace(/\/_history\/.*/, '').replace(/^.*[/:|=]/, '') ??
      textAt(note, 'subject', 'identifier', 'value'),
  };
}
