// A saved model's arrays, checked against its settings. Nothing here needs TensorFlow.
import { nestedArrays, type Bundle } from '../common/bundle.ts';
import { DIRECTIONS } from '../embeddings/elmo/options.ts';
import { savedElmoOf, type SavedElmo } from '../embeddings/elmo/saved.ts';
import { WordVectors } from '../embeddings/static/word-vectors.ts';
import { outputLayerOf, type OutputLayer } from '../taggers/outputs.ts';
import {
  savedModelOf,
  segmenterOf,
  weightReader,
  type SavedModel,
  type WeightReader,
} from '../taggers/saved-model.ts';
import type { SegmenterEdition } from '../text/segment.ts';

export type SavedPart = { name: string; width: number } & (
  { kind: 'static'; vectors: WordVectors; tunedWords: string[] } | { kind: 'elmo'; elmo: SavedElmo }
);

export interface SavedTagger extends Pick<SavedModel, 'summary' | 'join'> {
  parts: SavedPart[];
  weights: WeightReader;
  output: OutputLayer;
  segmenter: SegmenterEdition;
}

export function savedTaggerOf(bundle: Bundle, source: string): SavedTagger {
  const [saved, weights] = [savedModelOf(bundle, source), weightReader(bundle, source)];
  const { summary, join, parts } = saved;
  return {
    summary,
    join,
    parts: parts.map(({ kind, meta, tunedWords }, index): SavedPart => {
      const [name, own] = [
        `input.${index}`,
        { meta, arrays: nestedArrays(`embedding.${index}`, bundle.arrays) },
      ];
      if (kind === 'elmo') {
        const elmo = savedElmoOf(own);
        return { name, width: DIRECTIONS * elmo.options.lstm.projection_dim, kind, elmo };
      }
      const vectors = WordVectors.fromBundle(own);
      return { name, width: vectors.width, kind, vectors, tunedWords };
    }),
    weights,
    output: outputLayerOf(saved, weights),
    segmenter: segmenterOf(saved),
  };
}
