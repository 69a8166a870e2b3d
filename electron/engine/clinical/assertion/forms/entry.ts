// What a form says of one of its items, by a box, a sign or an answer.
import { anyCase } from '../../../text/any-case.ts';
import type { Range } from '../../../text/document.ts';

export type Answer = 'present' | 'absent' | 'possible';

export interface FormEntry {
  /** None for a mark that says nothing of an item, such as the box of a task. */
  says?: Answer;
  /** The box, sign or answer. */
  mark: Range;
  item: Range;
  /** The answer gives a test's outcome, and not whether it was done. */
  isResult?: boolean;
}

export interface Line {
  start: number;
  text: string;
}

const ANSWERS: [Answer, string][] = [
  [
    'present',
    'yes|y|yeah|present|positive|pos|true|endorses|endorsed|reported|admits|sometimes|occasionally|often',
  ],
  [
    'absent',
    'no|n|none|nil|never|nope|not really|not at all|absent|negative|neg|false|denies|denied|not present',
  ],
  ['possible', "unknown|unsure|not sure|uncertain|maybe|possibly|don't know|not known"],
];

const MEANINGS = new Map(
  ANSWERS.flatMap(([answer, words]) => words.split('|').map((word) => [word, answer])),
);

const longestFirst = [...MEANINGS.keys()].sort((a, b) => b.length - a.length);

/** The source of a pattern for any answer. */
export const ANSWER = `${anyCase(longestFirst.join('|'))}(?![\\p{L}\\d])`;

export const meaningOf = (word: string): Answer | undefined => MEANINGS.get(word.trim().toLowerCase());

/** No form's item is longer, so no more of a line is searched for one. */
export const LONGEST_ITEM = 200;

export function linesOf(text: string): Line[] {
  return [...text.matchAll(/^.*$/gm)]
    .filter(({ index }) => !(text[index - 1] === '\r' && text[index] === '\n'))
    .map(({ index, 0: line }) => ({ start: index, text: line }));
}

/** Where the sentence or line that ends at `end` starts, no earlier than `earliest`. */
export function itemStart(text: string, end: number, earliest = 0): number {
  const from = Math.max(earliest, end - LONGEST_ITEM);
  const last = [...text.slice(from, end).matchAll(/[\r\n;]|(?<=\p{L}{2}|\d)[.!?]\s+(?=\S)/gu)].at(-1);
  return last ? from + last.index + last[0].length : from;
}

/** The end of the words before `at`, which may be on an earlier line. */
export function wordsEnd(text: string, at: number): number {
  const from = Math.max(0, at - LONGEST_ITEM);
  return from + text.slice(from, at).trimEnd().length;
}
