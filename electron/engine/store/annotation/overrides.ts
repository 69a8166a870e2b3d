// What a file or a person has said of a note's entities, which takes the place of what the rules say.
import { facts, type Fact, type FactValue } from '../../../contract/corrections.ts';
import type { Override } from '../../clinical/overrides.ts';
import { piecesOf, type MedicationEntry, type Range, type Span } from '../../text/document.ts';
import { saveImportedConcepts } from '../links/given-concepts.ts';
import { saveImportedValues } from '../values/given-values.ts';
import type { Workspace } from '../workspace.ts';

/** Each has a column named for its fact. */
export const OVERRIDE_TABLES: Record<Fact, string> = {
  assertion: 'given_assertions',
  status: 'given_statuses',
  historical: 'given_times',
};

const inSql = (value: FactValue): string | number => (typeof value === 'boolean' ? Number(value) : value);

/** Ask `withFiles` only for annotations, or what a file says would pass for a model's work. */
export function overridesOf(workspace: Workspace, documentId: number, withFiles: boolean): Override[] {
  const selects = facts.map(
    (fact) =>
      `SELECT '${fact}' AS fact, pieces, giver AS source, ${fact} AS value, label, previous_end AS previousEnd, next_start AS nextStart
       FROM ${OVERRIDE_TABLES[fact]} WHERE document_id = @documentId AND (@withFiles OR giver = 'person')`,
  );
  return workspace
    .sql<Omit<Override, 'pieces'> & { pieces: string }>(selects.join(' UNION ALL '))
    .all({ documentId, withFiles: Number(withFiles) })
    .map((row) => ({
      ...row,
      pieces: JSON.parse(row.pieces),
      value: row.fact === 'historical' ? Boolean(row.value) : row.value,
    }));
}

export function saveOverride(
  workspace: Workspace,
  documentId: number,
  { fact, pieces, source, value, label, previousEnd, nextStart }: Override,
  onConflict: 'REPLACE' | 'IGNORE',
): void {
  workspace
    .sql(
      `INSERT OR ${onConflict} INTO ${OVERRIDE_TABLES[fact]} (document_id, pieces, giver, ${fact}, label, previous_end, next_start)
       VALUES (?, ?, ?, ?, ?, ?, ?)`,
    )
    .run(documentId, JSON.stringify(pieces), source, inSql(value), label, previousEnd, nextStart);
}

export function deleteCorrection(workspace: Workspace, id: number, fact: Fact, pieces: Range[]): void {
  workspace
    .sql(`DELETE FROM ${OVERRIDE_TABLES[fact]} WHERE document_id = ? AND pieces = ? AND giver = 'person'`)
    .run(id, JSON.stringify(pieces));
}

/** The notes of a layer in which a person has corrected anything. */
export function correctedNotes(workspace: Workspace, layerId: number): number[] {
  const tables = Object.values(OVERRIDE_TABLES);
  const selects = tables.map((table) => `SELECT document_id FROM ${table} WHERE giver = 'person'`);
  return workspace.column<number>(
    `SELECT document_id FROM covered WHERE layer_id = ? AND document_id IN (${selects.join(' UNION ALL ')})
       ORDER BY document_id`,
    layerId,
  );
}

export function importedEntries(workspace: Workspace, documentId: number): MedicationEntry[] | undefined {
  const select = workspace.sql<string>('SELECT entries FROM given_entries WHERE document_id = ?');
  const stored = select.pluck().get(documentId);
  return stored === undefined ? undefined : JSON.parse(stored);
}

/** A file says that an entity is not historical by `historicalBy` alone. */
function factOfFile(span: Span, fact: Fact): FactValue | undefined {
  return fact === 'historical' ? (span.historical ?? (span.historicalBy && false)) : span[fact];
}

/** Replaces what an earlier file said of the same things. Says whether anything is new. */
export function saveImportedFacts(
  workspace: Workspace,
  documentId: number,
  spans: Span[],
  entries: MedicationEntry[] | undefined,
): boolean {
  const saveEntries = workspace.sql(
    `INSERT INTO given_entries (document_id, entries) VALUES (?, ?)
     ON CONFLICT DO UPDATE SET entries = excluded.entries WHERE entries != excluded.entries`,
  );
  let changes = entries ? saveEntries.run(documentId, JSON.stringify(entries)).changes : 0;
  for (const fact of facts) {
    const save = workspace.sql(
      `INSERT INTO ${OVERRIDE_TABLES[fact]} (document_id, pieces, giver, ${fact}) VALUES (?, ?, 'file', ?)
       ON CONFLICT DO UPDATE SET ${fact} = excluded.${fact} WHERE ${fact} != excluded.${fact}`,
    );
    const values = new Map<string, FactValue>();
    for (const span of spans) {
      const value = factOfFile(span, fact);
      if (value !== undefined) values.set(JSON.stringify(piecesOf(span)), value);
    }
    for (const [pieces, value] of values) changes += save.run(documentId, pieces, inSql(value)).changes;
  }
  if (saveImportedValues(workspace, documentId, spans)) changes++;
  return saveImportedConcepts(workspace, documentId, spans) || changes > 0;
}
