// Between a note's offsets and places on its scanned pages.
import type { Range } from '../../electron/contract/records.ts';
import type { Box } from '../../electron/contract/scans.ts';

/** Its offsets are the note's. */
export interface PageWord {
  start: number;
  end: number;
  box: Box;
}

export const touches = (place: { start: number; end: number }, ranges: Range[]): boolean =>
  ranges.some(([start, end]) => place.start < end && start < place.end);

export function around(boxes: Box[]): Box {
  const [left, top] = [0, 1].map((axis) => Math.min(...boxes.map((box) => box[axis])));
  const [right, bottom] = [0, 1].map((axis) => Math.max(...boxes.map((box) => box[axis] + box[axis + 2])));
  return [left, top, right - left, bottom - top];
}

export const padded = ([left, top, width, height]: Box, by: number): Box => [
  left - by,
  top - by,
  width + 2 * by,
  height + 2 * by,
];

const followsOnLine = (last: Box, next: Box): boolean =>
  next[0] >= last[0] && next[1] < last[1] + last[3] && last[1] < next[1] + next[3];

/** One box for each line of each range, so that no box takes in words that are not part of it. */
export function boxesOf(words: PageWord[], ranges: Range[]): Box[] {
  return ranges.flatMap((range) => {
    const lines: Box[] = [];
    for (const { box } of words.filter((word) => touches(word, [range]))) {
      const last = lines.at(-1);
      if (last && followsOnLine(last, box)) lines[lines.length - 1] = around([last, box]);
      else lines.push(box);
    }
    return lines;
  });
}

/** The nearest word, if the point is within `reach` of it. */
export function wordAt(words: PageWord[], x: number, y: number, reach: number): PageWord | undefined {
  const distance = ({ box: [left, top, width, height] }: PageWord): number =>
    Math.hypot(Math.max(left - x, 0, x - left - width), Math.max(top - y, 0, y - top - height));
  return words
    .filter((word) => distance(word) <= reach)
    .sort((a, b) => distance(a) - distance(b))
    .at(0);
}
