// FHIR as NDJSON, with the Patient of every reference.
import type { PatientId } from '../../../text/patient-id.ts';
import type { Documents, Files, Writing } from '../../writer.ts';
import { siteIdOf, type Person } from '../../output/stable-ids.ts';
import { resourceTypes } from './classifier.ts';
import { metaOf, worded } from './elements.ts';
import { resourcesOf } from './resources.ts';

const ndjson = (values: unknown[]): string => values.map((value) => `${JSON.stringify(value)}\n`).join('');

function identifierOf({ value, authority }: PatientId): object {
  const isOid = /^[0-2](?:\.(?:0|[1-9]\d*))+$/.test(authority);
  const system = isOid ? `urn:oid:${authority}` : /^\w+:\/\/\S+$/.test(authority) ? authority : undefined;
  const display = system ? undefined : worded(authority)?.text;
  return { system, value: worded(value)?.text, assigner: display && { display } };
}

/** `siteId` is the person's id on the site's own server. */
function subjectOf(person: Person | undefined, siteId: string | undefined): object {
  if (!person) return { display: 'Unknown patient' };
  return { reference: `Patient/${siteId ?? person.key}`, identifier: identifierOf(person.id) };
}

/** A note tells nothing sure of a person but their id. */
const patientOf = ({ key, id }: Person): { resourceType: 'Patient' } & Record<string, unknown> => ({
  resourceType: 'Patient',
  id: key,
  meta: metaOf(false),
  identifier: [identifierOf(id)],
});

/** A list for each note. A Patient comes once, before the first resource that refers to it. */
function resources(documents: Documents, writing: Writing): AsyncGenerator<{ resourceType: string }[]> {
  const { report, crosswalk, ids } = writing;
  const written = new Set<string>();
  return ids.map(documents, (note) => {
    const { person } = note;
    const siteId = siteIdOf(person, crosswalk);
    const own = resourcesOf(note, subjectOf(person, siteId), writing);
    // The site's own Patient has a name and a birth date, which one of ours would replace.
    if (own.length === 0 || !person || siteId || written.has(person.key)) return own;
    written.add(person.key);
    if (crosswalk) report.lose('A new Patient resource was made for {patient} not in the crosswalk.');
    return [patientOf(person), ...own];
  });
}

export async function* fhirLines(documents: Documents, writing: Writing): AsyncGenerator<string> {
  for await (const own of resources(documents, writing)) yield ndjson(own);
}

/** A file for each type of resource, as a bulk import expects. */
export async function* fhirFiles(documents: Documents, writing: Writing): Files {
  for (const type of ['Patient', ...resourceTypes]) yield { name: `${type}.ndjson`, content: '' };
  for await (const all of resources(documents, writing))
    for (const [type, own] of Map.groupBy(all, ({ resourceType }) => resourceType))
      yield { name: `${type}.ndjson`, content: ndjson(own) };
}
