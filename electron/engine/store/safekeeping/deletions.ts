// The patients and notes that have been deleted, known by keyed hashes alone.
import type { Deletion } from '../../../contract/safekeeping/deletion.ts';
import type { Page } from '../../../contract/records.ts';
import { hashOfMark, type Mark } from '../schema/deletions.ts';
import type { Workspace } from '../workspace.ts';

export type { Mark };

export interface Remembered {
  id: number;
  kind: Deletion['kind'];
  corpusId: number | null;
}

const COLUMNS = "d.id, kind, iif(kind = 'patient', patient, record) AS name, c.name AS corpus, at";
const LISTED = 'deletions d JOIN audit ON number = entry LEFT JOIN corpora c ON c.id = corpus_id';

const keyOf = (workspace: Workspace): Buffer => workspace.value<Buffer>('SELECT key FROM deletion_key')!;

/** Call inside a transaction, right after the deletion's entry in the audit log. */
export function rememberDeletion(
  workspace: Workspace,
  { kind, corpusId }: Omit<Remembered, 'id'>,
  marks: Mark[],
): void {
  const { lastInsertRowid: id } = workspace
    .sql('INSERT INTO deletions (kind, corpus_id, entry) SELECT ?, ?, max(number) FROM audit')
    .run(kind, corpusId);
  const key = keyOf(workspace);
  for (const mark of marks)
    workspace.sql('INSERT OR IGNORE INTO deletion_marks VALUES (?, ?)').run(hashOfMark(key, mark), id);
}

export type DeletionFinder = (marks: Mark[]) => Remembered[];

/** Null while nothing is remembered, so that an import then hashes nothing. */
export function deletionFinder(workspace: Workspace): DeletionFinder | null {
  if (!workspace.sql('SELECT 1 FROM deletions').get()) return null;
  const key = keyOf(workspace);
  const find = workspace.sql<Remembered>(
    'SELECT id, kind, corpus_id AS corpusId FROM deletion_marks JOIN deletions ON id = deletion_id WHERE hash = ?',
  );
  return (marks) => marks.flatMap((mark) => find.all(hashOfMark(key, mark)));
}

export function listDeletions(
  workspace: Workspace,
  { search = '', offset = 0, limit = -1 }: { search?: string; offset?: number; limit?: number } = {},
): Page<Deletion> {
  const from = `FROM ${LISTED} WHERE instr(lower(concat_ws(' ', patient, record)), lower(?))`;
  return {
    total: workspace.value<number>(`SELECT count(*) ${from}`, search.trim())!,
    rows: workspace
      .sql<Deletion>(`SELECT ${COLUMNS} ${from} ORDER BY d.id DESC LIMIT ? OFFSET ?`)
      .all(search.trim(), limit, offset),
  };
}

export function findDeletion(workspace: Workspace, id: number): Deletion | undefined {
  return workspace.sql<Deletion>(`SELECT ${COLUMNS} FROM ${LISTED} WHERE d.id = ?`).get(id);
}

/** Call inside a transaction. Watched folders are then read again, since it is not known which files held the notes. */
export function forgetDeletion(workspace: Workspace, id: number): void {
  workspace.sql('DELETE FROM deletions WHERE id = ?').run(id);
  workspace.sql('DELETE FROM ingested_files').run();
}
