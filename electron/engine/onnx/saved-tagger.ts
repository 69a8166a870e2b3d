// A saved model's arrays, checked against its settings. Nothing here needs TensorFlow.
import { UserError } from '../../contract/errors.ts';
import { floatsOf, nestedArrays, type Bundle } from '../common/bundle.ts';
import { DIRECTIONS } from '../embeddings/elmo/options.ts';
import { savedElmoOf, type SavedElmo } from '../embeddings/elmo/saved.ts';
import { WordVectors } from '../embeddings/static/word-vectors.ts';
import { savedModelOf, type SavedModel } from '../taggers/saved-model.ts';

export type SavedPart = { name: string; width: number } & (
  { kind: 'static'; vectors: WordVectors; tunedWords: string[] } | { kind: 'elmo'; elmo: SavedElmo }
);

export interface SavedTagger extends Pick<SavedModel, 'summary' | 'join'> {
  parts: SavedPart[];
  weights(name: string, length: number): Float32Array;
}

export function savedTaggerOf(bundle: Bundle, source: string): SavedTagger {
  const { summary, join, parts } = savedModelOf(bundle, source);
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
    weights(name, length) {
      const values = floatsOf(bundle.arrays, `weights/${name}`);
      if (values.length === length) return values;
      throw new UserError('damaged', `${source} is damaged: "${name}" has the wrong size.`);
    },
  };
}
