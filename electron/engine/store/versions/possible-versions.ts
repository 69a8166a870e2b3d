// Pairs of notes that may be versions of one, for an import to settle or a person to decide.
import type { Workspace } from '../workspace.ts';

const PAIRS =
  'FROM possible_versions CROSS JOIN documents d ON d.id = document_id CROSS JOIN documents o ON o.id = other_id';
const BOTH_COUNT = `${PAIRS} WHERE d.corpus_id = @corpusId AND o.corpus_id = @corpusId`;

/** A pending one is the import's to settle, and is offered to the user only if that never ends. */
export function markPossible(
  workspace: Workspace,
  documentId: number,
  otherId: number | null,
  isPending = false,
): void {
  workspace
    .sql('INSERT OR REPLACE INTO possible_versions (document_id, other_id, is_pending) VALUES (?, ?, ?)')
    .run(documentId, otherId, Number(isPending));
}

export function markSettled(workspace: Workspace, documentId: number): void {
  workspace.sql('DELETE FROM possible_versions WHERE document_id = ?').run(documentId);
}

export function pendingNotes(workspace: Workspace): number[] {
  return workspace.column<number>('SELECT document_id FROM possible_versions WHERE is_pending');
}

/** The pairs that held a version which is replaced now hold its successor. */
export function movePossibleVersions(workspace: Workspace, from: number, to: number): void {
  for (const statement of [
    'DELETE FROM possible_versions WHERE (document_id, other_id) IN (VALUES (@from, @to), (@to, @from))',
    'UPDATE OR IGNORE possible_versions SET document_id = @to WHERE document_id = @from AND NOT is_pending',
    'UPDATE possible_versions SET other_id = @to WHERE other_id = @from AND NOT is_pending',
  ])
    workspace.sql(statement).run({ from, to });
}

export function isUndecided(workspace: Workspace, documentId: number): boolean {
  const find = `SELECT 1 ${PAIRS} WHERE document_id = ? AND d.retired IS NULL AND o.retired IS NULL`;
  return workspace.exists(find, documentId);
}

export function countUndecided(workspace: Workspace, corpusId: number): number {
  return workspace.value<number>(`SELECT count(*) ${BOTH_COUNT}`, { corpusId })!;
}

/** Each is the other note's id, and then that of the note in question. */
export function undecidedPairs(
  workspace: Workspace,
  corpusId: number,
  { offset, limit }: { offset: number; limit: number },
): [number, number][] {
  return workspace
    .sql<[number, number]>(`SELECT o.id, d.id ${BOTH_COUNT} ORDER BY document_id LIMIT @limit OFFSET @offset`)
    .raw()
    .all({ corpusId, offset, limit });
}

export function settleAll(workspace: Workspace, corpusId: number): void {
  workspace
    .sql(`DELETE FROM possible_versions WHERE document_id IN (SELECT d.id ${BOTH_COUNT})`)
    .run({ corpusId });
}
