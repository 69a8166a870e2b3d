import { UserError } from '../../../contract/errors.ts';
import type { Random } from '../../common/random.ts';
import { SENTENCE_END } from './encoded-corpus.ts';

/** Fills three quarters of a table of 2 GiB. */
const MAX_PAIRS = 100_000_000;
const MAX_LOAD = 0.75;
const FIRST_SLOTS = 2 ** 12;

/**
 * GloVe's symmetric matrix, as a hash table with one slot for each unordered pair of words.
 * A slot is 16 bytes: the lower word, the higher word, and a float64 count that is 0 while it is free.
 */
export class Cooccurrences {
  #words = new Int32Array(FIRST_SLOTS * 4);
  #counts = new Float64Array(this.#words.buffer);
  #pairs = 0;
  readonly #maxPairs: number;

  constructor(maxPairs = MAX_PAIRS) {
    this.#maxPairs = maxPairs;
  }

  addBatch(batch: Int32Array, window: number): void {
    for (let at = 0, sentenceStart = 0; at < batch.length; at++) {
      const word = batch[at];
      if (word === SENTENCE_END) sentenceStart = at + 1;
      for (let before = Math.max(sentenceStart, at - window); before < at; before++) {
        const other = batch[before];
        // A word beside itself adds to the same cell from both sides.
        this.#add(Math.min(word, other), Math.max(word, other), (word === other ? 2 : 1) / (at - before));
      }
    }
  }

  /** A handle for each non-zero cell, for `readCells`. */
  shuffledCells(random: Random): Int32Array {
    const cells = new Int32Array(this.#pairs * 2);
    let length = 0;
    function insert(cell: number): void {
      const place = random.below(length + 1);
      cells[length++] = cells[place];
      cells[place] = cell;
    }
    for (let slot = 0; slot < this.#slots; slot++) {
      if (this.#counts[slot * 2 + 1] === 0) continue;
      insert(slot * 2);
      if (this.#words[slot * 4] !== this.#words[slot * 4 + 1]) insert(slot * 2 + 1);
    }
    return cells.subarray(0, length);
  }

  /** Three numbers for each cell: its word, its context and the bits of its float32 count. */
  readCells(cells: Int32Array): Int32Array {
    const batch = new Int32Array(cells.length * 3);
    const floats = new Float32Array(batch.buffer);
    for (let at = 0; at < cells.length; at++) {
      const slot = cells[at] >> 1;
      const mirrored = cells[at] & 1;
      batch[at * 3] = this.#words[slot * 4 + mirrored];
      batch[at * 3 + 1] = this.#words[slot * 4 + 1 - mirrored];
      floats[at * 3 + 2] = this.#counts[slot * 2 + 1];
    }
    return batch;
  }

  get #slots(): number {
    return this.#words.length >>> 2;
  }

  #add(low: number, high: number, amount: number): void {
    const words = this.#words;
    const counts = this.#counts;
    const mask = this.#slots - 1;
    let hash = Math.imul(low, 0x9e3779b1) ^ high;
    hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
    let slot = (hash ^ (hash >>> 13)) & mask;
    for (; counts[slot * 2 + 1] !== 0; slot = (slot + 1) & mask) {
      if (words[slot * 4] !== low || words[slot * 4 + 1] !== high) continue;
      counts[slot * 2 + 1] += amount;
      return;
    }
    words[slot * 4] = low;
    words[slot * 4 + 1] = high;
    counts[slot * 2 + 1] = amount;
    if (++this.#pairs > this.#maxPairs) {
      throw new UserError(
        'bad-input',
        `GloVe can hold ${this.#maxPairs.toLocaleString('en')} different pairs of words, and this corpus ` +
          'has more. Raise the minimum count, narrow the window, or use word2vec or fastText.',
      );
    }
    if (this.#pairs > mask * MAX_LOAD) this.#grow();
  }

  #grow(): void {
    const words = this.#words;
    const counts = this.#counts;
    this.#words = new Int32Array(words.length * 2);
    this.#counts = new Float64Array(this.#words.buffer);
    this.#pairs = 0;
    for (let slot = 0; slot * 4 < words.length; slot++) {
      if (counts[slot * 2 + 1] !== 0) this.#add(words[slot * 4], words[slot * 4 + 1], counts[slot * 2 + 1]);
    }
  }
}
