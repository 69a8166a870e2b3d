// What the window and the commands know of each kind of embedding. The engine's half is in engine/embeddings/kinds.ts.
import { z } from 'zod';
import { count, seed } from './setting-ranges.ts';

interface KindFacts {
  /** Its name in a menu, and in a sentence. */
  title: string;
  noun: string;
  /** It gives each token several layers that depend on the sentence. They are cached, and can be mixed. */
  contextual?: boolean;
  /** It reads every sentence from a starting state, which can be shown primed or at zero. */
  primed?: boolean;
  tunable?: boolean;
  /** It has a list of words, in which neighbours and unknown words can be found. */
  vocabulary?: boolean;
  files: { format: string; mode: 'file' | 'folder'; importHint: string; exportHint: string };
}

const kinds = {
  static: {
    title: 'Word vectors',
    noun: 'word vectors',
    vocabulary: true,
    files: {
      format: 'vectors',
      mode: 'file',
      importHint: 'word2vec, GloVe or fastText; text or binary, gzipped or not.',
      exportHint: 'In word2vec’s text format.',
    },
  },
  elmo: {
    title: 'ELMo',
    noun: 'an ELMo',
    contextual: true,
    primed: true,
    tunable: true,
    files: {
      format: 'elmo',
      mode: 'folder',
      importHint: 'It holds options.json and the HDF5 weights.',
      exportHint: 'As options.json and HDF5 weights.',
    },
  },
} satisfies Record<string, KindFacts>;

export type KindName = keyof typeof kinds;
export const kindFacts: Record<KindName, KindFacts> = kinds;
export const kindNames = Object.keys(kinds) as KindName[];

/** For a message or a label: "an ELMo", or "ELMo". */
export function kindsThatAre(capability: 'contextual' | 'tunable', as: 'noun' | 'title'): string {
  const able = Object.values(kindFacts).filter((facts) => facts[capability]);
  return able.map((facts) => facts[as]).join(' or ');
}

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

export interface MethodFacts {
  kind: KindName;
  title: string;
  hint: string;
  /** The settings that make a difference to it. */
  settings: (keyof StaticSettings)[];
  /** The first is the default. One that sets no numbers here has a title in their place. */
  presets: Record<string, Partial<StaticSettings> & { title?: string }>;
}

const boukkouri = { width: 256, epochs: 10, window: 5, minCount: 5, learningRate: 0.05, seed: 0 };
const hofer = { ...boukkouri, epochs: 5, architecture: 'skip-gram' } as const;
const everySetting = staticSettings.keyof().options;

const methods = {
  word2vec: {
    kind: 'static',
    title: 'word2vec',
    hint: 'One vector a word. Quick; start with this.',
    settings: everySetting,
    presets: {
      'paper-1': { ...boukkouri, architecture: 'cbow' },
      'skip-gram': { ...boukkouri, architecture: 'skip-gram', learningRate: 0.025 },
    },
  },
  glove: {
    kind: 'static',
    title: 'GloVe',
    hint: 'One vector a word, from counts of word pairs.',
    settings: everySetting.filter((key) => key !== 'architecture'),
    presets: { 'paper-1': { ...boukkouri, architecture: 'cbow', window: 15 } },
  },
  fasttext: {
    kind: 'static',
    title: 'fastText',
    hint: 'Also copes with rare and misspelt words.',
    settings: everySetting,
    presets: {
      'paper-1': { ...boukkouri, architecture: 'skip-gram', learningRate: 0.025 },
      'paper-2-50': { ...hofer, width: 50 },
      'paper-2-200': { ...hofer, width: 200 },
    },
  },
  elmo: {
    kind: 'elmo',
    title: 'ELMo',
    hint: 'Reads each word in its sentence. Much slower.',
    settings: ['width', 'epochs', 'seed'],
    presets: {
      compact: { title: 'Compact: for a workstation' },
      small: { title: 'Small: a published size' },
      original: { title: 'Original: the largest' },
    },
  },
} satisfies Record<string, MethodFacts>;

export type EmbeddingMethod = keyof typeof methods;
export type PresetOf<Method extends EmbeddingMethod> = keyof (typeof methods)[Method]['presets'];
export const methodFacts: Record<EmbeddingMethod, MethodFacts> = methods;
export const embeddingMethods = Object.keys(methods) as EmbeddingMethod[];
export const methodsOf = (kind: KindName): EmbeddingMethod[] =>
  embeddingMethods.filter((method) => methods[method].kind === kind);
