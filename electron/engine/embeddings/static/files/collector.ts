// Gathers a file's words and rows into one table, allocated once.
import { totalmem } from 'node:os';
import type { Monitor } from '../../../common/monitor.ts';
import { MAX_WIDTH, MAX_WORDS, type WordVectorParts } from '../word-vectors.ts';
import type { ByteReader } from './byte-reader.ts';

export interface ReadOptions {
  /** Keep only the first words, which every tool writes most frequent first. */
  maxWords?: number;
  monitor: Monitor;
}

export const figure = (number: number): string => number.toLocaleString('en');
const gigabytes = (bytes: number): string => `${(bytes / 2 ** 30).toFixed(1)} GB`;

/** Refuses a table that cannot be held. `extraRows` are those of n-grams. */
export function checkTableSize(reader: ByteReader, words: number, width: number, extraRows = 0): void {
  if (words < 1) throw reader.fault('holds no word vectors');
  if (width < 1 || width > MAX_WIDTH) {
    throw reader.fault(`has vectors of width ${figure(width)}; the width must be 1 to ${figure(MAX_WIDTH)}`);
  }
  const advice = 'Keep only the most frequent words';
  if (words > MAX_WORDS) throw reader.fault(`has over ${figure(MAX_WORDS)} words, the limit. ${advice}`);
  const needed = (words + extraRows) * width * Float32Array.BYTES_PER_ELEMENT;
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  if (needed > memory) {
    throw reader.fault(`needs ${gigabytes(needed)} of memory, and there is ${gigabytes(memory)}. ${advice}`);
  }
}

export function allocateRows(reader: ByteReader, rows: number, width: number): Float32Array {
  try {
    return new Float32Array(rows * width);
  } catch {
    throw reader.fault('needs more memory than is free. Keep only the most frequent words');
  }
}

export class Collector {
  readonly #reader: ByteReader;
  readonly #width: number;
  readonly #capacity: number;
  readonly #vectors: Float32Array;
  readonly #words = new Set<string>();
  readonly #repeated = { count: 0, first: '' };
  readonly #garbled = { count: 0, first: '' };

  constructor(reader: ByteReader, capacity: number, width: number) {
    checkTableSize(reader, capacity, width);
    this.#reader = reader;
    this.#width = width;
    this.#capacity = capacity;
    this.#vectors = allocateRows(reader, capacity, width);
  }

  get isFull(): boolean {
    return this.#words.size === this.#capacity;
  }

  /** Where the next word's numbers go, before `keep`. */
  nextRow(): Float32Array {
    return this.#vectors.subarray(this.#words.size * this.#width, (this.#words.size + 1) * this.#width);
  }

  /** Gives the next row to `word`, unless the word has one. Its place is, for example, line 7. */
  keep(word: string, unit: 'line' | 'word', position: number): void {
    const note = (tally: { count: number; first: string }): void => {
      if (tally.count++ === 0) tally.first = `${unit} ${figure(position)}`;
    };
    if (word.includes('\ufffd')) note(this.#garbled);
    if (this.#words.has(word)) note(this.#repeated);
    this.#words.add(word);
  }

  finish(monitor: Monitor): WordVectorParts {
    const warn = ({ count, first }: { count: number; first: string }, kind: string, effect: string): void => {
      const found = count === 1 ? `1 ${kind} word, at` : `${figure(count)} ${kind} words, the first at`;
      if (count > 0) monitor.warn(`${this.#reader.name} has ${found} ${first}. ${effect}.`);
    };
    warn(this.#repeated, 'repeated', "Each word's first vector was kept");
    warn(this.#garbled, 'garbled', 'A word that is not valid UTF-8 will match nothing in a note');
    const vectors = this.#vectors.subarray(0, this.#words.size * this.#width);
    return { words: [...this.#words], width: this.#width, vectors, normalisation: 'none' };
  }
}
