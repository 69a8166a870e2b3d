import { availableParallelism } from 'node:os';
import { methodFacts, type StaticSettings } from '../../../contract/learning/embedding-kinds.ts';
import type { EmbeddingKind, SavedEmbedding } from '../embedding.ts';
import { coverageOf } from './coverage.ts';
import { word2vecText } from './files/write.ts';
import type { StaticMethod } from './train.ts';
import { wordColumns } from './word-lookup.ts';
import { WordVectors } from './word-vectors.ts';

export function savedVectors(vectors: WordVectors): SavedEmbedding {
  return { kind: 'static', width: vectors.width, words: vectors.words.length, bundle: vectors.toBundle() };
}

export const staticKind: EmbeddingKind = {
  async open(bundle) {
    const vectors = WordVectors.fromBundle(bundle);
    return {
      reader: async () => (await import('./reader.ts')).staticReader(vectors),
      // There is one layer, in which a word with no vector is all zeros.
      show: async (tokens) => [
        tokens.map((token) => [...(vectors.exactVector(token) ?? new Float32Array(vectors.width))]),
      ],
      exportFiles: async () => ({
        text: word2vecText(vectors),
        warning:
          vectors.ngrams && 'A word2vec file holds no n-grams, so it has no vectors for unknown words.',
      }),
      vocabulary: {
        neighbours: (word, count) => ({
          known: vectors.rowOf(word) >= 0,
          neighbours: vectors.neighbours(word, count),
        }),
        coverage: (corpus) => coverageOf(vectors, corpus),
      },
    };
  },

  async toOnnx(bundle, use, weights) {
    const columns = wordColumns(WordVectors.fromBundle(bundle), use, weights);
    return { width: columns.width, columns: async () => columns };
  },

  recognises: () => true,
  importFiles: async (path, options) =>
    savedVectors(await (await import('./files/read.ts')).readVectorFile(path, options)),

  plan(method: StaticMethod, preset, given) {
    const settings = { ...methodFacts[method].presets[preset], ...given } as StaticSettings;
    return {
      settings,
      width: settings.width,
      async train(corpus, { compute: { threads = availableParallelism() }, ...run }) {
        const { trainStatic } = await import('./train.ts');
        const { vectors, ...outcome } = await trainStatic(method, corpus, settings, { ...run, threads });
        return { ...outcome, saved: savedVectors(vectors), device: 'wasm' };
      },
      estimate: async (sample, tokens, { threads = availableParallelism() }) =>
        (await import('./train.ts')).estimateStatic(method, sample, tokens, settings, { threads }),
    };
  },
};
