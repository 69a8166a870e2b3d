import type { Range, Span } from '../text/document.ts';

/** i2b2 counts in words between spaces, so a span takes in the whole of each word that it touches. */
function inWholeWords(text: string, { start, end }: Span): Range {
  while (start > 0 && /\S/.test(text[start - 1])) start--;
  while (end < text.length && /\S/.test(text[end])) end++;
  return [start, end];
}

/**
 * As the i2b2 2010 scorer counts "Concept Inexact Span": whatever the labels, each gold span in turn takes the first
 * unused span that starts inside it or covers it. One that starts before it and ends inside it is missed.
 */
export function i2b2InexactMatches(text: string, gold: Span[], predicted: Span[]): number {
  const unused = new Set(predicted.map((span) => inWholeWords(text, span)));
  return gold.filter((span) => {
    const [start, end] = inWholeWords(text, span);
    const match = unused.values().find(([from, to]) => (from >= start ? from < end : to >= end));
    return match && unused.delete(match);
  }).length;
}
