// The line that introduces a list, as in "Denies the following:", whose cue is meant for every item.
import type { Range } from '../text/document.ts';

const ITEM = /^[ \t]*(?:[-–•*·]|\(?\d{1,2}[.)])[ \t]/;
/** In characters, so that a long note is not searched again for each of its entities. */
const LONGEST_LIST = 2000;

/** Up to its colon. Undefined unless `offset` is in an item of such a list. */
export function leadOfList(text: string, offset: number): Range | undefined {
  let start = offset;
  for (let isFirst = true; ; isFirst = false) {
    const end = start;
    while (start > 0 && text[start - 1] !== '\n') if (offset - --start > LONGEST_LIST) return undefined;
    const line = text.slice(start, end);
    if (!ITEM.test(line))
      return !isFirst && /:\s*$/.test(line) ? [start, start + line.lastIndexOf(':')] : undefined;
    if (start-- === 0) return undefined;
  }
}
