// Checks what is kept for speed against the rows that it comes from.
import { BlockIndex, type IndexKind } from '../block-index/block-index.ts';
import { noteIndex } from '../block-index/note-index.ts';
import { spanIndex } from '../block-index/span-index.ts';
import type { Workspace } from '../workspace.ts';

const TRUE_COUNTS = {
  note_counts: `SELECT corpus_id, id >> 11, coalesce(split, ''), edited, count(*) FROM documents
    WHERE corpus_id IS NOT NULL GROUP BY 1, 2, 3, 4`,
  cover_counts:
    'SELECT layer_id, document_id >> 11, coalesce(rules, -1), count(*) FROM covered GROUP BY 1, 2, 3',
};

function isCountedRight(workspace: Workspace, table: keyof typeof TRUE_COUNTS): boolean {
  return !workspace.exists(
    `WITH truth AS (${TRUE_COUNTS[table]})
     SELECT * FROM (SELECT * FROM truth EXCEPT SELECT * FROM ${table})
     UNION ALL SELECT * FROM (SELECT * FROM ${table} EXCEPT SELECT * FROM truth)`,
  );
}

function countUnsound<Parts extends { head: object }>(workspace: Workspace, kind: IndexKind<Parts>): number {
  return workspace
    .sql<[owner: number, block: number]>(`SELECT DISTINCT owner, block FROM ${kind.table}`)
    .raw()
    .all()
    .filter((key) => !workspace.read(() => new BlockIndex(workspace, kind, ...key).isSound())).length;
}

/** Reads every span. */
export function countProblems(workspace: Workspace): string[] {
  const unsound = countUnsound(workspace, noteIndex) + countUnsound(workspace, spanIndex);
  return [
    ...(isCountedRight(workspace, 'note_counts') ? [] : ["The corpora's counts of notes are wrong."]),
    ...(isCountedRight(workspace, 'cover_counts') ? [] : ["The layers' counts of notes are wrong."]),
    ...(unsound > 0 ? [`${unsound} of the indexes that speed up lists do not match their notes.`] : []),
  ];
}
