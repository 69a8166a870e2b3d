// Tells people apart where notes go straight from files to an export, and none can be given another id afterwards.
import type { Scan } from '../../formats/read.ts';
import type { Document } from '../../text/document.ts';
import { fullId, idsOf } from '../../text/patient-id.ts';
import { peopleAmong, type Identity } from '../../text/people.ts';

type Named = Pick<Document, 'patient' | 'patientKey'>;

async function namesByIds(scan: Scan): Promise<Map<string, Named>> {
  const identities = new Map<string, Identity>();
  for (const kind of ['with-authority', 'bare']) {
    for await (const { document } of scan(({ patientIds }) => patientIds === kind)) {
      const ids = idsOf(document);
      if (ids.length > 0) identities.set(JSON.stringify(ids), ids);
    }
    // Where all ids are bare, each is already one person.
    if (identities.size === 0) break;
  }
  return new Map(
    peopleAmong([...identities.values()]).flatMap(({ name, id, identities: own }) =>
      own.map((ids) => [JSON.stringify(ids), { patient: name, patientKey: fullId(id) }]),
    ),
  );
}

/** The first note that has a patient has the files read for their ids. */
export function patientNamer(scan: Scan): (document: Document) => Promise<Document> {
  let names: Map<string, Named> | undefined;
  return async (document) => {
    if (!document.patient) return document;
    names ??= await namesByIds(scan);
    return { ...document, ...names.get(JSON.stringify(idsOf(document))) };
  };
}
