// Where the words of a text are in its next version. Spacing and line ends do not count as changes.
import { countLeading } from '../common/binary-search.ts';
import type { Range } from './document.ts';
import { segment } from './segment.ts';

const WORD = /[\p{L}\p{N}\p{M}]+|\S/gu;
/** Each level reads every unmatched word, so this bounds the time that any pair of texts can take. */
const MOST_LEVELS = 12;

interface Words {
  texts: string[];
  starts: number[];
}

function wordsOf(text: string): Words {
  const words: Words = { texts: [], starts: [] };
  for (const { 0: word, index } of text.matchAll(WORD)) {
    words.texts.push(word);
    words.starts.push(index);
  }
  return words;
}

/** How many of the rising values are at most `value`. */
const countUpTo = (values: number[], value: number): number => countLeading(values, (own) => own <= value);

/** Where each word is, or -1 for one that comes twice. */
function placesIn(words: string[], [from, to]: Range): Map<string, number> {
  const places = new Map<string, number>();
  for (let at = from; at < to; at++) places.set(words[at], places.has(words[at]) ? -1 : at);
  return places;
}

/** The longest ordered run of words that occur once in each range, as in patience diff. */
function anchorsOf(before: string[], after: string[], old: Range, now: Range): Range[] {
  const places = placesIn(after, now);
  type Chain = { pair: Range; previous: Chain | undefined };
  const ends: number[] = [];
  const chains: Chain[] = [];
  for (const [word, at] of placesIn(before, old)) {
    const place = places.get(word) ?? -1;
    if (at < 0 || place < 0) continue;
    const length = countUpTo(ends, place);
    ends[length] = place;
    chains[length] = { pair: [at, place], previous: chains[length - 1] };
  }
  const anchors: Range[] = [];
  for (let chain: Chain | undefined = chains.at(-1); chain; chain = chain.previous) anchors.push(chain.pair);
  return anchors.reverse();
}

/** For each word of `before`, its index in `after`, or -1. */
function matchWords(before: string[], after: string[]): Int32Array {
  const matches = new Int32Array(before.length).fill(-1);
  function match([from, to]: Range, [start, end]: Range, level: number): void {
    while (from < to && start < end && before[from] === after[start]) matches[from++] = start++;
    while (from < to && start < end && before[to - 1] === after[end - 1]) matches[--to] = --end;
    if (from === to || start === end || level === MOST_LEVELS) return;
    const anchors = anchorsOf(before, after, [from, to], [start, end]);
    if (anchors.length === 0) return;
    for (const [at, place] of [...anchors, [to, end]]) {
      match([from, at], [start, place], level + 1);
      from = at;
      start = place;
    }
  }
  match([0, before.length], [0, after.length], 0);
  return matches;
}

const withoutSpaces = (text: string): string => text.replace(/\s+/g, '');

/** Whether `whole` has all of `part`, in one piece. */
export const holdsText = (whole: string, part: string): boolean =>
  withoutSpaces(whole).includes(withoutSpaces(part));

/** Whether one is the start of the other, as a half-written file is of the finished one. */
export const beginsAlike = (a: string, b: string): boolean =>
  a.startsWith(b.trimEnd()) || b.startsWith(a.trimEnd());

/** Whether one could be an edit of the other: it begins with it, or that share of their words is the same. */
export function areAlike(a: string, b: string, share = 0.6): boolean {
  if (beginsAlike(a, b)) return true;
  const [before, after] = [a, b].map((text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []);
  const kept = matchWords(before, after).filter((place) => place >= 0).length;
  return kept > share * Math.max(before.length, after.length);
}

export class UnchangedWords {
  readonly #texts: [before: string, after: string];
  readonly #before: Words;
  readonly #after: Words;
  readonly #matches: Int32Array;
  #sentences: [number[], number[]] | undefined;

  constructor(before: string, after: string) {
    this.#texts = [before, after];
    this.#before = wordsOf(before);
    this.#after = wordsOf(after);
    this.#matches = matchWords(this.#before.texts, this.#after.texts);
  }

  /** How many words and marks the later text has that the earlier had not. */
  get added(): number {
    return this.#after.texts.length - this.#matches.filter((place) => place >= 0).length;
  }

  /** Undefined if any of its words was changed, or another was put among them. */
  find([start, end]: Range): Range | undefined {
    if (this.#texts[0] === this.#texts[1]) return [start, end];
    const { starts, texts } = this.#before;
    const endOf = (word: number): number => starts[word] + texts[word].length;
    let first = countUpTo(starts, start) - 1;
    if (first < 0 || endOf(first) <= start) first++;
    const last = countUpTo(starts, end - 1) - 1;
    if (last < first || this.#matches[first] < 0) return undefined;
    for (let word = first; word < last; word++)
      if (this.#matches[word + 1] !== this.#matches[word] + 1) return undefined;
    const shift = (word: number): number => this.#after.starts[this.#matches[word]] - starts[word];
    return [Math.max(start, starts[first]) + shift(first), Math.min(end, endOf(last)) + shift(last)];
  }

  findAll(pieces: Range[]): Range[] | undefined {
    const found = pieces.map((piece) => this.find(piece));
    return found.every((piece) => piece !== undefined) ? found : undefined;
  }

  /** As `findAll`, where their sentences are unchanged too: "no" before a word changes what is true of it. */
  findInSameSentence(pieces: Range[]): Range[] | undefined {
    const found = this.findAll(pieces);
    return found && this.#sentencesAround(0, pieces) === this.#sentencesAround(1, found) ? found : undefined;
  }

  #sentencesAround(side: 0 | 1, pieces: Range[]): string {
    const startsIn = (text: string): number[] => Array.from(segment(text), ([{ start }]) => start);
    const starts = (this.#sentences ??= [startsIn(this.#texts[0]), startsIn(this.#texts[1])])[side];
    const from = countUpTo(starts, pieces[0][0]) - 1;
    const to = countUpTo(starts, pieces.at(-1)![1] - 1);
    return withoutSpaces(this.#texts[side].slice(starts[from], starts[to]));
  }
}
