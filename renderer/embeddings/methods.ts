import {
  elmoPresets,
  staticPresets,
  type ElmoPreset,
  type EmbeddingMethod,
  type EmbeddingSummary,
} from '../../electron/contract/learning/settings.ts';

export const methodNames: Record<EmbeddingSummary['method'], string> = {
  word2vec: 'word2vec',
  glove: 'GloVe',
  fasttext: 'fastText',
  elmo: 'ELMo',
  imported: 'Imported',
};

export const methodHints: Record<EmbeddingMethod, string> = {
  word2vec: 'One vector a word. Quick; start with this.',
  glove: 'One vector a word, from counts of word pairs.',
  fasttext: 'Also copes with rare and misspelt words.',
  elmo: 'Reads each word in its sentence. Much slower.',
};

const elmoPresetNames: Record<ElmoPreset, string> = {
  compact: 'Compact: for a workstation',
  small: 'Small: a published size',
  original: 'Original: the largest',
};

/** The first is the method's default. */
export function presetChoices(method: EmbeddingMethod): [string, string][] {
  if (method === 'elmo') return elmoPresets.map((preset) => [preset, elmoPresetNames[preset]]);
  return Object.entries(staticPresets[method]).map(([preset, { width, epochs }]) => [
    preset,
    `${preset}: ${width} wide, ${epochs} epochs`,
  ]);
}

export function kindName({ kind, method }: EmbeddingSummary): string {
  return kind === 'elmo' ? methodNames.elmo : methodNames[method];
}
