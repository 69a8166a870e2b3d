// The spans of one block of a layer, laid out in each order in which they are counted or listed.
import { confidenceSteps } from '../../../contract/entities.ts';
import { BLOCK_SIZE, idsOf } from '../blocks.ts';
import {
  dictionaryOf,
  groupedBy,
  narrowest,
  packStrings,
  picked,
  Slicing,
  SLOT_SLICES,
  type Codes,
  type Strings,
} from './columns.ts';
import { TooLarge, type DigestKind } from './digest.ts';
import { indexHeadings, type HeadingParts, type RankedSpans } from './heading-index.ts';
import { indexWords, type Spans, type WordParts } from './word-index.ts';

/** The confidence of a person's span, which sorts first. */
export const UNSCORED = -1;
const MOST_SPANS = 1_000_000;
export const SORTED_SLICES = new Slicing(1000);

/** How many of the window's thresholds it passes. A person's span passes all. */
export const bandOf = (confidence: number | null): number =>
  confidenceSteps.findLastIndex((least) => (confidence ?? 1) >= least) + 1;

/** Spans that are alike in all of these are of one kind. No assertion, section or status is ''. */
export interface Head extends Record<'labels' | 'assertions' | 'sections' | 'statuses', string[]> {
  kinds: Record<
    'label' | 'assertion' | 'section' | 'status' | 'historical' | 'isDrug' | 'band' | 'count',
    Codes
  >;
}

/** Among equals, spans are in the order of their notes. */
export interface SpanParts extends WordParts, HeadingParts {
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
];

function kindsOf(rows: Row[]): { head: Head; kinds: Codes; byKind: Uint32Array } {
  const contexts = dictionaryOf(rows.map((row) => row[2]));
  const bands = confidenceSteps.length + 1;
  const possible = narrowest(rows.map((row, span) => contexts.codes[span] * bands + bandOf(row[3])));
  const { starts, items } = groupedBy(possible, contexts.values.length * bands);
  const met = [...new Set(possible)].sort((a, b) => a - b);
  const numbers = new Uint32Array(starts.length);
  met.forEach((code, kind) => (numbers[code] = kind));
  const columns = met.map((code): (string | number | null)[] =>
    JSON.parse(contexts.values[Math.floor(code / bands)]),
  );
  const [labels, assertions, sections, statuses] = [0, 1, 2, 3].map((at) =>
    dictionaryOf(columns.map((own) => String(own[at] ?? ''))),
  );
  const [historical, isDrug] = [4, 5].map((at) => narrowest(columns.map((own) => Number(own[at]))));
  return {
    head: {
      labels: labels.values,
      assertions: assertions.values,
      sections: sections.values,
      statuses: statuses.values,
      kinds: {
        label: labels.codes,
        assertion: assertions.codes,
        section: sections.codes,
        status: statuses.codes,
        historical,
        isDrug,
        band: narrowest(met.map((code) => code % bands)),
        count: narrowest(met.map((code) => starts[code + 1] - starts[code])),
      },
    },
    kinds: picked(numbers, possible),
    byKind: items,
  };
}

export const spanDigest: DigestKind<SpanParts> = {
  table: 'span_digests',
  make(workspace, layerId, block) {
    const inBlock = 'FROM spans WHERE layer_id = ? AND document_id BETWEEN ? AND ?';
    if (workspace.sql(`SELECT 1 ${inBlock} LIMIT 1 OFFSET ${MOST_SPANS}`).get(layerId, idsOf(block)))
      throw new TooLarge();
    const rows = workspace
      .sql<Row>(
        `SELECT document_id % ${BLOCK_SIZE}, mention, json_array(label, assertion, section, status, historical, is_drug),
           confidence, heading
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

    const ofLabels = head.labels.map(() => new Uint32Array(BLOCK_SIZE));
    slots.forEach((slot, span) => ofLabels[head.kinds.label[kinds[span]]][slot]++);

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
        const [first, last] = [texts.codes[own[0]], texts.codes[own.at(-1)!]];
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
    };
  },
};
