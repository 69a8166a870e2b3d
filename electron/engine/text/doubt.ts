// What rests on a word that was read from a scan with doubt.
import type { Document, Range } from './document.ts';

/** In the note's text, in order. */
export function doubtfulPlacesOf({ pages = [] }: Pick<Document, 'pages'>): Range[] {
  return pages.flatMap(({ page, start }) =>
    page.words
      .filter(({ isDoubtful }) => isDoubtful)
      .map((word): Range => [start + word.start, start + word.end]),
  );
}
