import { z } from 'zod';
import type { EmbeddingMethod, KindName } from './embedding-kinds.ts';
import { count, seed } from './setting-ranges.ts';

export const deviceChoices = ['auto', 'cpu', 'gpu', 'wasm'] as const;
export type DeviceChoice = (typeof deviceChoices)[number];
export type Device = Exclude<DeviceChoice, 'auto'>;

export const recipes = ['auto', 'stacked-crf', 'char-cnn'] as const;
export type Recipe = (typeof recipes)[number];

const share = z.number().min(0).max(0.9);

// setting-names.ts says what each setting means.

/** Only the BiLSTM-CRF reads these. */
const bilstmSettings = z.object({
  depth: count(8),
  units: count(1024),
  characterFilters: z.number().int().min(0).max(256),
  characterSlots: count(100),
  batchNorm: z.boolean(),
  hardGates: z.boolean(),
  dropout: share,
  characterDropout: share,
  /** On an LSTM's input, for each gate apart and the same at every step. */
  gateDropout: share,
  recurrentDropout: share,
});

/** How any network reads its embeddings. */
const inputSettings = z.object({
  /** How weights start: as in the code of El Boukkouri et al., or of Hofer et al. */
  initialisation: z.enum(['uniform', 'glorot']),
  cleanUnknown: z.boolean(),
  composeUnknown: z.boolean(),
  tuneVectors: z.boolean(),
  /** On word vectors, spellings and the encoder's output. El Boukkouri et al. have none, but a small corpus overfits without it. */
  outerDropout: share,
  wordDropout: share,
});

const trainingSettings = z.object({
  mentionSwap: share,
  upperCasing: share,
  separators: share,
  selfTraining: z.number().min(0).max(10),
  matchLabels: z.boolean(),
  optimiser: z.enum(['adam', 'nadam', 'sgd']),
  learningRate: z.number().positive().max(1),
  /** The rate is divided by 1 + updates · rate / epochs. */
  timeDecay: z.boolean(),
  batchSize: count(512),
  equalLengths: z.boolean(),
  epochs: count(10_000),
  pretrainEpochs: count(10_000),
  /** Epochs without a gain in validation F1 before training stops. Null: 3 or 800 updates, whichever is longer. */
  patience: count(10_000).nullable(),
  /** Whether a running average of the weights is validated and kept. Training itself is the same either way. */
  averageWeights: z.boolean(),
  refit: z.boolean(),
  seed,
});

const decodingSettings = z.object({
  decoder: z.enum(['crf', 'softmax']),
  leastConfidence: share,
  consistency: z.boolean(),
});

/** What every architecture has. */
export const sharedSettings = inputSettings.extend(trainingSettings.shape).extend(decodingSettings.shape);

export type BilstmSettings = z.infer<typeof bilstmSettings>;
export type InputSettings = z.infer<typeof inputSettings>;
export type TrainingSettings = z.infer<typeof trainingSettings>;
export type SharedSettings = z.infer<typeof sharedSettings>;
export type TaggerSettings = SharedSettings & BilstmSettings;

/** A model that starts from another has that one's sizes, and its embedding. */
export const inheritedSettings = ['depth', 'units', 'characterFilters'] as const;

export const transferModes = ['all', 'bilstm', 'all-but-bilstm'] as const;
export type TransferMode = (typeof transferModes)[number];

/** As the value of `from`: random starting weights. */
export const NO_SOURCE = 'none';

/** For `sgd`, where no rate is given. */
export const SGD_RATE = 0.04;

const stackedCrf: TaggerSettings = {
  depth: 3,
  units: 256,
  characterFilters: 0,
  characterSlots: 16,
  batchNorm: false,
  hardGates: false,
  decoder: 'crf',
  initialisation: 'uniform',
  cleanUnknown: false,
  composeUnknown: true,
  tuneVectors: true,
  dropout: 0.5,
  outerDropout: 0.5,
  characterDropout: 0,
  gateDropout: 0,
  recurrentDropout: 0,
  wordDropout: 0,
  mentionSwap: 0,
  upperCasing: 0,
  separators: 0,
  selfTraining: 0,
  matchLabels: false,
  optimiser: 'adam',
  learningRate: 0.001,
  timeDecay: false,
  batchSize: 32,
  equalLengths: false,
  epochs: 100,
  pretrainEpochs: 30,
  patience: null,
  averageWeights: true,
  refit: false,
  leastConfidence: 0,
  consistency: false,
  seed: 0,
};

/** The one flat list that flags, plans and model files have. The recipe is spread first only to fix its order. */
export const taggerSettings = z.object({ ...stackedCrf, ...bilstmSettings.shape, ...sharedSettings.shape });

export const recipeSettings: Record<Recipe, TaggerSettings> = {
  auto: {
    ...stackedCrf,
    depth: 1,
    units: 200,
    characterFilters: 48,
    initialisation: 'glorot',
    cleanUnknown: true,
    matchLabels: true,
    tuneVectors: false,
    wordDropout: 0.05,
    mentionSwap: 0.3,
    separators: 0.1,
    selfTraining: 1,
    learningRate: 0.0015,
    batchSize: 8,
    epochs: 24,
    refit: true,
    leastConfidence: 0.45,
    consistency: true,
  },
  'stacked-crf': stackedCrf,
  'char-cnn': {
    ...stackedCrf,
    depth: 1,
    units: 200,
    characterFilters: 30,
    characterSlots: 52,
    hardGates: true,
    decoder: 'softmax',
    initialisation: 'glorot',
    composeUnknown: false,
    tuneVectors: false,
    dropout: 0,
    outerDropout: 0,
    characterDropout: 0.5,
    gateDropout: 0.5,
    recurrentDropout: 0.25,
    optimiser: 'nadam',
    learningRate: 0.002,
    batchSize: 64,
    equalLengths: true,
    epochs: 80,
    patience: 10,
    averageWeights: false,
  },
};

/** Percentages. */
const score = z.object({
  precision: z.number(),
  recall: z.number(),
  f1: z.number(),
  gold: z.number(),
  predicted: z.number(),
});
const scores = score.extend({ labels: z.record(z.string(), score) });
export type Score = z.infer<typeof score>;
export type Scores = z.infer<typeof scores>;

/** Exact-span scores, with those for any overlap beside them. */
export interface Evaluation extends Scores {
  overlap: Scores;
  /** Exact spans, whatever their labels. */
  anyLabel: Score;
  /** As i2b2 2010's scorer counts "Concept Inexact Span", which misses some overlaps. */
  i2b2Inexact?: Score;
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
const quantisation = z.object({
  precision: z.enum(['int8', 'float32']),
  float32F1: z.number(),
  int8F1: z.number(),
});
export type Quantisation = z.infer<typeof quantisation>;
export type Precision = Quantisation['precision'];

const counts = z.object({ tokens: z.number(), types: z.number() });
/** The training notes' words, and those with no vector before and after the clean-up, whether or not the model uses it. */
const unknownWords = counts.extend({ before: counts, after: counts });
export type UnknownWords = z.infer<typeof unknownWords>;

/** By cross-validation: each note is tagged by a model that was trained without it. */
const estimate = z.object({
  folds: z.number(),
  scores,
  /** F1 against the number of notes trained on. */
  curve: z.array(z.object({ notes: z.number(), f1: z.number() })),
});
export type Estimate = z.infer<typeof estimate>;

/** As a model file holds it. */
export const savedSummary = z.object({
  createdAt: z.string(),
  recipe: z.enum(recipes),
  /** The architecture's schema checks them. */
  settings: z.custom<TaggerSettings>(),
  labels: z.array(z.string()),
  /** `a`, `concat(a,b)` or `mix(elmo,b)`. */
  embedding: z.string(),
  /** Learned share of each ELMo layer and, in a mixture, of the word vectors. */
  mixture: z.array(z.object({ part: z.string(), weight: z.number() })),
  corpus: z.string(),
  trainingDocuments: z.number(),
  /** The model that it started from. */
  from: z.object({ model: z.string(), layers: z.enum(transferModes) }).nullable(),
  /** Corpora that it was trained on first, in order, and at the same time. */
  pretrain: z.array(z.string()),
  alongside: z.array(z.string()),
  /** Null without word vectors. */
  unknownWords: unknownWords.nullable(),
  estimate: estimate.nullable(),
  bestEpoch: z.number(),
  validationF1: z.number().nullable(),
  curve: z.array(z.object({ epoch: z.number(), loss: z.number().optional(), f1: z.number().optional() })),
  /** A built-in model's data, credits and limits. */
  card: z.string().nullable(),
  /** Missing where it could not be checked; the model then runs in int8. */
  quantisation: quantisation.nullish(),
});
export type ModelSummary = z.infer<typeof savedSummary> & { name: string; builtIn: boolean };

export interface EmbeddingSummary {
  name: string;
  builtIn: boolean;
  createdAt: string;
  kind: KindName;
  method: EmbeddingMethod | 'imported';
  width: number;
  /** Null for a kind that has no vocabulary. */
  words: number | null;
  /** Where it came from, in plain words. */
  origin: string;
  /** For one trained here, what was asked for, as a text that is the same for the same request. */
  request?: string;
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
