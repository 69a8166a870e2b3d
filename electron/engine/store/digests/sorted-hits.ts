// Finds which notes hold the first rows of a sorted list of entities.
import type { EntityOrder } from '../../../contract/entities.ts';
import { BLOCK_SIZE } from '../blocks.ts';
import type { BlockMatches } from './block-matches.ts';
import { stringAt, type Stretch } from './columns.ts';
import { SORTED_SLICES } from './span-digest.ts';

export type SortValue = string | number;

/** One span that passes. */
export interface Hit {
  value: SortValue;
  documentId: number;
}

export interface Sorting {
  order: EntityOrder;
  descending: boolean;
  /** Those of a note's spans that pass, read from its rows. */
  valuesIn(documentId: number): SortValue[];
}

/** Whether a value would get into the list. */
type Test = (value: SortValue) => boolean;

/** So few are sooner read from their rows than sought in the digest. */
const FEW = 8;

function byValue(descending: boolean): (a: { value: SortValue }, b: { value: SortValue }) => number {
  return (a, b) => (a.value === b.value ? 0 : a.value < b.value === descending ? 1 : -1);
}

const nth = (step: number, length: number, descending: boolean): number =>
  descending ? length - 1 - step : step;

function* ofCounts(
  block: BlockMatches,
  counts: Int32Array | undefined,
  value: SortValue,
  descending: boolean,
): Generator<Hit> {
  for (let step = 0; counts && step < BLOCK_SIZE; step++) {
    const slot = nth(step, BLOCK_SIZE, descending);
    for (let left = counts[slot]; left > 0; left--) yield { value, documentId: block.firstId + slot };
  }
}

const NAMES = { label: 'labels', assertion: 'assertions', status: 'statuses' } as const;

function* byKind(
  block: BlockMatches,
  column: keyof typeof NAMES,
  descending: boolean,
  fits: Test,
): Generator<Hit> {
  const values = block.head[NAMES[column]];
  for (let step = 0; step < values.length; step++) {
    const code = nth(step, values.length, descending);
    if (!fits(values[code])) return;
    yield* ofCounts(block, block.bySlot(block.kindsWith(column, code)), values[code], descending);
  }
}

function* bySlices(
  block: BlockMatches,
  column: 'text' | 'confidence',
  descending: boolean,
  fits: Test,
): Generator<Hit> {
  const { kinds, slots, ranks, size } = block;
  const marks = block.rankMarks();
  const stretches: Stretch[] = column === 'text' ? ranks : [[0, size]];
  const inOrder = <Item>(items: Item[]): Item[] => (descending ? items.toReversed() : items);
  for (const { slice, from, to } of inOrder(stretches)
    .values()
    .flatMap((own) => inOrder(SORTED_SLICES.over(own)))) {
    const own = block.spans.part(`by ${column} ${slice}`);
    const valueAt = (at: number): SortValue =>
      'texts' in own ? stringAt(own.texts, own.mentions[at]) : own.confidences[at];
    for (let step = 0; step < to - from; step++) {
      const at = from + nth(step, to - from, descending);
      if (!kinds[own.kinds[at]] || !slots[own.slots[at]]) continue;
      if (marks && !marks['ranks' in own ? own.ranks[at] : slice * SORTED_SLICES.size + at]) continue;
      const value = valueAt(at);
      if (!fits(value)) return;
      yield { value, documentId: block.firstId + own.slots[at] };
    }
    if (!fits(valueAt(descending ? from : to - 1))) return;
  }
}

function hitsOf(
  block: BlockMatches,
  { order, descending, valuesIn }: Sorting,
  fits: Test,
): IteratorObject<Hit> {
  if (order === 'position') return ofCounts(block, block.bySlot(), 0, descending);
  if (order === 'label' || order === 'assertion' || order === 'status')
    return byKind(block, order, descending, fits);
  if ((order === 'text' && block.seeksText) || block.estimate > FEW)
    return bySlices(block, order, descending, fits);
  const hits = block
    .documentIds()
    .flatMap((documentId) => valuesIn(documentId).map((value) => ({ value, documentId })));
  return (descending ? hits.reverse() : hits).sort(byValue(descending)).values();
}

/** Takes the blocks in the list's own direction, so that among equals the earlier hit wins. */
export function firstHits(blocks: Iterable<BlockMatches>, sorting: Sorting, most: number): Hit[] {
  const compare = byValue(sorting.descending);
  let first: Hit[] = [];
  for (const block of blocks) {
    const last = first.at(most - 1);
    if (last && sorting.order === 'position') break;
    if (block.isRuledOut) continue;
    const own = hitsOf(block, sorting, (value) => !last || compare({ value }, last) < 0)
      .take(most)
      .toArray();
    if (own.length > 0) first = first.concat(own).sort(compare).slice(0, most);
  }
  return first;
}
