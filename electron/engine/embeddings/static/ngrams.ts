// fastText's character n-grams, which give a vector to a word that training never saw.
import { countLeading } from '../../common/binary-search.ts';

export interface NgramScheme {
  /** In code points, counting the marks `<` and `>` around the word. */
  shortest: number;
  longest: number;
  buckets: number;
}

export interface NgramTable extends NgramScheme {
  /** The buckets that have a row, ascending. Any other counts as a row of zeros. */
  stored: Int32Array;
  vectors: Float32Array;
}

const FNV_OFFSET = 2166136261;
const FNV_PRIME = 16777619;
const LINE_END_WORD = '</s>';

/** The bucket of each n-gram, repeats included. */
export function ngramBuckets(word: string, scheme: NgramScheme): number[] {
  if (word === LINE_END_WORD) return [];
  const wrapped = Buffer.from(`<${word}>`);
  // fastText hashes signed bytes, so its FNV-1a differs from the standard one outside ASCII.
  const bytes = new Int8Array(wrapped.buffer, wrapped.byteOffset, wrapped.length);
  const continuesCharacter = (at: number): boolean => (bytes[at] & 0xc0) === 0x80;
  const buckets: number[] = [];
  for (let start = 0; start < bytes.length; start++) {
    if (continuesCharacter(start)) continue;
    let hash = FNV_OFFSET;
    for (let end = start, length = 1; end < bytes.length && length <= scheme.longest; length++) {
      do hash = Math.imul(hash ^ bytes[end++], FNV_PRIME);
      while (end < bytes.length && continuesCharacter(end));
      const bareMark = length === 1 && (start === 0 || end === bytes.length);
      if (length >= scheme.shortest && !bareMark) buckets.push((hash >>> 0) % scheme.buckets);
    }
  }
  return buckets;
}

/** A bucket's position in the ascending list `stored`, or -1. */
export function rowOfBucket(stored: Int32Array, bucket: number): number {
  const row = countLeading(stored, (other) => other < bucket);
  return stored[row] === bucket ? row : -1;
}

/** Adds the rows of a word's n-grams to `sum`, and returns how many n-grams the word has. */
export function addNgrams(sum: Float32Array, word: string, table: NgramTable): number {
  const { stored, vectors } = table;
  const buckets = ngramBuckets(word, table);
  for (const bucket of buckets) {
    const row = stored.length === table.buckets ? bucket : rowOfBucket(stored, bucket);
    if (row < 0) continue;
    for (let column = 0, at = row * sum.length; column < sum.length; column++) sum[column] += vectors[at++];
  }
  return buckets.length;
}

/** Turns a known word's own row into its vector: the mean of that row and its n-grams' rows. */
export function composeInPlace(row: Float32Array, word: string, table: NgramTable): void {
  const parts = 1 + addNgrams(row, word, table);
  for (let column = 0; column < row.length; column++) row[column] /= parts;
}
