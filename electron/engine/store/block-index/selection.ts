// Which of a block's kinds, notes and spans pass a filter. Each is worked out when it is first wanted.
import { BLOCK_SIZE } from '../blocks.ts';
import type { KindColumn } from '../queries/filter.ts';
import type { BlockIndex } from './block-index.ts';
import { SLOT_SLICES, sumOf, type Dictionary, type Range } from './columns.ts';
import { spansWithConcepts } from './concept-index.ts';
import { spansUnder } from './heading-index.ts';
import type { ColumnTest, IndexFilter } from './index-filter.ts';
import type { NoteParts } from './note-index.ts';
import {
  bandOf,
  CONFIDENCE_BANDS,
  kindValue,
  spansAtLeast,
  type Head,
  type SpanParts,
} from './span-index.ts';
import type { RankedSpans } from './span-lists.ts';
import { spansWithValues } from './value-index.ts';
import { groupsWith, type Group } from './word-index.ts';

/** For each kind, slot or rank, 1 if it passes and otherwise 0. */
type Marks = Uint8Array;
/** A span that is found by its concept is a group of its own, and has its slot with it. */
type TextGroup = Group & { slot?: number };
type ItemTest = (item: number) => boolean;

/** Unmarks the items that fail all of the tests of some list. */
function narrow(marks: Marks, lists: ColumnTest[][], itemTest: (test: ColumnTest) => ItemTest): Marks {
  for (const tests of lists) {
    const passes = tests.map(itemTest).reduce((one, other) => (item) => one(item) || other(item));
    for (let item = 0; item < marks.length; item++) if (marks[item] && !passes(item)) marks[item] = 0;
  }
  return marks;
}

/** Tests each distinct value once. */
function byDictionary(test: ColumnTest, { values, codes }: Dictionary<string | number>): ItemTest {
  const passing = values.map((value) => test.passes(kindValue(value)));
  return (item) => passing[codes[item]];
}

export function passingNotes(notes: BlockIndex<NoteParts>, filter: IndexFilter): Marks {
  return narrow(new Uint8Array(BLOCK_SIZE).fill(1), filter.notes, (test) => {
    if (test.column === 'type')
      return byDictionary(test, { values: notes.part('head').types, codes: notes.part('types') });
    const days = notes.part('days');
    return (slot) => test.passes(days[slot] || null);
  });
}

export class Selection {
  readonly spans: BlockIndex<SpanParts>;
  readonly #notes: BlockIndex<NoteParts>;
  readonly #filter: IndexFilter;
  readonly #changedNotes: number[];
  #kinds?: Marks;
  #slots?: Marks;
  #groups?: TextGroup[];
  #listed?: RankedSpans;
  #byKind?: Uint32Array;

  /** The index is out of date for `changedNotes`, so none of their spans passes. */
  constructor(
    spans: BlockIndex<SpanParts>,
    notes: BlockIndex<NoteParts>,
    filter: IndexFilter,
    changedNotes: number[],
  ) {
    this.spans = spans;
    this.#notes = notes;
    this.#filter = filter;
    this.#changedNotes = changedNotes;
  }

  get seeksText(): boolean {
    return this.#filter.mention !== undefined;
  }

  get head(): Head {
    return this.spans.part('head');
  }

  /** The number of spans, whether they pass or not. */
  get size(): number {
    return sumOf(this.head.counts);
  }

  get kinds(): Marks {
    if (this.#kinds) return this.#kinds;
    const { columns, bands } = this.head;
    const least = bandOf(this.#filter.minConfidence ?? 0);
    const confident = new Uint8Array(bands).map((band) => Number(band >= least));
    return (this.#kinds = narrow(confident, this.#filter.kinds, (test) =>
      byDictionary(test, columns[test.column as KindColumn]),
    ));
  }

  get slots(): Marks {
    if (this.#slots) return this.#slots;
    this.#slots = passingNotes(this.#notes, this.#filter);
    for (const id of this.#changedNotes) this.#slots[id % BLOCK_SIZE] = 0;
    return this.#slots;
  }

  /** True only if none can pass. It reads little. */
  get isRuledOut(): boolean {
    return !this.kinds.includes(1) || !this.slots.includes(1);
  }

  /** Those that have the filter's text, and are of a kind that passes. */
  get #textGroups(): TextGroup[] {
    if (this.#groups) return this.#groups;
    const { mention, orConcepts } = this.#filter;
    const groups: TextGroup[] = groupsWith(this.spans, mention!, this.kinds, this.size);
    if (orConcepts) {
      const lacking = new Uint8Array(this.size).fill(1);
      for (const { rank, size } of groups) lacking.fill(0, rank, rank + size);
      const { ranks, kinds, slots } = spansWithConcepts(this.spans, orConcepts, this.kinds, lacking);
      ranks.forEach((rank, at) =>
        groups.push({ rank, size: 1, kind: kinds[at], firstSlot: 0, count: 1, slot: slots[at] }),
      );
    }
    return (this.#groups = groups);
  }

  /** Where in the order of texts those that pass must lie. */
  get rankRanges(): Range[] {
    if (!this.seeksText) return [[0, this.size]];
    const ranges: Range[] = [];
    for (const { rank, size } of this.#textGroups.toSorted((a, b) => a.rank - b.rank)) {
      const last = ranges.at(-1);
      if (last && rank <= last[1]) last[1] = rank + size;
      else ranges.push([rank, rank + size]);
    }
    return ranges;
  }

  #marksOf(listed: RankedSpans | undefined): Marks | undefined {
    if (!listed && !this.seeksText) return undefined;
    const marks = new Uint8Array(this.size);
    if (listed) for (const rank of listed.ranks) marks[rank] = 1;
    else for (const { rank, size } of this.#textGroups) marks.fill(1, rank, rank + size);
    return marks;
  }

  /** By rank, 0 for a span that is ruled out by more than its kind and its note. Inside `rankRanges`, no text rules one out. */
  rankMarks(isInRanges: boolean): Marks | undefined {
    return isInRanges && !this.#listedSpans ? undefined : this.#marksOf(this.#listedSpans);
  }

  /** Those that pass if their notes do. Only concepts, values, headings, and a threshold inside a band, need them listed one by one. */
  get #listedSpans(): RankedSpans | undefined {
    if (this.#listed) return this.#listed;
    const { concepts, measured, heading, minConfidence } = this.#filter;
    if (minConfidence && !CONFIDENCE_BANDS.includes(minConfidence))
      this.#listed = spansAtLeast(this.spans, minConfidence, this.kinds, this.#marksOf(undefined));
    if (heading) this.#listed = spansUnder(this.spans, heading, this.kinds, this.#marksOf(this.#listed));
    if (concepts)
      this.#listed = spansWithConcepts(this.spans, concepts, this.kinds, this.#marksOf(this.#listed));
    if (measured)
      this.#listed = spansWithValues(this.spans, measured, this.kinds, this.#marksOf(this.#listed));
    return this.#listed;
  }

  /** For each kind, how many pass if their notes do. */
  get byKind(): Uint32Array {
    if (this.#byKind) return this.#byKind;
    const counts = new Uint32Array(this.kinds.length);
    if (this.#listedSpans) for (const kind of this.#listedSpans.kinds) counts[kind]++;
    else if (this.seeksText) for (const { kind, count } of this.#textGroups) counts[kind] += count;
    else this.head.counts.forEach((count, kind) => (counts[kind] = count * this.kinds[kind]));
    return (this.#byKind = counts);
  }

  /** About how many pass, with little reading. */
  get estimate(): number {
    return (sumOf(this.byKind) * sumOf(this.slots)) / BLOCK_SIZE;
  }

  /** Visits those that pass if their notes do. False if all of their kinds' spans do, which are quicker to count by label. */
  #visitSpans(visit: (slot: number, kind: number) => void, kinds: Marks = this.kinds): boolean {
    const listed = this.#listedSpans;
    if (listed) listed.kinds.forEach((kind, at) => kinds[kind] && visit(listed.slots[at], kind));
    else if (this.seeksText) {
      const slotAt = SLOT_SLICES.reader((slice) => this.spans.part(`posted slots ${slice}`));
      for (const { kind, firstSlot, count, slot } of this.#textGroups)
        if (kinds[kind])
          for (let at = firstSlot; at < firstSlot + count; at++) visit(slot ?? slotAt(at), kind);
    }
    return listed !== undefined || this.seeksText;
  }

  /** For each slot, how many pass, of these kinds. Undefined if it is plain that none does. */
  bySlot(kinds: Marks = this.kinds): Int32Array | undefined {
    if (this.isRuledOut || !this.byKind.some((count, kind) => count * kinds[kind])) return undefined;
    const counts = new Int32Array(BLOCK_SIZE);
    if (!this.#visitSpans((slot) => counts[slot]++, kinds))
      this.head.columns.label.values.forEach((_, label) => this.#addLabel(counts, label, kinds));
    const { slots } = this;
    for (let slot = 0; slot < BLOCK_SIZE; slot++) counts[slot] *= slots[slot];
    return counts;
  }

  /** For each of the head's labels, how many pass. */
  byLabel(): number[] {
    const { values, codes } = this.head.columns.label;
    const counts = values.map(() => 0);
    if (this.isRuledOut) return counts;
    const { slots } = this;
    if (!slots.includes(0)) this.byKind.forEach((count, kind) => (counts[codes[kind]] += count));
    else if (!this.#visitSpans((slot, kind) => (counts[codes[kind]] += slots[slot])))
      return counts.map((_, label) => sumOf(this.bySlot(this.kindsWith('label', label)) ?? []));
    return counts;
  }

  /** The kinds that pass and have this one of a column's values. */
  kindsWith(column: KindColumn, code: number): Marks {
    const { codes } = this.head.columns[column];
    return this.kinds.map((passes, kind) => (codes[kind] === code ? passes : 0));
  }

  /** Where most of a label's spans are wanted, it is quicker to count all and take the rest away. */
  #addLabel(counts: Int32Array, label: number, wanted: Marks): void {
    const { counts: sizes, columns } = this.head;
    const labels = columns.label.codes;
    const sums = [0, 0];
    for (let kind = 0; kind < wanted.length; kind++)
      if (labels[kind] === label) sums[wanted[kind]] += sizes[kind];
    if (sums[1] === 0) return;
    const subtracts = sums[1] > sums[0];
    if (subtracts) {
      const all = this.spans.part(`label ${label}`);
      for (let slot = 0; slot < BLOCK_SIZE; slot++) counts[slot] += all[slot];
    }
    const step = subtracts ? -1 : 1;
    for (let kind = 0, start = 0; kind < wanted.length; start += sizes[kind++]) {
      if (labels[kind] !== label || Boolean(wanted[kind]) === subtracts) continue;
      for (const { slice, from, to } of SLOT_SLICES.over([start, start + sizes[kind]])) {
        const slots = this.spans.part(`by kind ${slice}`);
        for (let at = from; at < to; at++) counts[slots[at]] += step;
      }
    }
  }
}
