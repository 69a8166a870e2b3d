import { z } from 'zod';

export const deviceChoices = ['auto', 'cpu', 'gpu', 'wasm'] as const;
export type DeviceChoice = (typeof deviceChoices)[number];
export type Device = 'cpu' | 'wasm';

const count = (most: number): z.ZodNumber => z.number().int().min(1).max(most);
const seed = z
  .number()
  .int()
  .min(0)
  .max(2 ** 32 - 1);

export const recipes = ['auto', 'stacked-crf'] as const;
export type Recipe = (typeof recipes)[number];

export const taggerSettings = z.object({
  /** Stacked BiLSTM layers. */
  depth: count(8),
  /** Per direction. */
  units: count(1024),
  /** Between BiLSTM layers. */
  dropout: z.number().min(0).max(0.9),
  /** On word vectors and on the encoder's output. Paper 1 has none, but a small corpus overfits without it. */
  outerDropout: z.number().min(0).max(0.9),
  batchSize: count(512),
  learningRate: z.number().positive().max(1),
  /** The most that may run. */
  epochs: count(10_000),
  /** Epochs without a gain in validation F1 before training stops. Null: 3 or 800 updates, whichever is longer. */
  patience: count(10_000).nullable(),
  /** Whether frequent words' vectors are trained with the tagger. */
  tuneVectors: z.boolean(),
  /** Whether a running average of the weights is validated and kept. Training itself is the same either way. */
  averageWeights: z.boolean(),
  seed,
});
export type TaggerSettings = z.infer<typeof taggerSettings>;

export const recipeSettings: Record<Recipe, TaggerSettings> = {
  auto: {
    depth: 1,
    units: 200,
    dropout: 0.5,
    outerDropout: 0.5,
    batchSize: 16,
    learningRate: 0.002,
    epochs: 60,
    patience: null,
    tuneVectors: false,
    averageWeights: true,
    seed: 0,
  },
  'stacked-crf': {
    depth: 3,
    units: 256,
    dropout: 0.5,
    outerDropout: 0.5,
    batchSize: 32,
    learningRate: 0.001,
    epochs: 100,
    patience: null,
    tuneVectors: true,
    averageWeights: true,
    seed: 0,
  },
};

export const staticMethods = ['word2vec', 'glove', 'fasttext'] as const;
export type StaticMethod = (typeof staticMethods)[number];
export const embeddingMethods = [...staticMethods, 'elmo'] as const;
export type EmbeddingMethod = (typeof embeddingMethods)[number];

export const staticSettings = z.object({
  width: count(1024),
  epochs: count(1000),
  window: count(50),
  minCount: count(1_000_000),
  /** GloVe has none, and ignores it. */
  architecture: z.enum(['cbow', 'skip-gram']),
  learningRate: z.number().positive().max(1),
  seed,
});
export type StaticSettings = z.infer<typeof staticSettings>;

const paper1 = { width: 256, epochs: 10, window: 5, minCount: 5, learningRate: 0.05, seed: 0 };
const paper2 = { ...paper1, epochs: 5, architecture: 'skip-gram' } as const;

/** The first preset of each method is its default. */
export const staticPresets: Record<StaticMethod, Record<string, StaticSettings>> = {
  word2vec: {
    'paper-1': { ...paper1, architecture: 'cbow' },
    'skip-gram': { ...paper1, architecture: 'skip-gram', learningRate: 0.025 },
  },
  glove: { 'paper-1': { ...paper1, architecture: 'cbow', window: 15 } },
  fasttext: {
    'paper-1': { ...paper1, architecture: 'skip-gram', learningRate: 0.025 },
    'paper-2-50': { ...paper2, width: 50 },
    'paper-2-200': { ...paper2, width: 200 },
  },
};

export const elmoPresets = ['compact', 'small', 'original'] as const;
export type ElmoPreset = (typeof elmoPresets)[number];

/** Percentages. */
export interface Score {
  precision: number;
  recall: number;
  f1: number;
  gold: number;
  predicted: number;
}

export interface Scores extends Score {
  labels: Record<string, Score>;
}

/** Exact-span scores, with those for any overlap beside them. */
export interface Evaluation extends Scores {
  overlap: Scores;
  documents: number;
}

/** One point of a learning curve. `epoch` may be fractional. */
export interface CurvePoint {
  epoch: number;
  loss?: number;
  /** On validation data, in percent. */
  f1?: number;
  /** On held-out text. */
  perplexity?: number;
}

/** A model's F1 in each precision, and the one that extraction on the CPU therefore uses. */
export const quantisation = z.object({
  precision: z.enum(['int8', 'float32']),
  float32F1: z.number(),
  int8F1: z.number(),
});
export type Quantisation = z.infer<typeof quantisation>;
export type Precision = Quantisation['precision'];

export interface ModelSummary {
  name: string;
  builtIn: boolean;
  createdAt: string;
  recipe: Recipe;
  settings: TaggerSettings;
  labels: string[];
  /** `a`, `concat(a,b)` or `mix(elmo,b)`. */
  embedding: string;
  /** Learned share of each ELMo layer and, in a mixture, of the word vectors. */
  mixture: { part: string; weight: number }[];
  corpus: string;
  trainingDocuments: number;
  bestEpoch: number;
  validationF1: number | null;
  curve: CurvePoint[];
  /** A built-in model's data, credits and limits. */
  card: string | null;
  /** Missing where it could not be checked; the model then runs in int8. */
  quantisation?: Quantisation | null;
}

export interface EmbeddingSummary {
  name: string;
  builtIn: boolean;
  createdAt: string;
  kind: 'static' | 'elmo';
  method: EmbeddingMethod | 'imported';
  width: number;
  /** Null for ELMo, which spells every word out. */
  words: number | null;
  /** Where it came from, in plain words. */
  origin: string;
  curve: CurvePoint[];
}

export interface Coverage {
  tokens: number;
  unknownTokens: number;
  types: number;
  unknownTypes: number;
  /** True when unknown words still get a vector, from their spelling. */
  spellsUnknownWords: boolean;
  frequentUnknown: { word: string; count: number }[];
}
