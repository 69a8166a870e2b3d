// A number, in digits or in words.
import { wordSet } from '../../text/word-set.ts';
import { afterSpace, matchAt } from './patterns.ts';

export interface WrittenNumber {
  number: number;
  end: number;
  /** Words and decimal commas are often something else, as in "one of" and "8,9". */
  form: 'digits' | 'words' | 'comma';
}

const DIGITS =
  /(?:([1-9]\d{0,2}(?:,\d{3})+(?!\d)(?:\.\d+)?|[1-9]\d{0,2}(?:[\u00a0\u2009\u202f]\d{3}| 000)+(?![\d/]))|(\d{1,3},\d{1,2}(?![\d,./]\d|\d))|(\d{1,12}(?:[.·]\d{1,9})?|\.\d{1,9}))(?!\d)/y;
const FRACTION = /[- ]([13])\/([24])(?![\d/])| ?([¼½¾])| and a half\b/y;

function digitsAt(text: string, at: number): WrittenNumber | undefined {
  const match = matchAt(DIGITS, text, at);
  if (!match) return undefined;
  const [written, grouped, withComma, plain] = match;
  const end = at + written.length;
  if (withComma) return { number: Number(withComma.replace(',', '.')), end, form: 'comma' };
  const number = Number(grouped?.replace(/[^\d.]/g, '') ?? plain.replace('·', '.'));
  const fraction = Number.isInteger(number) && matchAt(FRACTION, text, end);
  if (!fraction) return { number, end, form: 'digits' };
  const [whole, above, below, sign] = fraction;
  const part = above ? Number(above) / Number(below) : sign ? ('¼½¾'.indexOf(sign) + 1) / 4 : 0.5;
  return { number: number + part, end: end + whole.length, form: 'digits' };
}

const SMALL = [
  ...wordSet(`zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen`),
];
const TENS = [...wordSet('twenty thirty forty fifty sixty seventy eighty ninety')];
const WORD_VALUES = new Map([
  ...SMALL.map((word, number) => [word, number] as const),
  ...TENS.map((word, at) => [word, 20 + at * 10] as const),
]);
const OTHER_WORDS = wordSet('a and hundred point oh');
const WORD = /[a-z]{1,9}\b/iy;
const MOST_WORDS = 10;

function numberWordsAt(text: string, from: number): { word: string; end: number }[] {
  const words = [];
  for (let at = from; words.length < MOST_WORDS;) {
    const word = matchAt(WORD, text, at)?.[0].toLowerCase();
    if (!word || !(WORD_VALUES.has(word) || OTHER_WORDS.has(word))) break;
    const end = at + word.length;
    words.push({ word, end });
    at = text[end] === '-' ? end + 1 : afterSpace(text, end);
  }
  return words;
}

/** Such as "ninety-eight point six", "a hundred and two" and, as pressures are spoken, "one forty". */
function wordsAt(text: string, from: number): WrittenNumber | undefined {
  const words = numberWordsAt(text, from);
  const valueAt = (at: number): number => WORD_VALUES.get(words[at]?.word) ?? NaN;
  const digitAt = (at: number): number =>
    words[at]?.word === 'oh' ? 0 : valueAt(at) < 10 ? valueAt(at) : NaN;
  let next = 0;
  function underHundred(): number {
    const first = valueAt(next);
    if (Number.isNaN(first)) return NaN;
    next++;
    return first >= 20 && digitAt(next) > 0 ? first + digitAt(next++) : first;
  }

  let number: number;
  if (words[1]?.word === 'hundred' && (words[0].word === 'a' || valueAt(0) > 0)) {
    next = words[2]?.word === 'and' && valueAt(3) > 0 ? 3 : 2;
    number = (valueAt(0) || 1) * 100 + (underHundred() || 0);
  } else if (digitAt(0) > 0 && (valueAt(1) >= 10 || (words[1]?.word === 'oh' && digitAt(2) > 0))) {
    next = words[1].word === 'oh' ? 2 : 1;
    number = valueAt(0) * 100 + underHundred();
  } else number = words[0]?.word === 'point' && digitAt(1) >= 0 ? 0 : underHundred();
  if (Number.isNaN(number)) return undefined;

  if (words[next]?.word === 'point') {
    let decimals = '';
    for (next++; digitAt(next) >= 0; next++) decimals += digitAt(next);
    if (decimals === '') return undefined;
    number = Number(`${number}.${decimals}`);
  }
  if (valueAt(next) >= 0) return undefined;
  const isHalf = words[next]?.word === 'and' && /^\sand a half\b/i.test(text.substr(words[next - 1].end, 12));
  const { end } = words[next - 1];
  return { number: number + (isHalf ? 0.5 : 0), end: end + (isHalf ? 11 : 0), form: 'words' };
}

export const numberAt = (text: string, at: number): WrittenNumber | undefined =>
  /[\d.]/.test(text[at] ?? '') ? digitsAt(text, at) : wordsAt(text, at);
