// Decides, for each block of a layer, which of its notes are read from its index and which from their rows.
import { BlockIndex, readIndexes } from '../block-index/block-index.ts';
import { indexFilterOf } from '../block-index/index-filter.ts';
import { IndexMatches } from '../block-index/index-matches.ts';
import { noteIndex, type NoteParts } from '../block-index/note-index.ts';
import { Selection } from '../block-index/selection.ts';
import { spanIndex, type SpanParts } from '../block-index/span-index.ts';
import { BLOCK_SIZE, blockOf, blocksOfLayer } from '../blocks.ts';
import { layerWithId } from '../layers.ts';
import { hasDoubtsIn, notesWithDoubts } from '../scans/doubtful-words.ts';
import type { Workspace } from '../workspace.ts';
import { compileFilter, type SpanFilter } from './filter.ts';
import type { Matches } from './matches.ts';
import { RowMatches } from './row-matches.ts';

/** Reading so many notes from their rows takes a few milliseconds. Building the index again takes up to a second. */
const MOST_CHANGED = 64;

export interface BlockIndexes {
  block: number;
  spans: BlockIndex<SpanParts>;
  notes: BlockIndex<NoteParts>;
}

export interface LayerMatches {
  /** In order. No other block has a match. */
  blocks: number[];
  /** Their notes do not overlap. Call it inside `readIndexes`, a block at a time, so that what was read can be freed. */
  inBlock(block: number): Matches[];
  /** As `inBlock`, for one of `indexesOf`. */
  inIndexes(indexes: BlockIndexes): Matches[];
  /** Several filters can share them within one read, and each part is then read once. */
  indexesOf(block: number): BlockIndexes;
  notesOf(block: number): BlockIndex<NoteParts>;
}

export function notesOfPatient(workspace: Workspace, layerId: number, patient: string): number[] {
  return workspace.column<number>(
    `SELECT id FROM documents INDEXED BY documents_by_patient
       WHERE corpus_id = (SELECT corpus_id FROM layers WHERE id = ?) AND patient = ? ORDER BY id`,
    layerId,
    patient,
  );
}

export function findMatches(workspace: Workspace, layerId: number, filter: SpanFilter): LayerMatches {
  const compiled = compileFilter(filter);
  const indexFilter = indexFilterOf(compiled);
  const corpusId = layerWithId(workspace, layerId)?.corpusId ?? 0;
  const notesOf = (block: number): BlockIndex<NoteParts> =>
    new BlockIndex(workspace, noteIndex, corpusId, block);
  const indexesOf = (block: number): BlockIndexes => ({
    block,
    spans: new BlockIndex(workspace, spanIndex, layerId, block),
    notes: notesOf(block),
  });
  const rowsOf = (ids: number[]): Matches => new RowMatches(workspace, layerId, compiled, ids);

  const matching = (blocks: number[], inIndexes: LayerMatches['inIndexes']): LayerMatches => ({
    blocks,
    inBlock: (block) => inIndexes(indexesOf(block)),
    inIndexes,
    indexesOf,
    notesOf,
  });

  if (filter.patient) {
    const notes = Map.groupBy(notesOfPatient(workspace, layerId, filter.patient), blockOf);
    return matching([...notes.keys()], ({ block }) => [rowsOf(notes.get(block)!)]);
  }

  if (filter.doubtful || filter.inDoubtfulNote)
    return matching(
      blocksOfLayer(workspace, layerId).filter((block) => hasDoubtsIn(workspace, layerId, block)),
      ({ block }) => [rowsOf(notesWithDoubts(workspace, layerId, block))],
    );

  return matching(blocksOfLayer(workspace, layerId), ({ block, spans, notes }) => {
    const changed = indexFilter && spans.prepare(MOST_CHANGED);
    if (!changed) return [rowsOf(Array.from({ length: BLOCK_SIZE }, (_, slot) => block * BLOCK_SIZE + slot))];
    const indexed = new IndexMatches(block, new Selection(spans, notes, indexFilter, changed), rowsOf);
    return changed.length > 0 ? [indexed, rowsOf(changed)] : [indexed];
  });
}

/** Spares the first page after a batch the wait. A batch indexes each block as it leaves it, so as a rule only its last is left. */
export function prepareIndexes(workspace: Workspace, layerId: number): void {
  const { blocks, notesOf } = findMatches(workspace, layerId, {});
  for (const block of blocks)
    readIndexes(workspace, () => {
      notesOf(block).prepare();
      new BlockIndex(workspace, spanIndex, layerId, block).prepare();
    });
}
