import type { Bundle } from '../../common/bundle.ts';
import type { Embedding } from '../embedding.ts';
import { coverageOf } from './coverage.ts';
import { word2vecText } from './files/write.ts';
import { WordVectors } from './word-vectors.ts';

export function openVectors(bundle: Bundle): Embedding {
  const vectors = WordVectors.fromBundle(bundle);
  return {
    reader: async () => (await import('./reader.ts')).staticReader(vectors),
    // There is one layer, in which a word with no vector is all zeros.
    show: async (tokens) => [
      tokens.map((token) => [...(vectors.exactVector(token) ?? new Float32Array(vectors.width))]),
    ],
    exportFiles: async () => ({
      text: word2vecText(vectors),
      warning: vectors.ngrams && 'A word2vec file holds no n-grams, so it has no vectors for unknown words.',
    }),
    vocabulary: {
      neighbours: (word, count) => ({
        known: vectors.rowOf(word) >= 0,
        neighbours: vectors.neighbours(word, count),
      }),
      coverage: (corpus) => coverageOf(vectors, corpus),
    },
  };
}
