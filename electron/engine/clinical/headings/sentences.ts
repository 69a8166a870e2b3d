// The sentences under a heading, each with how it is laid out.
import { WIDEST_WRAP } from '../../text/line-breaks.ts';
import { countLineEnds } from '../../text/line-ends.ts';
import { segment } from '../../text/segment.ts';
import { lineBefore, type Heading } from './heading.ts';

export interface SectionSentence {
  start: number;
  text: string;
  /** Whether it starts a paragraph, a line or neither. */
  place: Heading['place'];
  /** It has a bullet or a number, is indented, or is a row of a table. */
  isItem: boolean;
}

const FULL_LINE = 68;
const ITEM = /^(?:[•◦▪■●·*–-]|\(?\d{1,2}[.)]\s)|\S\t+\S/;
const INDENT = /[\r\n](?: {2}|\t)[ \t]*$/;

export const continuesList = (sentence: SectionSentence, previous: SectionSentence): boolean =>
  sentence.isItem || /[:,]$/.test(previous.text);

function placeAfter(
  text: string,
  gapStart: number,
  start: number,
  isItem: boolean,
): SectionSentence['place'] {
  const lineEnds = countLineEnds(text, gapStart, start);
  if (lineEnds > 1) return 'paragraph';
  if (lineEnds === 0) return start - gapStart > 2 ? 'line' : 'inline';
  const before = lineBefore(text, start);
  const isWrapped = before.endsWith('.') && before.length >= FULL_LINE && before.length < WIDEST_WRAP;
  return isWrapped && !isItem ? 'inline' : 'line';
}

export function* sentencesUnder(text: string, heading: Heading, to: number): Generator<SectionSentence> {
  const from = heading.start;
  let end = heading.bodyStart;
  // With the heading, since the length of its line tells whether that was wrapped.
  for (const tokens of segment(text.slice(from, to))) {
    const first = tokens.find((token) => from + token.start >= end);
    if (!first) continue;
    const gapStart = end;
    const start = from + first.start;
    end = from + tokens.at(-1)!.end;
    const words = text.slice(start, end);
    // A row of dashes under the heading.
    if (!/[\p{L}\d]/u.test(words)) continue;
    const isItem = ITEM.test(words) || INDENT.test(text.slice(Math.max(gapStart, start - 40), start));
    yield {
      start,
      text: words.replace(/\s+/g, ' '),
      place: placeAfter(text, gapStart, start, isItem),
      isItem,
    };
  }
}
