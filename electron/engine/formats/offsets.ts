// The ways in which tools count offsets, and conversion between them and UTF-16 units.
import { countLeading } from '../common/binary-search.ts';

export interface Convention {
  /** `composed`: code points, from before the text's accents were split from their letters. */
  unit: 'code point' | 'UTF-16' | 'UTF-8' | 'composed';
  /** How many a line end counts for, where that is not how many it has in the file. */
  lineEnd: 1 | 2 | null;
  byteOrderMark: boolean;
}

/** What brat and PubTator specify. */
export const STANDARD: Convention = { unit: 'code point', lineEnd: null, byteOrderMark: false };

const PAIR = /[\uD800-\uDBFF][\uDC00-\uDFFF]/g;

/** The other conventions that would place something differently in these texts, simplest first. */
export function otherConventions(texts: string[], hadByteOrderMark: boolean): Convention[] {
  const have = (pattern: RegExp): boolean => texts.some((text) => text.search(pattern) >= 0);
  const units: Convention['unit'][] = ['code point'];
  if (have(PAIR)) units.push('UTF-16');
  if (hadByteOrderMark || have(/\P{ASCII}/u)) units.push('UTF-8');
  if (have(/[\u0300-\u036F]/)) units.push('composed');
  const lineEnds: Convention['lineEnd'][] = [null];
  if (have(/\r\n/)) lineEnds.push(1);
  if (have(/(?<!\r)\n|\r(?!\n)/)) lineEnds.push(2);
  const marks = hadByteOrderMark ? [false, true] : [false];
  const departures = (convention: Convention): number => describeDepartures(convention).length;
  return units
    .flatMap((unit) =>
      lineEnds.flatMap((lineEnd) => marks.map((byteOrderMark) => ({ unit, lineEnd, byteOrderMark }))),
    )
    .filter((convention) => departures(convention) > 0)
    .sort((a, b) => departures(a) - departures(b));
}

/** Each completes "The offsets count …". */
export function describeDepartures({ unit, lineEnd, byteOrderMark }: Convention): string[] {
  return [
    unit === 'UTF-16' && 'UTF-16 units',
    unit === 'UTF-8' && 'UTF-8 bytes',
    unit === 'composed' && 'a letter and its accent as one character',
    lineEnd === 1 && 'a CRLF line end as one character',
    lineEnd === 2 && 'each line end as two characters',
    byteOrderMark && 'the byte-order mark',
  ].filter((part) => part !== false);
}

const isAccent = (code: number): boolean => code >= 0x300 && code <= 0x36f;

function widthOf(codePoint: number, unit: Convention['unit']): number {
  if (unit === 'code point' || unit === 'composed' || codePoint < 0x80) return 1;
  if (unit === 'UTF-16') return codePoint > 0xffff ? 2 : 1;
  return codePoint < 0x800 ? 2 : codePoint <= 0xffff ? 3 : 4;
}

/** Where each offset falls in `text`. One that is outside it, or inside a character, is left out. */
export function locateOffsets(
  text: string,
  ascending: number[],
  convention: Convention,
): Map<number, number> {
  const { unit, lineEnd, byteOrderMark } = convention;
  const places = new Map<number, number>();
  let counted = byteOrderMark ? widthOf(0xfeff, unit) : 0;
  let at = 0;
  for (const offset of ascending) {
    while (counted < offset && at < text.length) {
      const codePoint = text.codePointAt(at)!;
      if (lineEnd && (codePoint === 13 || codePoint === 10)) {
        at += text.startsWith('\r\n', at) ? 2 : 1;
        counted += lineEnd;
      } else {
        at += codePoint > 0xffff ? 2 : 1;
        counted += widthOf(codePoint, unit);
        while (unit === 'composed' && isAccent(text.charCodeAt(at))) at++;
      }
    }
    if (counted === offset || offset === 0) places.set(offset, at);
  }
  return places;
}

/** A function from UTF-16 offsets in `text` to code-point offsets. */
export function codePointOffsets(text: string): (offset: number) => number {
  const pairs = Array.from(text.matchAll(PAIR), (match) => match.index);
  return (offset) => offset - countLeading(pairs, (pair) => pair + 2 <= offset);
}
