// The list of patients of an audit entry that names several. Its description ends with the list's hash, so the chain covers it.
import { hash } from 'node:crypto';
import { countLeading } from '../../common/binary-search.ts';
import type { Workspace } from '../workspace.ts';

/** docs/safekeeping.md gives this recipe to auditors, so it never changes. */
export function listHash(patients: string[]): string {
  return hash('sha256', JSON.stringify(patients)).slice(0, 32);
}

function numberOf(workspace: Workspace, patient: string): number {
  return (
    workspace.value<number>('SELECT number FROM audit_patients WHERE patient = ?', patient) ??
    Number(workspace.sql('INSERT INTO audit_patients (patient) VALUES (?)').run(patient).lastInsertRowid)
  );
}

/** Call inside a transaction. Returns the patients in the order in which they will be read back. */
export function savePatientList(workspace: Workspace, entry: number, patients: Set<string>): string[] {
  const numbered = [...patients]
    .map((patient) => ({ patient, number: numberOf(workspace, patient) }))
    .sort((a, b) => a.number - b.number);
  const ranges: [first: number, last: number][] = [];
  for (const { number } of numbered) {
    const range = ranges.at(-1);
    if (range?.[1] === number - 1) range[1] = number;
    else ranges.push([number, number]);
  }
  const add = workspace.sql('INSERT INTO audit_patient_ranges VALUES (?, ?, ?)');
  for (const range of ranges) add.run(entry, ...range);
  return numbered.map(({ patient }) => patient);
}

/** Empty for an entry that has no list. */
export function patientList(workspace: Workspace, entry: number, most = -1): string[] {
  return workspace.column<string>(
    `SELECT patient FROM audit_patient_ranges CROSS JOIN audit_patients ON number BETWEEN first AND last
       WHERE entry = ? ORDER BY first, number LIMIT ?`,
    entry,
    most,
  );
}

/** The entries whose list has a patient with these characters in their id, in any letter case. */
export function entriesListingLike(workspace: Workspace, part: string): number[] {
  const numbers = workspace.column<number>(
    'SELECT number FROM audit_patients WHERE instr(lower(patient), lower(?)) ORDER BY number',
    part,
  );
  if (numbers.length === 0) return [];
  const ranges = workspace.sql<Record<'entry' | 'first' | 'last', number>>(
    'SELECT * FROM audit_patient_ranges',
  );
  const entries = new Set<number>();
  for (const { entry, first, last } of ranges.iterate()) {
    if (numbers[countLeading(numbers, (number) => number < first)] <= last) entries.add(entry);
  }
  return [...entries];
}

/** The entries that name this patient, by the present id or by one that they had when the entry was written. */
export function entriesNaming(workspace: Workspace, patient: string): number[] {
  return workspace.column<number>(
    `WITH RECURSIVE names (name, until) AS (
         SELECT ?, ${Number.MAX_SAFE_INTEGER}
         UNION SELECT earlier, entry FROM audit_patient_renames JOIN names ON later = name AND entry <= until
       )
       SELECT number FROM names JOIN audit ON patient = name AND number <= until
       UNION SELECT entry FROM names CROSS JOIN audit_patients ON patient = name
         CROSS JOIN audit_patient_ranges ON number BETWEEN first AND last AND entry <= until`,
    patient,
  );
}
