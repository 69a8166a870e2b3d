import { concatenated, rowIn } from '../../common/floats.ts';
import { openSession, tensor } from '../../onnx/runtime.ts';
import type { WordModel } from '../architecture.ts';
import { BATCH_SLOTS } from '../tagging.ts';
import type { TokenTable } from './messages.ts';

const KEPT_BYTES = 32 * 2 ** 20;

/** Keeps what the word model has made of recent words. */
export interface WordCache {
  table: TokenTable;
  /** One batch of rows of `features`, as words of `table`. They hold until the next call. */
  place(features: TokenTable, sentences: number[][]): Promise<number[][]>;
  close(): Promise<void>;
}

export async function openWordCache(
  { model, rowsEach, width }: WordModel,
  threads: number,
): Promise<WordCache> {
  const session = await openSession(model, threads);
  const wordLength = rowsEach * width;
  const capacity = Math.max(
    BATCH_SLOTS,
    Math.floor(KEPT_BYTES / Float32Array.BYTES_PER_ELEMENT / wordLength),
  );
  const table = { values: new Float32Array(capacity * wordLength), width };
  /** From a row of `lastFeatures` to a word of `table`. */
  const places = new Map<number, number>();
  let lastFeatures: TokenTable | undefined;

  async function place(features: TokenTable, sentences: number[][]): Promise<number[][]> {
    const tokens = sentences.reduce((sum, { length }) => sum + length, 0);
    if (features !== lastFeatures || places.size + tokens > capacity) places.clear();
    lastFeatures = features;
    const kept = places.size;
    const missing: Float32Array[] = [];
    const add = (row: number): number => kept + missing.push(rowIn(features.values, row, features.width)) - 1;
    const placed = sentences.map((sentence) => sentence.map((row) => places.getOrInsertComputed(row, add)));
    if (missing.length === 0) return placed;
    const { rows } = await session.run({
      table: tensor(concatenated(missing), [missing.length, features.width]),
    });
    table.values.set(rows.data as Float32Array, kept * wordLength);
    return placed;
  }
  return { table, place, close: () => session.release() };
}
