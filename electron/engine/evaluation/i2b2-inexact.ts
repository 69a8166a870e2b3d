import { countLeading } from '../common/binary-search.ts';
import type { Range, Span } from '../text/document.ts';

/** i2b2 counts in words between spaces, so a span takes in the whole of each word that it touches. */
function wholeWordsIn(text: string): (span: Span) => Range {
  const spaces = Array.from(text.matchAll(/\s/g), ({ index }) => index);
  const countBefore = (offset: number): number => countLeading(spaces, (space) => space < offset);
  return ({ start, end }) => [
    (spaces[countBefore(start) - 1] ?? -1) + 1,
    spaces[countBefore(end)] ?? text.length,
  ];
}

/**
 * As the i2b2 2010 scorer counts "Concept Inexact Span": whatever the labels, each gold span in turn takes the first
 * unused span that starts inside it or covers it. One that starts before it and ends inside it is missed.
 */
export function i2b2InexactMatches(text: string, gold: Span[], predicted: Span[]): number {
  const inWholeWords = wholeWordsIn(text);
  let furthest = 0;
  const places = [...Map.groupBy(predicted.map(inWholeWords), String).values()]
    .sort(([a], [b]) => a[0] - b[0])
    .map(({ 0: [from, to], length }) => ({
      from,
      to,
      unused: length,
      reach: (furthest = Math.max(furthest, to)),
    }));
  return gold.filter((span) => {
    const [start, end] = inWholeWords(span);
    for (let at = countLeading(places, ({ reach }) => reach <= start); places[at]?.from < end; at++) {
      const place = places[at];
      if (place.unused === 0 || (place.from < start && place.to < end)) continue;
      place.unused--;
      return true;
    }
    return false;
  }).length;
}
