// A workspace's register of the ids that its exports have given out.
import { keyFrom, personInFile, type IdRegister, type Person } from '../formats/output/stable-ids.ts';
import { fullId } from '../text/patient-id.ts';
import { namesOf, patientNumber, patientsWithId, recordNumberOf } from './patients/patient-identities.ts';
import type { Workspace } from './workspace.ts';

/** The key stays the same when the person's shown id changes, or their notes are deleted and imported again. */
function personKey(workspace: Workspace, patient: string, offered: string): string {
  const known = workspace.value<string>(
    `SELECT key FROM identities CROSS JOIN export_keys ON kind = 'person' AND holder = id
       WHERE patient = ? ORDER BY id LIMIT 1`,
    patient,
  );
  if (known) return known;
  // Another patient may already hold this key, from an id that they were shown by earlier.
  const holders = workspace.sql(
    `SELECT 1 FROM export_keys CROSS JOIN identities ON id = holder WHERE kind = 'person' AND key = ?`,
  );
  let key = offered;
  while (holders.get(key)) key = keyFrom(key);
  workspace
    .sql(`INSERT INTO export_keys VALUES ('person', ?, ?)`)
    .run(patientNumber(workspace, patient), key);
  return key;
}

function storedPerson(workspace: Workspace, patient: string): Person {
  const id = recordNumberOf(workspace, patient);
  // Once a person is shown with an authority, the value alone does not say who is meant.
  const isTheirs = (name: string): boolean =>
    name === patient ||
    (!(name === id.value && patient === fullId(id)) && patientsWithId(workspace, name).length <= 1);
  return {
    key: personKey(workspace, patient, keyFrom('person', fullId(id))),
    id,
    names: [fullId(id), ...namesOf(workspace, patient)].filter(isTheirs),
  };
}

/** All versions of a note have one key, so that a correction takes the place of what it corrects. */
function noteKey(workspace: Workspace, documentId: number, offered: string): string {
  const holder = workspace.value<number>(
    'SELECT coalesce(series, id) FROM documents WHERE id = ?',
    documentId,
  );
  if (holder === undefined) return offered;
  workspace.sql(`INSERT OR IGNORE INTO export_keys VALUES ('note', ?, ?)`).run(holder, offered);
  return workspace.value<string>(`SELECT key FROM export_keys WHERE kind = 'note' AND holder = ?`, holder)!;
}

/** Call inside the transaction that erases notes. */
export function forgetExportKeys(workspace: Workspace): void {
  workspace
    .sql(
      `DELETE FROM export_keys WHERE CASE kind
         WHEN 'person' THEN holder NOT IN (SELECT id FROM identities)
         ELSE NOT EXISTS (SELECT 1 FROM documents WHERE id = holder)
           AND NOT EXISTS (SELECT 1 FROM documents WHERE series = holder) END`,
    )
    .run();
}

/** `areStored` is false for notes that go straight from files to the export. */
export function idRegisterOf(workspace: Workspace, areStored: boolean): IdRegister {
  return {
    together: (work) => workspace.write(work),
    personOf: (document) => (areStored ? storedPerson(workspace, document.patient) : personInFile(document)),
    noteKeyOf: ({ documentId }, offered) =>
      documentId === undefined ? offered : noteKey(workspace, documentId, offered),
    numberOf: (kind, key) =>
      workspace.value<number>('SELECT number FROM export_numbers WHERE kind = ? AND key = ?', kind, key),
    take: (kind, key, number) =>
      workspace.sql('INSERT OR IGNORE INTO export_numbers VALUES (?, ?, ?)').run(kind, key, number).changes >
      0,
    termsOf: (key) =>
      workspace.value<string>('SELECT terms FROM export_terms WHERE key = ?', key)?.split(' ') ?? [],
    saveTerms(key, terms) {
      workspace.sql('INSERT OR REPLACE INTO export_terms VALUES (?, ?)').run(key, terms.join(' '));
    },
  };
}
