// Matches read from a block's index.
import type { EntityCounts } from '../../../contract/entities.ts';
import { BLOCK_SIZE } from '../blocks.ts';
import type { KindColumn, Value } from '../queries/filter.ts';
import type { ConceptCount, Hit, Matches, MentionCounts, Sorting } from '../queries/matches.ts';
import { countUpTo, stringAt, sumOf } from './columns.ts';
import { countByConcept } from './concept-index.ts';
import { headingsIn } from './heading-index.ts';
import type { Selection } from './selection.ts';
import { hitsInOrder } from './sorted-hits.ts';
import { kindValue, SORTED_SLICES } from './span-index.ts';

/** So few spans are sooner sorted from their rows than sought in the index. */
const FEW = 8;

export class IndexMatches implements Matches {
  readonly #firstId: number;
  readonly #selection: Selection;
  readonly #rowsOf: (documentIds: number[]) => Matches;

  constructor(block: number, selection: Selection, rowsOf: (documentIds: number[]) => Matches) {
    this.#firstId = block * BLOCK_SIZE;
    this.#selection = selection;
    this.#rowsOf = rowsOf;
  }

  bySlot(): Int32Array | undefined {
    return this.#selection.bySlot();
  }

  byLabel(): EntityCounts['labels'] {
    const { values } = this.#selection.head.columns.label;
    return this.#selection.byLabel().map((count, label) => ({ label: values[label], count }));
  }

  byMention(): MentionCounts {
    const selection = this.#selection;
    if (!selection.seeksText && selection.estimate <= selection.size / SORTED_SLICES.size)
      return this.#fromRows()?.byMention() ?? { mentions: [], reads: 0 };

    const { kinds, slots } = selection;
    const rankMarks = selection.rankMarks(true);
    const labels = selection.head.columns.label;
    const mentions: MentionCounts['mentions'] = [];
    const pieces = selection.rankRanges.flatMap((range) => SORTED_SLICES.over(range));
    for (const { slice, from, to } of pieces) {
      const own = selection.spans.part(`by text ${slice}`);
      let mention = -1;
      let ofLabels: MentionCounts['mentions'] = [];
      for (let at = from; at < to; at++) {
        if (!kinds[own.kinds[at]] || !slots[own.slots[at]]) continue;
        if (rankMarks && !rankMarks[slice * SORTED_SLICES.size + at]) continue;
        if (own.mentions[at] !== mention) ofLabels = [];
        mention = own.mentions[at];
        const label = labels.codes[own.kinds[at]];
        if (!ofLabels[label]) {
          ofLabels[label] = { text: stringAt(own.texts, mention), label: labels.values[label], count: 0 };
          mentions.push(ofLabels[label]);
        }
        ofLabels[label].count++;
      }
    }
    return { mentions, reads: new Set(pieces.map(({ slice }) => slice)).size };
  }

  notesWith(mention: string): number[] {
    const { spans, kinds, slots, rankRanges } = this.#selection;
    const rankMarks = this.#selection.rankMarks(false);
    const ids = new Set<number>();
    for (const slice of new Set(
      rankRanges.flatMap((range) => SORTED_SLICES.over(range).map((own) => own.slice)),
    )) {
      const own = spans.part(`by text ${slice}`);
      const code = countUpTo(own.texts, mention) - 1;
      if (code < 0) break;
      if (stringAt(own.texts, code) !== mention) continue;
      for (let at = own.mentions.indexOf(code); own.mentions[at] === code; at++)
        if (
          kinds[own.kinds[at]] &&
          slots[own.slots[at]] &&
          rankMarks?.[slice * SORTED_SLICES.size + at] !== 0
        )
          ids.add(this.#firstId + own.slots[at]);
    }
    return [...ids];
  }

  byConcept(mostIds: number): ConceptCount[] {
    const selection = this.#selection;
    if (selection.isRuledOut) return [];
    if (selection.estimate <= FEW) return this.#fromRows()?.byConcept(mostIds) ?? [];
    const { spans, kinds, slots } = selection;
    return countByConcept(spans, { kinds, slots, ranks: selection.rankMarks(false) }, this.#firstId, mostIds);
  }

  firstHits(sorting: Sorting): Hit[] {
    const selection = this.#selection;
    if (selection.isRuledOut) return [];
    const scansSlices = sorting.order === 'confidence' || (sorting.order === 'text' && !selection.seeksText);
    if (scansSlices && selection.estimate <= FEW) return this.#fromRows()?.firstHits(sorting) ?? [];
    return hitsInOrder(selection, this.#firstId, sorting).take(sorting.limit).toArray();
  }

  valuesOf(column: KindColumn): Value[] {
    const selection = this.#selection;
    const { values, codes } = selection.head.columns[column];
    const hasEveryNote = !selection.slots.includes(0);
    const counts = selection.byKind;
    const isFound = (code: number): boolean =>
      hasEveryNote
        ? counts.some((count, kind) => count > 0 && codes[kind] === code)
        : sumOf(selection.bySlot(selection.kindsWith(column, code)) ?? []) > 0;
    return values.filter((_, code) => isFound(code)).map(kindValue);
  }

  byHeading(): { heading: string; count: number }[] {
    return headingsIn(this.#selection.spans, this.#selection.slots);
  }

  /** The same matches, read from the rows of their notes. */
  #fromRows(): Matches | undefined {
    const ids: number[] = [];
    this.bySlot()?.forEach((count, slot) => count > 0 && ids.push(this.#firstId + slot));
    return ids.length > 0 ? this.#rowsOf(ids) : undefined;
  }
}
