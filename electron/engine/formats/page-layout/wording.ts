// What the words of a line say about where it belongs.
import { isUnfinished } from '../../text/line-breaks.ts';
import type { Phrase } from './words.ts';

const BULLETS = String.raw`[•◦▪▫■●○◆◇❖‣⁃·➢➤►▶✓✔*–—\uFFFD-]`;
const NUMBERS = String.raw`\(?(?:\d{1,2}(?:\.\d{1,2}){0,3}|[a-zA-Z]|[ivx]{1,4}|[IVX]{1,4})[.)]`;
const MARKER = new RegExp(`^(?:${BULLETS}|${NUMBERS}|o)$`);
const LISTED = new RegExp(`^(?:${BULLETS}|${NUMBERS}) `);
const LABELLED = /^\p{Lu}[\p{L}\d/&'-]*(?: [\p{L}\d/&#()'-]+){0,3}:(?!\d)/u;
const DOSED =
  /^(?:[\p{L}(][\p{L}\d()/-]+ ){1,3}\d[\d.,/-]* ?(?:[mμµ]?g|mcg|ml|meq|iu|units?|puffs?)(?!\p{L})/iu;

export const isMarker = (text: string): boolean => MARKER.test(text);
export const isBox = (text: string): boolean => text === '☐' || text === '☒';
export const isListed = ({ text }: Phrase): boolean => LISTED.test(text);
export const isDosed = ({ text }: Phrase): boolean => DOSED.test(text);
export const isLabel = ({ text }: Phrase): boolean => text.endsWith(':');
export const isLabelled = ({ text }: Phrase): boolean => LABELLED.test(text);
export const endsSentence = ({ text }: Phrase): boolean => /[.!?]["'”’)]?$/.test(text.slice(-2));
export const hasFullStop = ({ text }: Phrase): boolean => /[\p{L}\d)%]{2}[.!?](?: |$)/u.test(text);
export const isBold = ({ words }: Phrase): boolean => words.every((word) => word.isBold);
export const wordCount = ({ text }: Phrase): number => text.split(' ').length;
export const breaksOff = ({ text }: Phrase): boolean => isUnfinished(text);

export const isStoredNext = (line: Phrase, next: Phrase): boolean =>
  next.words[0].order === line.words.at(-1)!.order + 1;

export function startsItem(line: Phrase, next: Phrase): boolean {
  if (/^[☐☒]/.test(next.text)) return true;
  // A sentence can end in a number at the start of a line: "a pulse of / 72. She".
  if (breaksOff(line)) return isListed(next) && !/^[\d–—-]/.test(next.text);
  return isListed(next) || isLabelled(next) || (isDosed(line) && isDosed(next));
}

/** Whether the words alone show that `next` goes on with the sentence of `line`. */
export function runsOn(line: Phrase, next: Phrase): boolean {
  if (endsSentence(line) || isLabel(line) || startsItem(line, next)) return false;
  return breaksOff(line) || (/^\p{Ll}/u.test(next.text) && wordCount(line) >= 3);
}

export const shareOf = <Item>(items: Item[], test: (item: Item, at: number) => boolean): number =>
  items.filter(test).length / Math.max(1, items.length);
