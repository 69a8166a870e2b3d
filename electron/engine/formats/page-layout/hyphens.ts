// Tells a hyphen that only breaks a word at the end of a line from one that was typed.
import { coreVocabulary } from '../../linking/vocabulary/core.ts';
import { wordSet } from '../../text/word-set.ts';
import type { Line } from './words.ts';

const PREFIXES = wordSet('non anti post self well');
const ENDING = /^(?:[a-z]?(?:ing|ed|ly|ity|ous|ive|ical|ally)|[a-z]{0,3}[st]ions?|ments?|ness|tients?|tory)$/;
const WHOLE_WORDS = wordSet('red fed bed led only ring wing live');

const wordsIn = (text: string): string[] => text.toLowerCase().match(/\p{L}[\p{L}-]*/gu) ?? [];

let clinicalWords: Set<string> | undefined;

const isClinical = (word: string): boolean =>
  (clinicalWords ??= new Set(Array.from(coreVocabulary().names(), ({ text }) => wordsIn(text)).flat())).has(
    word,
  );

/** `broken` are the lines that end in the middle of a word, each with the next. */
export function mendWords(broken: [Line, Line][], lines: Line[]): void {
  const halves = broken.flatMap(([line, next]) => {
    const word = line.words.at(-1)!;
    const start = /(?<![\p{L}-])\p{L}*\p{Ll}(?=[-‐]$)/u.exec(word.text.slice(-60))?.[0].toLowerCase();
    const rest = /^\p{Ll}+(?![\p{L}-])/u.exec(next.text)?.[0];
    return start && rest ? { word, start, rest } : [];
  });
  if (halves.length === 0) return;
  const opening = new Set(broken.map(([, next]) => next));
  const own = new Set(lines.flatMap((line) => wordsIn(line.text).slice(opening.has(line) ? 1 : 0)));
  const isWord = (word: string): boolean => own.has(word) || isClinical(word);
  // Most word processors break no words unless they are asked to.
  const whole = halves.filter(({ start, rest }) => isWord(start + rest));
  const breaksWords = whole.length >= Math.max(2, halves.length / 3);
  for (const { word, start, rest } of halves) {
    if (isWord(`${start}-${rest}`) || start.length < 2 || (PREFIXES.has(start) && !own.has(start + rest)))
      continue;
    const isPart =
      (ENDING.test(rest) && !WHOLE_WORDS.has(rest) && !isWord(rest)) ||
      (breaksWords && !(isWord(start) && isWord(rest)));
    if (isWord(start + rest) || isPart) word.text = word.text.slice(0, -1);
  }
}
