// Shapes and training settings. `small` and `original` are the published ones.
import { UserError } from '../../../contract/errors.ts';
import type { PresetOf } from '../../../contract/learning/embedding-kinds.ts';
import { parameterCount, parseOptions, type ElmoOptions } from './options.ts';

export type ElmoPreset = PresetOf<'elmo'>;

export interface Recipe {
  epochs: number;
  /** A larger corpus is sampled down to this, unless the user asks for whole epochs. */
  mostTokens?: number;
  /** A batch is this many streams of sentences, read for `steps` tokens in each direction. */
  rows: number;
  steps: number;
  vocabulary: number;
  /** Words drawn to compete with the targets. A vocabulary up to four times this competes whole. */
  samples: number;
  dropout: number;
  /** Adam's rate rises at the start and falls at the end; Adagrad's is constant. */
  optimiser: 'adam' | 'adagrad';
  rate: number;
  /** The output layer always follows Adagrad, whose sums start at `outputSquare`. */
  outputRate: number;
  outputSquare: number;
}

const publishedFilters = [32, 32, 64, 128, 256, 512, 1024];
const shapes = {
  compact: { width: 256, cells: 128, filters: [16, 32, 64, 80, 64], highways: 1, clip: null },
  small: { width: 256, cells: 1024, filters: publishedFilters, highways: 1, clip: 3 },
  original: { width: 1024, cells: 4096, filters: publishedFilters, highways: 2, clip: 3 },
};

const published: Recipe = {
  epochs: 10,
  rows: 128,
  steps: 20,
  vocabulary: 100_000,
  samples: 8192,
  dropout: 0.1,
  optimiser: 'adagrad',
  rate: 0.2,
  outputRate: 0.2,
  outputSquare: 1,
};

const compact: Recipe = {
  epochs: 1,
  rows: 128,
  steps: 12,
  vocabulary: 30_000,
  samples: 384,
  dropout: 0,
  optimiser: 'adam',
  rate: 0.003,
  outputRate: 0.1,
  outputSquare: 0.001,
};

export const pretrainingRecipes: Record<ElmoPreset, Recipe> = {
  // The bound keeps a default run well within an hour on two cores, whatever the corpus's size.
  compact: { ...compact, mostTokens: 6e6 },
  small: published,
  original: published,
};

/** Weights, between the compact and small shapes, and between the small and original ones. */
const COMPACT_BELOW = 6e6;
const SMALL_BELOW = 40e6;

export function tuningRecipe(options: ElmoOptions): Recipe {
  const size = parameterCount(options);
  if (size < COMPACT_BELOW) return { ...compact, epochs: 3 };
  // The low rate stands in for Adagrad's sums, which the files lack and which would have grown large.
  return {
    ...published,
    epochs: size < SMALL_BELOW ? 10 : 5,
    rows: 32,
    vocabulary: 30_000,
    samples: 1024,
    rate: 0.02,
  };
}

/** Another width scales the cells with it, and a smaller one the filters too. */
export function presetOptions(preset: ElmoPreset, width: number = shapes[preset].width): ElmoOptions {
  if (!Number.isInteger(width / 2) || width < 2) {
    throw new UserError(
      'usage',
      `ELMo's width must be even, as each direction gives half of it. ${width} is not.`,
    );
  }
  const { cells, filters, highways, clip } = shapes[preset];
  const scale = width / shapes[preset].width;
  const options: ElmoOptions = {
    lstm: {
      dim: Math.ceil(cells * scale),
      projection_dim: width / 2,
      n_layers: 2,
      cell_clip: clip,
      proj_clip: clip,
      use_skip_connections: true,
    },
    char_cnn: {
      activation: 'relu',
      embedding: { dim: 16 },
      filters: filters.map((count, bank) => [bank + 1, Math.max(8, Math.ceil(count * Math.min(1, scale)))]),
      n_highway: highways,
      n_characters: 262,
      max_characters_per_token: 50,
    },
  };
  return parseOptions(options, `The ${preset} preset at width ${width}`);
}
