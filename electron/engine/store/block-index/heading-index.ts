// Finds the spans of a block that lie under some headings.
// Notes can have thousands of headings, so a span's is no part of its kind, which every query reads.
import { mentionOf } from '../../text/document.ts';
import { hasPhrase, type Phrase } from '../../text/word-search.ts';
import {
  dictionaryOf,
  groupedBy,
  narrowest,
  packStrings,
  picked,
  Slicing,
  stringAt,
  type Codes,
  type Strings,
} from './columns.ts';
import type { PartReader } from './block-index.ts';
import { pickSpans, type RankedSpans } from './span-lists.ts';

const HEADING_SLICES = new Slicing(1000);

export interface HeadingParts {
  /** In lower case, each with the place where its spans start. */
  headings: { names: Strings; starts: Codes };
  /** Spans under no heading are left out. */
  [slice: `by heading ${number}`]: RankedSpans;
}

export function indexHeadings(written: (string | null)[], spans: RankedSpans): HeadingParts {
  const headed = new Uint32Array(written.keys().filter((span) => written[span]));
  const names = new Map<string, string>();
  const headings = dictionaryOf(
    Array.from(headed, (span) => names.getOrInsertComputed(written[span]!, mentionOf)),
  );
  const { starts, items } = groupedBy(headings.codes, headings.values.length);
  return {
    headings: { names: packStrings(headings.values), starts: narrowest(starts) },
    ...HEADING_SLICES.parts(
      'by heading',
      items.map((item) => headed[item]),
      (own) => ({
        slots: picked(spans.slots, own),
        kinds: picked(spans.kinds, own),
        ranks: picked(spans.ranks, own),
      }),
    ),
  };
}

type Headings = PartReader<HeadingParts>;

/** Each with its number of spans in the marked notes. */
export function headingsIn(index: Headings, slotMarks: Uint8Array): { heading: string; count: number }[] {
  const { names, starts } = index.part('headings');
  const slotAt = HEADING_SLICES.reader((slice) => index.part(`by heading ${slice}`).slots);
  const hasEveryNote = !slotMarks.includes(0);
  return Array.from(starts.subarray(1), (end, heading) => {
    let count = end - starts[heading];
    if (!hasEveryNote) for (let at = starts[heading]; at < end; at++) count -= 1 - slotMarks[slotAt(at)];
    return { heading: stringAt(names, heading), count };
  }).filter(({ count }) => count > 0);
}

/** The spans of marked kinds and ranks, under headings that have one of the phrases. */
export function spansUnder(
  index: Headings,
  phrases: Phrase[],
  kindMarks: Uint8Array,
  rankMarks: Uint8Array | undefined,
): RankedSpans {
  const { names, starts } = index.part('headings');
  const pieces = Array.from(starts.subarray(1).keys())
    .filter((heading) => hasPhrase(stringAt(names, heading), phrases))
    .flatMap((heading) => HEADING_SLICES.over([starts[heading], starts[heading + 1]]))
    .map(({ slice, from, to }) => ({ spans: index.part(`by heading ${slice}`), from, to }));
  return pickSpans(pieces, kindMarks, rankMarks);
}
