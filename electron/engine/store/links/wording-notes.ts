// Finds the notes that have a wording, which is an entity's text as `mentionOf` gives it.
import { wordsOf } from '../../text/word-search.ts';
import { readIndexes } from '../block-index/block-index.ts';
import { BLOCK_SIZE } from '../blocks.ts';
import { findMatches } from '../queries/find-matches.ts';
import { SPAN_COLUMNS, type SpanRow } from '../span-rows.ts';
import type { Workspace } from '../workspace.ts';

export type WordingRow = SpanRow & { id: number; documentId: number };

/** A layer's spans with this very wording, a block at a time. The index finds the notes with its words. */
export function* spansWithWording(
  workspace: Workspace,
  layerId: number,
  wording: string,
): Generator<WordingRow[]> {
  const text = wordsOf(wording).length > 0 ? wording.replaceAll('*', ' ') : undefined;
  const { blocks, inBlock } = findMatches(workspace, layerId, { text });
  const select = workspace.sql<WordingRow>(
    `SELECT id, document_id AS documentId, ${SPAN_COLUMNS} FROM spans
     WHERE layer_id = ? AND document_id IN (SELECT value FROM json_each(?)) AND mention = ?
     ORDER BY document_id, start`,
  );
  for (const block of blocks)
    yield readIndexes(workspace, () => {
      const ids: number[] = [];
      for (const matches of inBlock(block))
        matches.bySlot()?.forEach((count, slot) => count > 0 && ids.push(block * BLOCK_SIZE + slot));
      return ids.length > 0 ? select.all(layerId, JSON.stringify(ids), wording) : [];
    });
}

/** The notes, of any version, whose text has its words in a row. Read nothing else until it ends. */
export function notesWithPhrase(workspace: Workspace, wording: string): IterableIterator<number> {
  return workspace
    .sql<number>('SELECT rowid FROM text_search WHERE text_search MATCH ?')
    .pluck()
    .iterate(`"${wording.replace(/["\0]/g, ' ')}"`);
}
