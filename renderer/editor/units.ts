// What a selection is made of: words or, with snapping off, characters. White space is never one.
import type { Range } from '../../electron/contract/records.ts';

export interface Units {
  /** The first that ends after the offset. */
  after(offset: number): Range | undefined;
  /** The last that starts before the offset. */
  before(offset: number): Range | undefined;
}

/** `bounds` holds each word's start and end in turn. */
export function wordUnits(bounds: number[]): Units {
  const word = (index: number): Range | undefined =>
    index >= 0 && 2 * index < bounds.length ? [bounds[2 * index], bounds[2 * index + 1]] : undefined;
  function firstWhere(holds: (word: Range) => boolean): number {
    let low = 0;
    let high = bounds.length / 2;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (holds([bounds[2 * middle], bounds[2 * middle + 1]])) high = middle;
      else low = middle + 1;
    }
    return low;
  }
  return {
    after: (offset) => word(firstWhere(([, end]) => end > offset)),
    before: (offset) => word(firstWhere(([start]) => start >= offset) - 1),
  };
}

/** Characters as a reader sees them, so that an emoji or an accented letter is never cut. */
export function characterUnits(text: string): Units {
  const characters = new Intl.Segmenter().segment(text);
  function seek(offset: number, forwards: boolean): Range | undefined {
    for (let found = characters.containing(offset); found;) {
      const end = found.index + found.segment.length;
      if (found.segment.trim()) return [found.index, end];
      found = characters.containing(forwards ? end : found.index - 1);
    }
    return undefined;
  }
  return { after: (offset) => seek(offset, true), before: (offset) => seek(offset - 1, false) };
}

/** The whole units that the stretch between two offsets touches. */
export function snap(units: Units, from: number, to: number): Range | undefined {
  const first = units.after(Math.min(from, to));
  const last = units.before(Math.max(from, to));
  return first && last && first[0] < last[1] ? [first[0], last[1]] : undefined;
}

/** Where an end of a range comes to lie when it moves by one unit. */
export function stepEnd(units: Units, [start, end]: Range, which: 'start' | 'end', by: 1 | -1): Range {
  if (which === 'start') {
    const next = by < 0 ? units.before(start) : units.after(units.after(start)?.[1] ?? start);
    return next && next[0] < end ? [next[0], end] : [start, end];
  }
  const next = by > 0 ? units.after(end) : units.before(units.before(end)?.[0] ?? end);
  return next && next[1] > start ? [start, next[1]] : [start, end];
}
