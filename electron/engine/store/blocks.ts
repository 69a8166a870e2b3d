// Documents are counted and indexed a block at a time. Triggers keep the counts (`schema/blocks.ts`).
// A document's slot is its place in its block.
import type { Split } from '../../contract/records.ts';
import type { Workspace } from './workspace.ts';

/** In document ids. The schema has it too. */
export const BLOCK_SIZE = 2048;

export const blockOf = (documentId: number): number => Math.floor(documentId / BLOCK_SIZE);

/** The first and last id. */
export const idsOf = (block: number): [number, number] => [block * BLOCK_SIZE, (block + 1) * BLOCK_SIZE - 1];

export function blocksOfLayer(workspace: Workspace, layerId: number): number[] {
  return workspace.column<number>(
    'SELECT DISTINCT block FROM cover_counts WHERE layer_id = ? ORDER BY block',
    layerId,
  );
}

export function blocksOfCorpus(
  workspace: Workspace,
  corpusId: number,
  split?: Split,
): { block: number; documents: number }[] {
  return workspace
    .sql<{ block: number; documents: number }>(
      `SELECT block, sum(documents) AS documents FROM note_counts
       WHERE corpus_id = ? AND split = coalesce(?, split) GROUP BY block ORDER BY block`,
    )
    .all(corpusId, split ?? null);
}
