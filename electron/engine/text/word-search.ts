// Matching whole words and phrases. All filters and searches use it, so that they agree.
import type { Range } from '../../contract/records.ts';
import { anyCase } from './any-case.ts';

/** The parts of a word that lie between its stars. A whole word has one part. */
export type WordPattern = string[];
/** Words that must follow one another. */
export type Phrase = WordPattern[];

/** These scripts put no spaces between words, so each character counts as one. */
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`;
/** A soft hyphen or a joiner is inside a word, and is no part of its spelling. */
const UNSEEN = String.raw`\u00ad\u200c\u200d`;

function wordFinder(more: string): RegExp {
  const first = String.raw`[[\p{L}\p{N}${more}]--${UNSPACED}--[ʼ]]`;
  const later = String.raw`[${first}\p{M}${UNSEEN}]`;
  // A number keeps its point, so that "5 mg" finds neither "2.5 mg" nor ".5 mg".
  const number = String.raw`(?:\d+|(?<![\p{L}\p{N}.])(?=\.))(?:[.,]\d+)+`;
  const possessive = String.raw`['’ʼ´][sS](?!${later})`;
  // A sign is a word, so that "HER2+" does not find "HER2-". Most hyphens after letters are no signs.
  const sign = String.raw`(?:(?<=[\p{L}\p{N}])[+−]|(?<=\d|\b${anyCase('er|pr|hr|rh')})[\-–])(?![\p{L}\p{N}])`;
  return new RegExp(
    String.raw`(${UNSPACED}\p{M}*|(?:${number}|${first})${later}*|${sign})(?:${possessive})?`,
    'gv',
  );
}

const WORD = wordFinder('');
const WORD_OR_STARS = wordFinder(String.raw`\*`);
const PLAIN = /^[ -~]*$/;
const ACCENTS = new RegExp(String.raw`(?<=[\p{sc=Latin}\p{sc=Greek}])\p{M}+|[${UNSEEN}]`, 'gv');

/** In other scripts than Latin and Greek, a mark makes another letter and stays. */
function spellingOf(word: string): string {
  if (PLAIN.test(word)) return word.toLowerCase();
  if (word === '−' || word === '–') return '-';
  const bare = word.toLowerCase().normalize('NFKD').replace(ACCENTS, '');
  return bare.toUpperCase().toLowerCase().replaceAll('ς', 'σ').normalize('NFC');
}

/** Without letter case, accents, punctuation or a possessive's ending. */
export function wordsOf(text: string): string[] {
  return Array.from(text.matchAll(WORD), (match) => spellingOf(match[1]));
}

/** Empty for a text of punctuation alone, which nothing has. */
export function phraseOf(typed: string): Phrase {
  return Array.from(typed.matchAll(WORD_OR_STARS), (match) => spellingOf(match[1]).split(/\*+/));
}

/** The alternatives to search for. Empty if every text passes, as with a blank or a lone star. */
export function soughtTexts(typed: string | string[] | undefined): string[] {
  const texts = [typed ?? []].flat().filter((text) => text.trim() !== '');
  return texts.some((text) => /^\*+$/.test(text.trim())) ? [] : texts;
}

export function fits(word: string, parts: WordPattern): boolean {
  if (parts.length === 1) return word === parts[0];
  if (!word.startsWith(parts[0])) return false;
  let from = parts[0].length;
  for (const part of parts.slice(1, -1)) {
    const at = word.indexOf(part, from);
    if (at < 0) return false;
    from = at + part.length;
  }
  return word.slice(from).endsWith(parts.at(-1)!);
}

/** The first and last word of the earliest phrase. */
function placeAmong(words: string[], phrases: Phrase[]): [first: number, last: number] | undefined {
  for (let first = 0; first < words.length; first++)
    for (const phrase of phrases) {
      if (phrase.length === 0 || first + phrase.length > words.length) continue;
      if (phrase.every((parts, at) => fits(words[first + at], parts)))
        return [first, first + phrase.length - 1];
    }
  return undefined;
}

export function hasPhrase(text: string, phrases: Phrase[]): boolean {
  // A quick test for the usual case: ASCII text that does not contain the letters at all.
  if (PLAIN.test(text)) {
    const lower = text.toLowerCase();
    if (!phrases.some(([first]) => first?.every((part) => lower.includes(part)))) return false;
  }
  return placeAmong(wordsOf(text), phrases) !== undefined;
}

/** Where the first of them stands. */
export function findPhrase(text: string, phrases: Phrase[]): Range | undefined {
  const matches = [...text.matchAll(WORD)];
  const words = matches.map((match) => spellingOf(match[1]));
  const [first, last] = placeAmong(words, phrases)?.map((at) => matches[at]) ?? [];
  return first && [first.index, last.index + last[0].length];
}
