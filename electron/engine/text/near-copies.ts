// Finds which of a set of notes another text repeats, whatever its letter case, punctuation, numbers or layout.
import { fnv1a } from './fnv-hash.ts';

const SHINGLE_WORDS = 5;
/** A note counts as repeated when this share of its shingles (runs of words) occurs in the other text. */
const MIN_SHARE = 0.5;

function shinglesOf(text: string): Set<number> {
  const words =
    text
      .toLowerCase()
      .match(/\p{L}+/gu)
      ?.map(fnv1a) ?? [];
  const shingles = new Set<number>();
  for (let first = 0; first + SHINGLE_WORDS <= words.length; first++) {
    let hash = 0;
    for (let at = first; at < first + SHINGLE_WORDS; at++)
      hash = (Math.imul(hash, 0x9e3779b1) + words[at]) | 0;
    shingles.add(hash);
  }
  return shingles;
}

export class NearCopies {
  readonly #notesByShingle = new Map<number, number[]>();
  readonly #sizes: number[] = [];

  constructor(notes: Iterable<string>) {
    for (const note of notes) {
      const shingles = shinglesOf(note);
      for (const shingle of shingles)
        this.#notesByShingle.getOrInsertComputed(shingle, () => []).push(this.#sizes.length);
      this.#sizes.push(shingles.size);
    }
  }

  /** The indexes of the notes that `text` repeats. */
  repeatedIn(text: string): number[] {
    const shared = new Map<number, number>();
    for (const shingle of shinglesOf(text))
      for (const note of this.#notesByShingle.get(shingle) ?? [])
        shared.set(note, (shared.get(note) ?? 0) + 1);
    return [...shared]
      .filter(([note, shingles]) => shingles >= MIN_SHARE * this.#sizes[note])
      .map(([note]) => note);
  }
}
