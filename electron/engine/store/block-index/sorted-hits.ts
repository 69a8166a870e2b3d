// Reads the spans of a block that pass a filter, in the order of a sorted list.
import { BLOCK_SIZE } from '../blocks.ts';
import type { Hit, Sorting, SortValue } from '../queries/matches.ts';
import { stringAt, type Range } from './columns.ts';
import type { Selection } from './selection.ts';
import { SORTED_SLICES } from './span-index.ts';

const nth = (step: number, length: number, descending: boolean): number =>
  descending ? length - 1 - step : step;

function* ofCounts(
  counts: Int32Array | undefined,
  firstId: number,
  value: SortValue,
  descending: boolean,
): Generator<Hit> {
  for (let step = 0; counts && step < BLOCK_SIZE; step++) {
    const slot = nth(step, BLOCK_SIZE, descending);
    for (let left = counts[slot]; left > 0; left--) yield { value, documentId: firstId + slot };
  }
}

function* bySlices(
  selection: Selection,
  firstId: number,
  column: 'text' | 'confidence',
  { descending, isWanted }: Sorting,
): Generator<Hit> {
  const { kinds, slots } = selection;
  const rankMarks = selection.rankMarks(column === 'text');
  const ranges: Range[] = column === 'text' ? selection.rankRanges : [[0, selection.size]];
  const inOrder = <Item>(items: Item[]): Item[] => (descending ? items.toReversed() : items);
  for (const range of inOrder(ranges))
    for (const { slice, from, to } of inOrder(SORTED_SLICES.over(range))) {
      const own = selection.spans.part(`by ${column} ${slice}`);
      const valueAt = (at: number): SortValue =>
        'texts' in own ? stringAt(own.texts, own.mentions[at]) : own.confidences[at];
      for (let step = 0; step < to - from; step++) {
        const at = from + nth(step, to - from, descending);
        if (!kinds[own.kinds[at]] || !slots[own.slots[at]]) continue;
        if (rankMarks && !rankMarks['ranks' in own ? own.ranks[at] : slice * SORTED_SLICES.size + at])
          continue;
        const value = valueAt(at);
        if (!isWanted(value)) return;
        yield { value, documentId: firstId + own.slots[at] };
      }
      if (!isWanted(valueAt(descending ? from : to - 1))) return;
    }
}

export function* hitsInOrder(selection: Selection, firstId: number, sorting: Sorting): Generator<Hit> {
  const { order, descending, isWanted } = sorting;
  if (order === 'position') return yield* ofCounts(selection.bySlot(), firstId, 0, descending);
  if (order === 'text' || order === 'confidence') return yield* bySlices(selection, firstId, order, sorting);
  const { values } = selection.head.columns[order];
  for (let step = 0; step < values.length; step++) {
    const code = nth(step, values.length, descending);
    if (!isWanted(values[code])) return;
    yield* ofCounts(selection.bySlot(selection.kindsWith(order, code)), firstId, values[code], descending);
  }
}
