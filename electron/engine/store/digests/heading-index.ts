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
import type { Digest } from './digest.ts';
import type { Spans } from './word-index.ts';

const HEADING_SLICES = new Slicing(1000);

/** A span's rank is its place in the order of texts. */
export type RankedSpans = Spans & { ranks: Codes };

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

type Headings = Pick<Digest<HeadingParts>, 'part'>;

/** Each with its number of spans. */
export function headingsIn(digest: Headings): [name: string, count: number][] {
  const { names, starts } = digest.part('headings');
  return Array.from(starts.subarray(1), (end, at) => [stringAt(names, at), end - starts[at]]);
}

/** The wanted spans under headings that have one of the phrases. */
export function spansUnder(
  digest: Headings,
  phrases: Phrase[],
  isWanted: (kind: number, rank: number) => boolean,
): RankedSpans {
  const { names, starts } = digest.part('headings');
  const pieces = Array.from(starts.subarray(1).keys())
    .filter((heading) => hasPhrase(stringAt(names, heading), phrases))
    .flatMap((heading) => HEADING_SLICES.over([starts[heading], starts[heading + 1]]));
  const most = pieces.reduce((sum, { from, to }) => sum + to - from, 0);
  const [slots, kinds, ranks] = [new Uint16Array(most), new Uint32Array(most), new Uint32Array(most)];
  let found = 0;
  for (const { slice, from, to } of pieces) {
    const own = digest.part(`by heading ${slice}`);
    for (let at = from; at < to; at++) {
      if (!isWanted(own.kinds[at], own.ranks[at])) continue;
      slots[found] = own.slots[at];
      kinds[found] = own.kinds[at];
      ranks[found++] = own.ranks[at];
    }
  }
  return {
    slots: slots.subarray(0, found),
    kinds: kinds.subarray(0, found),
    ranks: ranks.subarray(0, found),
  };
}
