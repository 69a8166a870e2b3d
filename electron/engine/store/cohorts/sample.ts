import { readIndexes } from '../block-index/block-index.ts';
import { totalOf } from '../queries/entity-counts.ts';
import type { SpanFilter } from '../queries/filter.ts';
import { findMatches } from '../queries/find-matches.ts';
import type { Workspace } from '../workspace.ts';

/** How many mentions pass each filter in the layer's middle block, which is quick however large the layer is. */
export function sampledMentions(workspace: Workspace, layerId: number, filters: SpanFilter[]): number[] {
  const { blocks, indexesOf } = findMatches(workspace, layerId, {});
  const block = blocks.at((blocks.length - 1) >> 1);
  if (block === undefined) return filters.map(() => 0);
  return readIndexes(workspace, () => {
    const indexes = indexesOf(block);
    return filters.map((filter) =>
      totalOf(
        findMatches(workspace, layerId, filter)
          .inIndexes(indexes)
          .flatMap((own) => own.byLabel()),
      ),
    );
  });
}
