// Lists of a block's spans, with an array for each field.
import type { Codes } from './columns.ts';

/** For each span, its note's place in the block and its kind. */
export interface Spans {
  slots: Codes;
  kinds: Codes;
}

/** A span's rank is its place in the order of texts. */
export type RankedSpans = Spans & { ranks: Codes };

/** Joins parts of some lists, and keeps the spans of marked kinds and ranks. */
export function pickSpans<List extends RankedSpans>(
  pieces: { spans: List; from: number; to: number }[],
  kindMarks: Uint8Array,
  rankMarks: Uint8Array | undefined,
  isWanted: (spans: List, at: number) => boolean = () => true,
): RankedSpans {
  const most = pieces.reduce((sum, { from, to }) => sum + to - from, 0);
  const slots = new Uint16Array(most);
  const kinds = new Uint32Array(most);
  const ranks = new Uint32Array(most);
  let found = 0;
  for (const { spans, from, to } of pieces)
    for (let at = from; at < to; at++) {
      if (!kindMarks[spans.kinds[at]] || rankMarks?.[spans.ranks[at]] === 0 || !isWanted(spans, at)) continue;
      slots[found] = spans.slots[at];
      kinds[found] = spans.kinds[at];
      ranks[found++] = spans.ranks[at];
    }
  return {
    slots: slots.subarray(0, found),
    kinds: kinds.subarray(0, found),
    ranks: ranks.subarray(0, found),
  };
}
