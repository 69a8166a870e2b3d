// The spans of one block of a layer, laid out in each order in which they are counted or listed.
import { BLOCK_SIZE, idsOf } from '../blocks.ts';
import { columnSql, UNSCORED } from '../queries/filter-sql.ts';
import { kindColumns, type KindColumn, type Value } from '../queries/filter.ts';
import { TooLarge, type BlockIndex, type IndexKind } from './block-index.ts';
import {
  dictionaryOf,
  groupedBy,
  narrowest,
  packStrings,
  picked,
  Slicing,
  SLOT_SLICES,
  sumOf,
  type Codes,
  type Dictionary,
  type Strings,
} from './columns.ts';
import { indexConcepts, type ConceptParts } from './concept-index.ts';
import { indexHeadings, type HeadingParts } from './heading-index.ts';
import { pickSpans, type RankedSpans, type Spans } from './span-lists.ts';
import { indexValues, type ValueParts } from './value-index.ts';
import { indexWords, type WordParts } from './word-index.ts';

const MOST_SPANS = 1_000_000;
export const SORTED_SLICES = new Slicing(1000);

/** Where each band of confidence begins. These thresholds are the quickest to filter by, and any other also works. */
export const CONFIDENCE_BANDS = [0.5, 0.7, 0.8, 0.9, 0.95, 0.99];

/** A person's span is in the highest. */
export const bandOf = (confidence: number | null): number =>
  CONFIDENCE_BANDS.findLastIndex((least) => (confidence ?? 1) >= least) + 1;

/** A dictionary holds '' for no value, so that it sorts first. */
export const kindValue = (stored: string | number): Value => (stored === '' ? null : stored);

/** Each array has an item for each kind: a combination of the kind columns and a band of confidence. */
export interface Head {
  columns: {
    [Name in KindColumn]: Dictionary<Name extends 'historical' | 'isDrug' | 'unsettled' ? number : string>;
  };
  bands: Codes;
  counts: Codes;
}

/** Among equals, spans are in the order of their notes. */
export interface SpanParts extends WordParts, HeadingParts, ConceptParts, ValueParts {
  head: Head;
  /** For each slot, its number of spans with that one of the head's labels. */
  [label: `label ${number}`]: Codes;
  /** Slots. */
  [slice: `by kind ${number}`]: Codes;
  [slice: `by text ${number}`]: Spans & { texts: Strings; mentions: Codes };
  [slice: `by confidence ${number}`]: RankedSpans & { confidences: Float64Array };
}

type Row = [
  slot: number,
  mention: string,
  context: string,
  confidence: number | null,
  heading: string | null,
  conceptKeys: string | null,
  measured: string | null,
];

function kindsOf(rows: Row[]): { head: Head; kinds: Codes; byKind: Uint32Array } {
  const contexts = dictionaryOf(rows.map((row) => row[2]));
  const bands = CONFIDENCE_BANDS.length + 1;
  const possible = narrowest(rows.map((row, span) => contexts.codes[span] * bands + bandOf(row[3])));
  const { starts, items } = groupedBy(possible, contexts.values.length * bands);
  const met = [...new Set(possible)].sort((a, b) => a - b);
  const numbers = new Uint32Array(starts.length);
  met.forEach((code, kind) => (numbers[code] = kind));
  const ofKinds = met.map((code): Value[] => JSON.parse(contexts.values[Math.floor(code / bands)]));
  const columns = kindColumns.map((name, at) => [name, dictionaryOf(ofKinds.map((own) => own[at] ?? ''))]);
  return {
    head: {
      columns: Object.fromEntries(columns),
      bands: narrowest(met.map((code) => code % bands)),
      counts: narrowest(met.map((code) => starts[code + 1] - starts[code])),
    },
    kinds: picked(numbers, possible),
    byKind: items,
  };
}

export const spanIndex: IndexKind<SpanParts> = {
  table: 'span_index',
  build(workspace, layerId, block) {
    const inBlock = 'FROM spans WHERE layer_id = ? AND document_id BETWEEN ? AND ?';
    if (workspace.sql(`SELECT 1 ${inBlock} LIMIT 1 OFFSET ${MOST_SPANS}`).get(layerId, idsOf(block)))
      throw new TooLarge();
    const rows = workspace
      .sql<Row>(
        `SELECT document_id % ${BLOCK_SIZE}, mention, json_array(${kindColumns.map(columnSql).join()}), confidence, heading, concept_keys, measured
         ${inBlock} ORDER BY document_id, start, id`,
      )
      .raw()
      .all(layerId, idsOf(block));
    const { head, kinds, byKind } = kindsOf(rows);
    const slots = narrowest(rows.map((row) => row[0]));
    const spansAt = (places: Codes): Spans => ({
      slots: picked(slots, places),
      kinds: picked(kinds, places),
    });

    const ofLabels = head.columns.label.values.map(() => new Uint32Array(BLOCK_SIZE));
    slots.forEach((slot, span) => ofLabels[head.columns.label.codes[kinds[span]]][slot]++);

    const texts = dictionaryOf(rows.map((row) => row[1]));
    const byText = groupedBy(texts.codes, texts.values.length).items;
    const ranks = new Uint32Array(rows.length);
    byText.forEach((span, rank) => (ranks[span] = rank));

    const confidences = new Float64Array(rows.map((row) => row[3] ?? UNSCORED));
    const byConfidence = new Uint32Array(
      rows.map((_, span) => span).sort((a, b) => confidences[a] - confidences[b]),
    );

    return {
      head,
      ...Object.fromEntries(ofLabels.map((counts, label) => [`label ${label}`, narrowest(counts)])),
      ...SLOT_SLICES.parts('by kind', byKind, (own) => picked(slots, own)),
      ...SORTED_SLICES.parts('by text', byText, (own) => {
        const first = texts.codes[own[0]];
        const last = texts.codes[own.at(-1)!];
        return {
          ...spansAt(own),
          texts: packStrings(texts.values.slice(first, last + 1)),
          mentions: narrowest(own.map((span) => texts.codes[span] - first)),
        };
      }),
      ...SORTED_SLICES.parts('by confidence', byConfidence, (own) => ({
        ...spansAt(own),
        ranks: picked(ranks, own),
        confidences: Float64Array.from(own, (span) => confidences[span]),
      })),
      ...indexWords(texts.values, texts.codes, { slots, kinds }),
      ...indexHeadings(
        rows.map((row) => row[4]),
        { slots, kinds, ranks },
      ),
      ...indexValues(
        rows.map((row) => [row[6], row[5]]),
        { slots, kinds, ranks },
      ),
      ...indexConcepts(
        rows.map((row) => row[5]),
        { slots, kinds, ranks },
      ),
    };
  },
};

/** The spans of marked kinds and ranks that have at least this confidence, or none. */
export function spansAtLeast(
  index: BlockIndex<SpanParts>,
  least: number,
  kindMarks: Uint8Array,
  rankMarks: Uint8Array | undefined,
): RankedSpans {
  const pieces = SORTED_SLICES.over([0, sumOf(index.part('head').counts)]).map(({ slice, from, to }) => ({
    spans: index.part(`by confidence ${slice}`),
    from,
    to,
  }));
  return pickSpans(
    pieces,
    kindMarks,
    rankMarks,
    ({ confidences }, at) => confidences[at] >= least || confidences[at] === UNSCORED,
  );
}
