// Headings with no more than a space before them, as in a note whose line breaks were lost or moved.
import { isUnfinished } from '../../text/line-breaks.ts';
import { isFlattened } from '../../text/wide-gaps.ts';
import { ABBREVIATION, headingAt, inCapitals, type Heading } from './heading.ts';
import type { HeadingNames } from './names.ts';

/** Up to six words before a colon, across one wrap. */
const COLON =
  /:(?!\d\d\b)(?<=(?<![^\s])((?:[\p{L}/&,'’-]{1,30}(?: | ?\r?\n)){0,5}[\p{L}/&'’-]{1,30})( ?):)/gu;
const CAPITALISED = /(?<!\S)\p{Lu}/gu;
const CAPITALS = /(?<!\S)[A-Z][A-Z/&]{1,30}(?: [A-Z/&]{1,30}){0,5}(?= (?:[A-Z][a-z]|1[.)] ))/g;

const textBefore = (text: string, at: number): string => text.slice(Math.max(0, at - 12), at);
const leadsOn = (before: string): boolean =>
  isUnfinished(before.trimEnd()) || /\b(?:no|denies|any) $/i.test(before);

/** The most words before the colon that make a heading: "NKDA Past Surgical / History:". */
function endingAt(
  text: string,
  end: number,
  all: string,
  close: string,
  names: HeadingNames,
): Heading | undefined {
  for (const { index } of all.matchAll(CAPITALISED)) {
    const words = all.slice(index);
    const start = end - words.length;
    const before = textBefore(text, start);
    const isMidLine = /\S +$/.test(before);
    if (words.includes('\n') && !isMidLine) continue;
    // Capitals after lower case count as a heading even if they are not listed.
    const standsOut = /[\p{Ll}\d] $/u.test(before) && inCapitals(words) && !words.includes('\n');
    const name =
      standsOut || names.listed(words) || /[/&]|\sand\s/i.test(words) ? names.of(words) : undefined;
    if (name?.isListed || standsOut)
      return isMidLine && !leadsOn(before) ? headingAt(text, start, words, close, name) : undefined;
  }
  return undefined;
}

export function* inlineHeadings(text: string, names: HeadingNames): Generator<Heading> {
  for (const { 1: words, 2: space, index } of text.matchAll(COLON)) {
    const heading = endingAt(text, index - space.length, words, `${space}:`, names);
    if (heading) yield heading;
  }
  // With no colon either: "FAMILY HISTORY Mother had".
  for (const { 0: words, index } of text.matchAll(CAPITALS)) {
    const name = ABBREVIATION.test(words) ? undefined : names.of(words);
    if (!name) continue;
    const before = textBefore(text, index);
    const opensLine = /(?:^|[\r\n]) ?$/.test(before);
    const isApart = name.isListed ? !leadsOn(before) : before.endsWith('. ');
    if (opensLine || (isApart && isFlattened(text, index)))
      yield { ...headingAt(text, index, words, '', name), place: opensLine ? 'line' : 'inline' };
  }
}
