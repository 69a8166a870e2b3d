// Makes word vectors and weights small enough to ship.
import { nestedArrays, type Bundle } from '../../electron/engine/common/bundle.ts';
import { ngramBuckets, rowOfBucket } from '../../electron/engine/embeddings/static/ngrams.ts';
import { WordVectors } from '../../electron/engine/embeddings/static/word-vectors.ts';

const NGRAMS_KEPT = 60_000;

/** In 8 bits, with only the n-grams that the most words share: those are the ones that a new word is likely to have. */
export function compactVectors(bundle: Bundle): Bundle {
  const { words, width, vectors, normalisation, ngrams } = WordVectors.fromBundle(bundle);
  if (!ngrams) throw new Error('The built-in vectors must be fastText vectors.');
  const uses = new Map<number, number>();
  for (const bucket of words.flatMap((word) => ngramBuckets(word, ngrams)))
    uses.set(bucket, (uses.get(bucket) ?? 0) + 1);
  const ranked = [...uses].sort((a, b) => b[1] - a[1]).map(([bucket]) => bucket);
  const stored = Int32Array.from(ranked.slice(0, NGRAMS_KEPT)).sort();
  const rows = new Float32Array(stored.length * width);
  stored.forEach((bucket, place) => {
    const row = rowOfBucket(ngrams.stored, bucket);
    rows.set(ngrams.vectors.subarray(row * width, (row + 1) * width), place * width);
  });
  return new WordVectors({
    words,
    width,
    vectors,
    normalisation,
    ngrams: { ...ngrams, stored, vectors: rows },
  }).toBundle('int8');
}

/** A model's own weights in 16 bits, without its word vectors. */
export function compactWeights({ arrays }: Bundle): Bundle['arrays'] {
  const weights = Object.entries(nestedArrays('weights', arrays));
  return Object.fromEntries(weights.map(([name, values]) => [`weights/${name}`, new Float16Array(values)]));
}

export function inSixteenBits({ meta, arrays }: Bundle): Bundle {
  return {
    meta,
    arrays: Object.fromEntries(
      Object.entries(arrays).map(([name, values]) => [name, new Float16Array(values)]),
    ),
  };
}
