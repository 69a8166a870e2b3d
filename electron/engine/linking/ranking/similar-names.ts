// Finds the names that share most with a wording, counting rare words for more, and similar words for part.
import type { Lexicon, Sense } from '../lexicon.ts';
import { Memo } from '../memo.ts';
import { wordsOfKey } from '../vocabulary.ts';
import { areConfusable } from './conflicts.ts';

const LIKENESS = { least: 0.5, anyBeginning: 0.65, variant: 0.9, interchanged: 0.7 };
const LEAST_CLOSENESS = 0.2;
/** How many concepts must have two names that differ only in a pair of words. */
const LEAST_INTERCHANGES = 3;

export function triplesOf(words: string[]): Set<string> {
  const triples = new Set<string>();
  for (const word of words)
    for (let at = 0; at < word.length; at++) triples.add(` ${word} `.slice(at, at + 3));
  return triples;
}

export interface IndexedName {
  name: Sense;
  words: string[];
  /** The sum of its words' rarities. */
  weight: number;
}

/** For each word, those that stand in its place among one concept's names, as "renal" does for "kidney". */
function interchangesIn(concepts: Iterable<IndexedName[]>): Map<string, string[]> {
  const counts = new Map<string, number>();
  for (const names of concepts) {
    const byRest = new Map<string, Set<string>>();
    for (const { words } of names)
      if (words.length > 1)
        for (const [at, word] of words.entries())
          if (word.length > 3) byRest.getOrInsert(words.toSpliced(at, 1).join(), new Set()).add(word);
    const pairs = new Set<string>();
    for (const words of byRest.values())
      if (words.size > 1) for (const a of words) for (const b of words) if (a !== b) pairs.add(`${a} ${b}`);
    for (const pair of pairs) counts.set(pair, (counts.get(pair) ?? 0) + 1);
  }
  const interchanges = new Map<string, string[]>();
  for (const [pair, count] of counts) {
    const [word, other] = pair.split(' ');
    if (count >= LEAST_INTERCHANGES) interchanges.getOrInsert(word, []).push(other);
  }
  return interchanges;
}

export class SimilarNames {
  readonly #lexicon: Lexicon;
  readonly #names: IndexedName[];
  readonly #byCode: Map<string, IndexedName[]>;
  /** Places in `#names`. */
  readonly #byWord = new Map<string, number[]>();
  readonly #wordsByTriple = new Map<string, string[]>();
  readonly #interchanges: Map<string, string[]>;
  readonly #similarWords = new Memo((word) => this.#findSimilarWords(word));

  constructor(lexicon: Lexicon, names: Sense[]) {
    this.#lexicon = lexicon;
    this.#names = names.map((name) => ({ name, words: wordsOfKey(name.key), weight: 0 }));
    this.#byCode = Map.groupBy(this.#names, ({ name }) => name.code);
    for (const [at, { words }] of this.#names.entries())
      for (const word of words) this.#byWord.getOrInsert(word, []).push(at);
    for (const own of this.#names) own.weight = this.weightOf(own.words);
    for (const word of this.#byWord.keys())
      for (const triple of triplesOf([word])) this.#wordsByTriple.getOrInsert(triple, []).push(word);
    this.#interchanges = interchangesIn(this.#byCode.values());
  }

  rarityOf(word: string): number {
    return Math.log(1 + this.#names.length / (3 + (this.#byWord.get(word)?.length ?? 0)));
  }

  weightOf(words: string[]): number {
    return words.reduce((sum, word) => sum + this.rarityOf(word), 0);
  }

  namesOf(code: string): IndexedName[] {
    return (this.#byCode.get(code) ?? []).filter(({ name }) => this.#lexicon.shows(name));
  }

  /** The names' words that are like it, each with a likeness of up to 1. */
  similarWords(word: string): Map<string, number> {
    return this.#similarWords.get(word);
  }

  /** The concepts that have the closest names, the closest first. */
  closest(words: string[], limit: number): string[] {
    const shared = new Float32Array(this.#names.length);
    // A name gains only once from each word.
    const lastWord = new Uint8Array(this.#names.length);
    const met: number[] = [];
    for (const [place, word] of words.entries()) {
      for (const [other, likeness] of this.similarWords(word)) {
        const weight = likeness * Math.min(this.rarityOf(word), this.rarityOf(other));
        for (const at of this.#byWord.get(other)!) {
          if (lastWord[at] === place + 1) continue;
          if (lastWord[at] === 0) met.push(at);
          lastWord[at] = place + 1;
          shared[at] += weight;
        }
      }
    }
    const weight = this.weightOf(words);
    const best = new Map<string, number>();
    for (const at of met) {
      const { name, weight: own } = this.#names[at];
      const closeness = (2 * shared[at]) / (weight + own);
      if (closeness > (best.get(name.code) ?? LEAST_CLOSENESS) && this.#lexicon.shows(name))
        best.set(name.code, closeness);
    }
    return [...best]
      .sort((a, b) => b[1] - a[1])
      .slice(0, limit)
      .map(([code]) => code);
  }

  /** The most alike first. */
  #findSimilarWords(word: string): Map<string, number> {
    const found: [string, number][] = [[word, 1]];
    if (word.length > 3) {
      const triples = triplesOf([word]);
      const counts = new Map<string, number>();
      for (const triple of triples)
        for (const other of this.#wordsByTriple.get(triple) ?? [])
          counts.set(other, (counts.get(other) ?? 0) + 1);
      for (const [other, count] of counts) {
        const likeness = (2 * count) / (word.length + other.length);
        // A shared ending says little: "dilation" is not like "fibrillation".
        if (likeness >= LIKENESS.anyBeginning || other.startsWith(word.slice(0, 2)))
          found.push([other, likeness]);
      }
      for (const { stem } of this.#lexicon.variantsOf(word)) found.push([stem, LIKENESS.variant]);
      for (const other of this.#interchanges.get(word) ?? []) found.push([other, LIKENESS.interchanged]);
    }
    const alike = found.filter(
      ([other, likeness]) =>
        likeness >= LIKENESS.least && this.#byWord.has(other) && !areConfusable(word, other),
    );
    const similar = new Map<string, number>();
    for (const [other, likeness] of alike.sort((a, b) => b[1] - a[1])) similar.getOrInsert(other, likeness);
    return similar;
  }
}
