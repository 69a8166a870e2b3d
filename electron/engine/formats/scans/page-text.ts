// Puts a scanned page's words in reading order.
import { median } from '../../common/percentile.ts';
import { isAbbreviation } from '../../text/full-stops.ts';
import type { Box, ScannedPage } from '../../text/scanned-pages.ts';
import type { Rect } from '../page-layout/geometry.ts';
import { rowsOf } from '../page-layout/phrases.ts';
import type { Word } from '../page-layout/words.ts';
import { textOfWords } from '../page-layout/write.ts';

export type PageWord = Word & { isDoubtful: boolean };

/** A gap of up to this many of the page's usual spaces is still a space. A typewriter's are as wide as a table's gaps. */
const WIDEST_SPACE = 2.5;
/** In sizes of type. */
const ORDINARY_SPACE = 0.3;

export const boxOf = ({ left, top, right, bottom }: Rect): Box => [
  Math.round(left),
  Math.round(top),
  Math.round(right - left),
  Math.round(bottom - top),
];

/**
 * A comma that loses its tail, or a speck, is read as a full stop. In "denies pain. fever" that would make the fever
 * present. So on a page whose sentences start with capitals, a stop before a small letter becomes a comma.
 */
export function withCommas(text: string): string {
  const beforeSmall = /(?<!\S)(\(?\p{L}{2,}\)?)\.(?= \p{Ll}+(?![\p{L}\d])|\n\p{Ll}{3})/gu;
  const stray = [...text.matchAll(beforeSmall)].filter(([, word]) => !isAbbreviation(word)).length;
  const ordinary = text.match(/\p{L}{2}\.\s+\p{Lu}/gu)?.length ?? 0;
  const startsSmall = /\n\n\p{Ll}/u.test(text);
  if (ordinary < (startsSmall ? 3 : 1) * stray) return text;
  return text.replace(beforeSmall, (own, word: string) => (isAbbreviation(word) ? own : `${word},`));
}

export function pageText(found: PageWord[], tableLines: Rect[]): Pick<ScannedPage, 'text' | 'words'> {
  if (found.length === 0) return { text: '', words: [] };
  const rows = rowsOf(found);
  const gapAfter = (word: PageWord, next: PageWord | undefined): number =>
    ((next?.left ?? Infinity) - word.right) / word.size;
  const gaps = rows.flatMap((row) => row.map((word, at) => gapAfter(word, row[at + 1])));
  const usual = median(gaps.filter((gap) => gap < 1.2)) || ORDINARY_SPACE;
  const words = rows.flat();
  // Row by row, since the layout takes words that come column by column for a sign of columns.
  const { text, places } = textOfWords(
    words.map((word, at) => {
      const isSpace = gaps[at] > ORDINARY_SPACE && gaps[at] < WIDEST_SPACE * usual;
      return isSpace ? { ...word, right: word.right + (gaps[at] - ORDINARY_SPACE) * word.size } : word;
    }),
    tableLines,
  );
  const placed = words.map((word, at) => ({
    start: places[at][0],
    end: places[at][1],
    box: boxOf(word),
    isDoubtful: word.isDoubtful,
  }));
  return { text: withCommas(text), words: placed.sort((a, b) => a.start - b.start) };
}
