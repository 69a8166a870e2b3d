// The spans of one block that pass an entity filter, found in its digests. `span-rows.ts` says the same in SQL.
import { confidenceSteps, type EntityFilter } from '../../../contract/entities.ts';
import { mentionOf } from '../../text/document.ts';
import { BLOCK_SIZE, blocksOfLayer } from '../blocks.ts';
import { layerWithId } from '../layers.ts';
import type { Workspace } from '../workspace.ts';
import { eachSlice, folded } from './columns.ts';
import { Digest } from './digest.ts';
import { dayNumber, noteDigest, type NoteParts } from './note-digest.ts';
import { bandOf, spanDigest, type Head, type SpanParts } from './span-digest.ts';
import { eachSpanWith } from './word-index.ts';

/** An index finds a patient's notes sooner, and digests know no thresholds but the window's. */
export function digestsServe({ patient, minConfidence }: EntityFilter): boolean {
  return !patient && (!minConfidence || confidenceSteps.includes(minConfidence));
}

/** For each value, whether the list has it. An empty list has all. */
function among(values: string[], list: string[] | undefined, fold = (text: string) => text): boolean[] {
  const listed = new Set(list?.map(fold));
  return values.map((value) => listed.size === 0 || (value !== '' && listed.has(fold(value))));
}

/** For each kind or each slot, 1 or 0. */
type Marks = Uint8Array;

export class BlockMatches {
  readonly spans: Digest<SpanParts>;
  readonly notes: Digest<NoteParts>;
  /** The document in slot 0. */
  readonly firstId: number;
  /** What a mention must contain, or ''. */
  readonly text: string;
  readonly #filter: EntityFilter;
  #kinds?: Marks;
  #slots?: Marks;
  #withText?: Record<'ranks' | 'slots' | 'kinds', number[]>;

  constructor(workspace: Workspace, layerId: number, corpusId: number, block: number, filter: EntityFilter) {
    this.spans = new Digest(workspace, spanDigest, layerId, block);
    this.notes = new Digest(workspace, noteDigest, corpusId, block);
    this.firstId = block * BLOCK_SIZE;
    this.text = mentionOf(filter.text?.trim() ?? '');
    this.#filter = filter;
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
    const least = bandOf(filter.minConfidence ?? 0);
    return (this.#kinds = new Uint8Array(kinds.count.length).map((_, kind) =>
      Number(
        labels[kinds.label[kind]] &&
          assertions[kinds.assertion[kind]] &&
          sections[kinds.section[kind]] &&
          !barred[kinds.section[kind]] &&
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

  /** How many spans are of these kinds, or of any. */
  countOf(kinds?: Marks): number {
    const { count } = this.head.kinds;
    let sum = 0;
    for (let kind = 0; kind < count.length; kind++) if (!kinds || kinds[kind]) sum += count[kind];
    return sum;
  }

  /** True only if none can pass. It reads little. */
  get isRuledOut(): boolean {
    return !this.kinds.includes(1) || !this.slots.includes(1);
  }

  /** The spans that pass a filter which has a text. */
  get withText(): Record<'ranks' | 'slots' | 'kinds', number[]> {
    if (this.#withText) return this.#withText;
    const found = { ranks: [] as number[], slots: [] as number[], kinds: [] as number[] };
    const [kinds, slots] = [this.kinds, this.slots];
    eachSpanWith(this.spans, this.text, this.countOf(), (rank, slot, kind) => {
      if (!kinds[kind] || !slots[slot]) return;
      found.ranks.push(rank);
      found.slots.push(slot);
      found.kinds.push(kind);
    });
    return (this.#withText = found);
  }

  /** About how many pass, with no more reading than a text needs. */
  get estimate(): number {
    if (this.text) return this.withText.ranks.length;
    const notes = this.slots.includes(0) ? this.slots.reduce((sum, passes) => sum + passes, 0) : BLOCK_SIZE;
    return (this.countOf(this.kinds) * notes) / BLOCK_SIZE;
  }

  /** For each slot, how many pass, of these kinds. */
  bySlot(kinds: Marks = this.kinds): Int32Array {
    const counts = new Int32Array(BLOCK_SIZE);
    if (!kinds.includes(1) || this.isRuledOut) return counts;
    if (this.text) {
      const found = this.withText;
      for (let at = 0; at < found.slots.length; at++) counts[found.slots[at]] += kinds[found.kinds[at]];
      return counts;
    }
    this.head.labels.forEach((_, label) => this.#addLabel(counts, label, kinds));
    const { slots } = this;
    for (let slot = 0; slot < BLOCK_SIZE; slot++) counts[slot] *= slots[slot];
    return counts;
  }

  /** For each of the head's labels, how many pass. */
  byLabel(): number[] {
    const { labels, kinds } = this.head;
    const counts = labels.map(() => 0);
    if (this.isRuledOut) return counts;
    if (this.text) for (const kind of this.withText.kinds) counts[kinds.label[kind]]++;
    else if (!this.slots.includes(0))
      this.kinds.forEach((passes, kind) => (counts[kinds.label[kind]] += passes * kinds.count[kind]));
    else {
      const [own, slots] = [new Int32Array(BLOCK_SIZE), this.slots];
      for (let label = 0; label < labels.length; label++) {
        this.#addLabel(own.fill(0), label, this.kinds);
        for (let slot = 0; slot < BLOCK_SIZE; slot++) counts[label] += own[slot] * slots[slot];
      }
    }
    return counts;
  }

  /** Where most of a label's spans are wanted, it is quicker to count all and take the rest away. */
  #addLabel(counts: Int32Array, label: number, wanted: Marks): void {
    const { kinds } = this.head;
    const sizes = [0, 0];
    for (let kind = 0; kind < wanted.length; kind++)
      if (kinds.label[kind] === label) sizes[wanted[kind]] += kinds.count[kind];
    const [visited, step] = sizes[1] > sizes[0] ? [0, -1] : [1, 1];
    if (step < 0) {
      const all = this.spans.part(`label ${label}`);
      for (let slot = 0; slot < BLOCK_SIZE; slot++) counts[slot] += all[slot];
    }
    for (let kind = 0, start = 0; kind < wanted.length; start += kinds.count[kind++]) {
      if (kinds.label[kind] !== label || wanted[kind] !== visited) continue;
      eachSlice(start, start + kinds.count[kind], (slice, from, to) => {
        const slots = this.spans.part(`by kind ${slice}`);
        for (let at = from; at < to; at++) counts[slots[at]] += step;
      });
    }
  }

  /** The documents in which any passes. */
  documentIds(): number[] {
    const ids: number[] = [];
    this.bySlot().forEach((count, slot) => count > 0 && ids.push(this.firstId + slot));
    return ids;
  }
}

/** One at a time, so that what was read of each can be freed. */
export function* matchesIn(
  workspace: Workspace,
  layerId: number,
  filter: EntityFilter,
  blocks: number[] = blocksOfLayer(workspace, layerId),
): Generator<BlockMatches> {
  const layer = layerWithId(workspace, layerId);
  if (layer)
    for (const block of blocks) yield new BlockMatches(workspace, layerId, layer.corpusId, block, filter);
}
