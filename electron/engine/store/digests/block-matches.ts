// The spans of one block that pass an entity filter, found in its digests. `span-rows.ts` says the same in SQL.
import { confidenceSteps, type EntityFilter } from '../../../contract/entities.ts';
import { phraseOf, soughtTexts, type Phrase } from '../../text/word-search.ts';
import { BLOCK_SIZE, blocksOfLayer } from '../blocks.ts';
import { layerWithId } from '../layers.ts';
import type { SpanFilter } from '../span-rows.ts';
import type { Workspace } from '../workspace.ts';
import { folded, SLOT_SLICES, type Stretch } from './columns.ts';
import { Digest } from './digest.ts';
import { spansUnder, type RankedSpans } from './heading-index.ts';
import { dayNumber, noteDigest, type NoteParts } from './note-digest.ts';
import { bandOf, spanDigest, type Head, type SpanParts } from './span-digest.ts';
import { groupsWith, type Group } from './word-index.ts';

/** An index finds a patient's notes sooner, and digests know no thresholds but the window's. */
export function digestsServe({ patient, minConfidence }: EntityFilter): boolean {
  return !patient && (!minConfidence || confidenceSteps.includes(minConfidence));
}

/** For each value, whether the list has it. An empty list has all. */
function among(values: string[], list: string[] | undefined, fold = (text: string) => text): boolean[] {
  const listed = new Set(list?.map(fold));
  return values.map((value) => listed.size === 0 || (value !== '' && listed.has(fold(value))));
}

function sumOf(numbers: ArrayLike<number>): number {
  let sum = 0;
  for (let at = 0; at < numbers.length; at++) sum += numbers[at];
  return sum;
}

/** For each kind, slot or rank, 1 or 0. */
type Marks = Uint8Array;

export class BlockMatches {
  readonly spans: Digest<SpanParts>;
  readonly notes: Digest<NoteParts>;
  /** The document in slot 0. */
  readonly firstId: number;
  readonly #phrases: Phrase[];
  readonly #headings: Phrase[];
  readonly #filter: SpanFilter;
  #kinds?: Marks;
  #slots?: Marks;
  #found?: Group[];
  #under?: RankedSpans;

  constructor(workspace: Workspace, layerId: number, corpusId: number, block: number, filter: SpanFilter) {
    this.spans = new Digest(workspace, spanDigest, layerId, block);
    this.notes = new Digest(workspace, noteDigest, corpusId, block);
    this.firstId = block * BLOCK_SIZE;
    this.#phrases = soughtTexts(filter.text).map(phraseOf);
    this.#headings = soughtTexts(filter.headings).map(phraseOf);
    this.#filter = filter;
  }

  get seeksText(): boolean {
    return this.#phrases.length > 0;
  }

  get head(): Head {
    return this.spans.part('head');
  }

  /** The kinds that pass. */
  get kinds(): Marks {
    if (this.#kinds) return this.#kinds;
    const [filter, { kinds, ...head }] = [this.#filter, this.head];
    const [labels, assertions] = [
      among(head.labels, filter.labels),
      among(head.assertions, filter.assertions),
    ];
    const sections = among(head.sections, filter.sections, folded);
    const barred = head.sections.map((own) =>
      filter.notSections?.some((name) => folded(name) === folded(own)),
    );
    const statuses = among(head.statuses, filter.statuses);
    const least = bandOf(filter.minConfidence ?? 0);
    const isAffirmed = (kind: number): boolean =>
      head.assertions[kinds.assertion[kind]] === 'present' &&
      (head.statuses[kinds.status[kind]] || 'active') === 'active';
    const drugLabels = head.labels.map((label) => filter.drugs?.labels.includes(label) ?? true);
    return (this.#kinds = new Uint8Array(kinds.count.length).map((_, kind) =>
      Number(
        labels[kinds.label[kind]] &&
          assertions[kinds.assertion[kind]] &&
          sections[kinds.section[kind]] &&
          !barred[kinds.section[kind]] &&
          statuses[kinds.status[kind]] &&
          (!filter.affirmed || isAffirmed(kind)) &&
          (filter.historical === undefined || kinds.historical[kind] === Number(filter.historical)) &&
          (drugLabels[kinds.label[kind]] || kinds.isDrug[kind] === 1) &&
          kinds.band[kind] >= least,
      ),
    ));
  }

  /** The notes that pass. */
  get slots(): Marks {
    if (this.#slots) return this.#slots;
    const { types, from, to } = this.#filter;
    const slots = new Uint8Array(BLOCK_SIZE).fill(1);
    if (types?.length) {
      const listed = among(this.notes.part('head').types, types, folded);
      const codes = this.notes.part('types');
      for (let slot = 0; slot < BLOCK_SIZE; slot++) if (!listed[codes[slot]]) slots[slot] = 0;
    }
    if (from ?? to) {
      const [first, last] = [Math.max(1, dayNumber(from ?? '')), to ? dayNumber(to) : Infinity];
      const days = this.notes.part('days');
      for (let slot = 0; slot < BLOCK_SIZE; slot++)
        if (days[slot] < first || days[slot] > last) slots[slot] = 0;
    }
    return (this.#slots = slots);
  }

  /** Whether they pass or not. */
  get size(): number {
    return sumOf(this.head.kinds.count);
  }

  /** True only if none can pass. It reads little. */
  get isRuledOut(): boolean {
    return !this.kinds.includes(1) || !this.slots.includes(1) || this.#headed?.slots.length === 0;
  }

  /** Those that have the filter's text, and are of a kind that passes. */
  get #groups(): Group[] {
    return (this.#found ??= groupsWith(this.spans, this.#phrases, this.kinds));
  }

  /** Where in the order of texts those that pass must lie. */
  get ranks(): Stretch[] {
    if (!this.seeksText) return [[0, this.size]];
    return [...new Map(this.#groups.map(({ ranks }) => ranks))].sort((a, b) => a[0] - b[0]);
  }

  get #textMarks(): Marks | undefined {
    if (!this.seeksText) return undefined;
    const marks = new Uint8Array(this.size);
    for (const stretch of this.ranks) marks.fill(1, ...stretch);
    return marks;
  }

  /** Those that pass if their notes do. Undefined unless the filter names headings. */
  get #headed(): RankedSpans | undefined {
    if (this.#under || this.#headings.length === 0) return this.#under;
    const [kinds, hasText] = [this.kinds, this.#textMarks];
    const isWanted = (kind: number, rank: number): boolean => kinds[kind] === 1 && hasText?.[rank] !== 0;
    return (this.#under = spansUnder(this.spans, this.#headings, isWanted));
  }

  /** By rank, 0 for a span that the filter's text or headings rule out. Undefined if it has neither. */
  rankMarks(): Marks | undefined {
    if (!this.#headed) return this.#textMarks;
    const marks = new Uint8Array(this.size);
    for (const rank of this.#headed.ranks) marks[rank] = 1;
    return marks;
  }

  /** For each kind, how many pass if their notes do. */
  #byKind(): Uint32Array {
    const { count } = this.head.kinds;
    const counts = new Uint32Array(count.length);
    if (this.#headed) for (const kind of this.#headed.kinds) counts[kind]++;
    else if (this.seeksText) for (const { kind, slots } of this.#groups) counts[kind] += slots[1] - slots[0];
    else return counts.map((_, kind) => count[kind] * this.kinds[kind]);
    return counts;
  }

  /** About how many pass, with little reading. */
  get estimate(): number {
    return (sumOf(this.#byKind()) * sumOf(this.slots)) / BLOCK_SIZE;
  }

  /** For each slot, how many pass, of these kinds. Undefined if it is plain that none does. */
  bySlot(kinds: Marks = this.kinds): Int32Array | undefined {
    if (this.isRuledOut || !this.#byKind().some((count, kind) => count * kinds[kind])) return undefined;
    const [counts, slots] = [new Int32Array(BLOCK_SIZE), this.slots];
    const headed = this.#headed;
    if (headed) headed.slots.forEach((slot, at) => (counts[slot] += kinds[headed.kinds[at]]));
    else if (this.seeksText) {
      for (const group of this.#groups)
        if (kinds[group.kind]) this.#addSlots(counts, 'posted slots', group.slots, 1);
    } else this.head.labels.forEach((_, label) => this.#addLabel(counts, label, kinds));
    for (let slot = 0; slot < BLOCK_SIZE; slot++) counts[slot] *= slots[slot];
    return counts;
  }

  /** For each of the head's labels, how many pass. */
  byLabel(): number[] {
    const { labels, kinds } = this.head;
    const counts = labels.map(() => 0);
    if (this.isRuledOut) return counts;
    if (!this.slots.includes(0)) {
      this.#byKind().forEach((count, kind) => (counts[kinds.label[kind]] += count));
      return counts;
    }
    return labels.map((_, label) => sumOf(this.bySlot(this.kindsWith('label', label)) ?? []));
  }

  /** The kinds that pass and have this one of the head's labels, assertions or statuses. */
  kindsWith(column: 'label' | 'assertion' | 'status', code: number): Marks {
    const codes = this.head.kinds[column];
    return this.kinds.map((passes, kind) => (codes[kind] === code ? passes : 0));
  }

  #addSlots(counts: Int32Array, list: 'by kind' | 'posted slots', stretch: Stretch, step: number): void {
    for (const { slice, from, to } of SLOT_SLICES.over(stretch)) {
      const slots = this.spans.part(`${list} ${slice}`);
      for (let at = from; at < to; at++) counts[slots[at]] += step;
    }
  }

  /** Where most of a label's spans are wanted, it is quicker to count all and take the rest away. */
  #addLabel(counts: Int32Array, label: number, wanted: Marks): void {
    const { kinds } = this.head;
    const sizes = [0, 0];
    for (let kind = 0; kind < wanted.length; kind++)
      if (kinds.label[kind] === label) sizes[wanted[kind]] += kinds.count[kind];
    if (sizes[1] === 0) return;
    const [visited, step] = sizes[1] > sizes[0] ? [0, -1] : [1, 1];
    if (step < 0) {
      const all = this.spans.part(`label ${label}`);
      for (let slot = 0; slot < BLOCK_SIZE; slot++) counts[slot] += all[slot];
    }
    for (let kind = 0, start = 0; kind < wanted.length; start += kinds.count[kind++])
      if (kinds.label[kind] === label && wanted[kind] === visited)
        this.#addSlots(counts, 'by kind', [start, start + kinds.count[kind]], step);
  }

  /** The documents in which any passes. */
  documentIds(): number[] {
    const ids: number[] = [];
    this.bySlot()?.forEach((count, slot) => count > 0 && ids.push(this.firstId + slot));
    return ids;
  }
}

/** One at a time, so that what was read of each can be freed. */
export function* matchesIn(
  workspace: Workspace,
  layerId: number,
  filter: SpanFilter,
  blocks: number[] = blocksOfLayer(workspace, layerId),
): Generator<BlockMatches> {
  const layer = layerWithId(workspace, layerId);
  if (layer)
    for (const block of blocks) yield new BlockMatches(workspace, layerId, layer.corpusId, block, filter);
}
