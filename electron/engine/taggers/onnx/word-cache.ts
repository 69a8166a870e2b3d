import type { WordModel } from '../architecture.ts';
import type { TokenTable } from './messages.ts';
import { openSession, tensor, type Session } from '../../onnx/runtime.ts';

const KEPT_BYTES = 32 * 2 ** 20;

/** Keeps what the word model has made of recent words. */
export class WordCache {
  /** The rows of each word that is kept. */
  readonly table: TokenTable;
  readonly #session: Session;
  readonly #wordLength: number;
  readonly #capacity: number;
  /** From a row of `#features` to a word of `table`. */
  readonly #places = new Map<number, number>();
  #features: TokenTable | undefined;

  private constructor(session: Session, { rowsEach, width }: WordModel, batchSlots: number) {
    this.#session = session;
    this.#wordLength = rowsEach * width;
    const fitting = Math.floor(KEPT_BYTES / Float32Array.BYTES_PER_ELEMENT / this.#wordLength);
    this.#capacity = Math.max(batchSlots, fitting);
    this.table = { values: new Float32Array(this.#capacity * this.#wordLength), width };
  }

  static async open(words: WordModel, batchSlots: number, threads: number): Promise<WordCache> {
    return new WordCache(await openSession(words.model, threads), words, batchSlots);
  }

  /** One batch of rows of `features`, as words of `table`. They hold until the next call. */
  async place(features: TokenTable, sentences: number[][]): Promise<number[][]> {
    const places = this.#places;
    const tokens = sentences.reduce((sum, { length }) => sum + length, 0);
    if (features !== this.#features || places.size + tokens > this.#capacity) places.clear();
    this.#features = features;
    const kept = places.size;
    const missing: number[] = [];
    const add = (row: number): number => kept + missing.push(row) - 1;
    const placed = sentences.map((sentence) => sentence.map((row) => places.getOrInsertComputed(row, add)));
    if (missing.length > 0)
      this.table.values.set(await this.#run(features, missing), kept * this.#wordLength);
    return placed;
  }

  close(): Promise<void> {
    return this.#session.release();
  }

  async #run({ values, width }: TokenTable, rows: number[]): Promise<Float32Array> {
    const chosen = new Float32Array(rows.length * width);
    rows.forEach((row, index) => chosen.set(values.subarray(row * width, (row + 1) * width), index * width));
    const outputs = await this.#session.run({ table: tensor(chosen, [rows.length, width]) });
    return outputs.rows.data as Float32Array;
  }
}
