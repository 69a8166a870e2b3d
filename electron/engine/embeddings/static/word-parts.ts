// Which input rows are averaged into each word: its own and, for fastText, those of its n-grams.
import type { Monitor } from '../../common/monitor.ts';
import { ngramBuckets, type NgramScheme } from './ngrams.ts';

const WORDS_BETWEEN_REPORTS = 4096;

export interface WordParts {
  /** Word w's rows are `rows[starts[w]]` up to `rows[starts[w + 1]]`. */
  starts: Uint32Array;
  rows: Uint32Array;
  /** How far a word's mean moves when 1 is added for each of its parts: above 1 if a part repeats. */
  gains: Float32Array;
  mostInAWord: number;
  /** The buckets in use, ascending. Their rows follow the words' own. */
  stored: Int32Array;
}

function gainOf(buckets: number[]): number {
  const repeats = new Map<number, number>();
  for (const bucket of buckets) repeats.set(bucket, (repeats.get(bucket) ?? 0) + 1);
  return repeats.values().reduce((sum, times) => sum + times * times, 1) / (1 + buckets.length);
}

export async function wordParts(
  words: readonly string[],
  scheme: NgramScheme | null,
  monitor: Monitor,
): Promise<WordParts> {
  const starts = new Uint32Array(words.length + 1);
  const gains = new Float32Array(words.length);
  const rowOfBucket = new Uint32Array(scheme?.buckets ?? 0);
  const bucketsOfWord: Int32Array[] = [];
  let mostInAWord = 1;
  for (const [row, word] of words.entries()) {
    if (row % WORDS_BETWEEN_REPORTS === 0) await monitor.progress('Preparing', row, words.length);
    const buckets = scheme ? ngramBuckets(word, scheme) : [];
    for (const bucket of buckets) rowOfBucket[bucket] = 1;
    bucketsOfWord.push(new Int32Array(buckets));
    starts[row + 1] = starts[row] + 1 + buckets.length;
    gains[row] = gainOf(buckets);
    mostInAWord = Math.max(mostInAWord, 1 + buckets.length);
  }

  const stored: number[] = [];
  for (let bucket = 0; bucket < rowOfBucket.length; bucket++) {
    if (rowOfBucket[bucket] > 0) rowOfBucket[bucket] = words.length + stored.push(bucket) - 1;
  }
  const rows = new Uint32Array(starts[words.length]);
  bucketsOfWord.forEach((buckets, row) => {
    rows[starts[row]] = row;
    buckets.forEach((bucket, at) => (rows[starts[row] + 1 + at] = rowOfBucket[bucket]));
  });
  return { starts, rows, gains, mostInAWord, stored: new Int32Array(stored) };
}
