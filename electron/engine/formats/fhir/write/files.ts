// FHIR as NDJSON, with the Patient of every reference.
import type { Documents, Files, Writing } from '../../writer.ts';
import { siteIdOf } from '../../output/stable-ids.ts';
import { resourceTypes } from './classifier.ts';
import { patientOf, subjectOf } from './patients.ts';
import { resourcesOf } from './resources.ts';

const ndjson = (values: unknown[]): string => values.map((value) => `${JSON.stringify(value)}\n`).join('');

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
