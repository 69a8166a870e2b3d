import type { Plan, TokenTable } from './plan.ts';
import { openSession, tensor, type Session } from './runtime.ts';

const KEPT_BYTES = 32 * 2 ** 20;
const DIRECTIONS = 2;

/** Without ELMo, a word's share of the first layer's gates is the same wherever it stands. This keeps it. */
export class WordGates {
  /** A row for each direction of each word that is kept. */
  readonly table: TokenTable;
  readonly #session: Session;
  readonly #capacity: number;
  /** From a row of `#features` to a word of `table`. */
  readonly #places = new Map<number, number>();
  #features: TokenTable | undefined;

  private constructor(session: Session, width: number, batchSlots: number) {
    const wordBytes = DIRECTIONS * width * Float32Array.BYTES_PER_ELEMENT;
    this.#session = session;
    this.#capacity = Math.max(batchSlots, Math.floor(KEPT_BYTES / wordBytes));
    this.table = { values: new Float32Array(this.#capacity * DIRECTIONS * width), width };
  }

  static async open(
    { model, width }: NonNullable<Plan['words']>,
    batchSlots: number,
    threads: number,
  ): Promise<WordGates> {
    return new WordGates(await openSession(model, threads), width, batchSlots);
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
      this.table.values.set(await this.#gatesOf(features, missing), kept * DIRECTIONS * this.table.width);
    return placed;
  }

  close(): Promise<void> {
    return this.#session.release();
  }

  async #gatesOf({ values, width }: TokenTable, rows: number[]): Promise<Float32Array> {
    const chosen = new Float32Array(rows.length * width);
    rows.forEach((row, index) => chosen.set(values.subarray(row * width, (row + 1) * width), index * width));
    const { gates } = await this.#session.run({ table: tensor(chosen, [rows.length, width]) });
    return gates.data as Float32Array;
  }
}
