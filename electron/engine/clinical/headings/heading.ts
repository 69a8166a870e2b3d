// A candidate for a heading. `rankOf` decides whether it starts a section.
import type { SectionMatch } from './names.ts';

export interface Heading {
  start: number;
  /** Where its words end, and where what it heads may begin. */
  end: number;
  bodyStart: number;
  words: string;
  name?: SectionMatch;
  /** Left out for an abbreviation, whose capitals say nothing of its rank. */
  inCapitals?: boolean;
  /** A colon or a dash follows it. */
  hasColon: boolean;
  /** Nothing follows it on its line. */
  isAlone: boolean;
  /** What comes before it: a blank line or nothing, a line break or a wide gap, or text. */
  place: 'paragraph' | 'line' | 'inline';
  /** A bullet or a number stands before it. */
  isItem: boolean;
  indent: number;
}

export const ABBREVIATION = /^(?:\p{L}{1,3}|\p{L}{1,3}x|\p{L}[/&]\p{L})$/iu;

export const inCapitals = (words: string): boolean => !/\p{Ll}/u.test(words);

/** `close` is what stands between its words and its text. */
export function headingAt(
  text: string,
  start: number,
  words: string,
  close: string,
  name?: SectionMatch,
): Heading {
  const bodyStart = start + words.length + close.length;
  const isAlone = /^[ \t]*(?:[\r\n]|$)/.test(text.slice(bodyStart, bodyStart + 40));
  return {
    start,
    end: start + words.length,
    bodyStart,
    words,
    name,
    inCapitals: ABBREVIATION.test(words) ? undefined : inCapitals(words),
    hasColon: close.includes(':') || (!isAlone && /[-–—]/.test(close)),
    isAlone,
    place: 'inline',
    isItem: false,
    indent: 0,
  };
}

/** The line before the one that starts at `lineStart`, or its end if it is long. */
export function lineBefore(text: string, lineStart: number): string {
  const before = text.slice(Math.max(0, lineStart - 200), lineStart);
  const end = before.length - /\r*\n$|\r$|$/.exec(before.slice(-3))![0].length;
  return before.slice(
    Math.max(before.lastIndexOf('\n', end - 1), before.lastIndexOf('\r', end - 1)) + 1,
    end,
  );
}
