// Finds the notes that have a wording, which is an entity's text as `mentionOf` gives it.
import { wordsOf } from '../../text/word-search.ts';
import { readIndexes } from '../block-index/block-index.ts';
import { findMatches } from '../queries/find-matches.ts';
import { SPAN_COLUMNS, type SpanRow } from '../span-rows.ts';
import type { Workspace } from '../workspace.ts';

export type WordingRow = SpanRow & { id: number; documentId: number };

/** A layer's notes that have an entity with this very wording, a block at a time. */
export function* notesWithWording(workspace: Workspace, layerId: number, wording: string): Generator<number> {
  // Its words only narrow the search.
  const text = wordsOf(wording).length > 0 ? wording.replaceAll('*', ' ') : undefined;
  const { blocks, inBlock } = findMatches(workspace, layerId, { text });
  for (const block of blocks)
    yield* readIndexes(workspace, () => inBlock(block).flatMap((matches) => matches.notesWith(wording)));
}

export function* spansWithWording(
  workspace: Workspace,
  layerId: number,
  wording: string,
): Generator<WordingRow> {
  const select = workspace.sql<WordingRow>(
    `SELECT id, document_id AS documentId, ${SPAN_COLUMNS} FROM spans
     WHERE layer_id = ? AND document_id = ? AND mention = ? ORDER BY start`,
  );
  for (const id of notesWithWording(workspace, layerId, wording)) yield* select.all(layerId, id, wording);
}

/** The notes, of any version, whose text has its words in a row. Read nothing else until it ends. */
export function notesWithPhrase(workspace: Workspace, wording: string): IterableIterator<number> {
  return workspace
    .sql<number>('SELECT rowid FROM text_search WHERE text_search MATCH ?')
    .pluck()
    .iterate(`"${wording.replace(/["\0]/g, ' ')}"`);
}
