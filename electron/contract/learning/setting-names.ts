// The tagger's settings as people meet them: as fields in the window, and as flags of `train`.
import { z } from 'zod';
import { taggerSettings, type TaggerSettings } from './settings.ts';

export type SettingKey = keyof TaggerSettings;

export const settingGroups = ['Training', 'Network', 'Words', 'Against overfitting'] as const;
export type SettingGroup = (typeof settingGroups)[number];

// prettier-ignore
const names: Record<SettingKey, [group: SettingGroup, label: string, help: string]> = {
  epochs: ['Training', 'Most epochs', 'the most passes over the notes'],
  patience: ['Training', 'Patience (epochs)', 'stop after this many epochs without a gain in validation F1'],
  pretrainEpochs: ['Training', 'Pre-training epochs', 'the most passes over each corpus that is trained on first'],
  optimiser: ['Training', 'Optimiser', 'how the weights are updated'],
  learningRate: ['Training', 'Learning rate', 'the size of an update'],
  batchSize: ['Training', 'Batch size', 'sentences in a batch'],
  seed: ['Training', 'Seed', 'the same seed gives the same model on one machine'],
  matchLabels: ['Training', 'Match labels', "start each new label from the starting model's most similar one"],
  selfTraining: ['Training', 'Self-training', 'unannotated sentences that it labels for itself, for each annotated one'],
  leastConfidence: ['Training', 'Least confidence', 'leave out an entity that the model is less sure of'],
  refit: ['Training', 'Refit', 'once validation has chosen the epochs, train again on the validation notes too'],
  timeDecay: ['Training', 'Time decay', 'lower the learning rate with every update'],
  equalLengths: ['Training', 'Equal lengths', 'put only sentences of one length in a batch'],
  averageWeights: ['Training', 'Average weights', 'validate and keep a running average of the weights'],

  depth: ['Network', 'Layers', 'stacked BiLSTM layers'],
  units: ['Network', 'Units per direction', 'the width of each layer'],
  decoder: ['Network', 'Decoder', 'a CRF chooses a sentence’s tags together, a softmax one by one'],
  characterFilters: ['Network', 'Character filters', 'filters that read spelling; with 0 it sees no characters or letter case'],
  characterSlots: ['Network', 'Characters a word', 'a longer word keeps its last characters'],
  initialisation: ['Network', 'Initialisation', 'how fresh weights are drawn'],
  batchNorm: ['Network', 'Batch normalisation', 'normalise the first layer’s input'],
  hardGates: ['Network', 'Hard gates', 'use a piecewise-linear sigmoid in the LSTM'],

  tuneVectors: ['Words', 'Tune vectors', 'adjust frequent words’ vectors while training'],
  cleanUnknown: ['Words', 'Clean up unknown words', 'look an unknown word up again without quotation marks and outer punctuation'],
  consistency: ['Words', 'Consistent abbreviations', 'mark an abbreviation alike throughout a note, as the words that define it are'],
  composeUnknown: ['Words', 'Compose unknown words', 'let fastText make an unknown word’s vector from its n-grams'],

  dropout: ['Against overfitting', 'Dropout', 'dropout between BiLSTM layers'],
  outerDropout: ['Against overfitting', 'Outer dropout', 'dropout on the network’s input and on the last layer’s output'],
  characterDropout: ['Against overfitting', 'Character dropout', 'dropout on characters and on the filters’ output'],
  gateDropout: ['Against overfitting', 'Gate dropout', 'dropout on an LSTM’s input, for each gate apart'],
  recurrentDropout: ['Against overfitting', 'Recurrent dropout', 'dropout on an LSTM’s previous state'],
  wordDropout: ['Against overfitting', 'Word dropout', 'the share of words that are read as unknown'],
  mentionSwap: ['Against overfitting', 'Mention swapping', 'the share of entities that are swapped for another of their label'],
  upperCasing: ['Against overfitting', 'Upper-casing', 'the share of sentences that are read in capitals'],
  separators: ['Against overfitting', 'Separators', 'the share of sentences with marks such as | put beside entities'],
};

export type Setting = { key: SettingKey; group: SettingGroup; label: string; help: string } & (
  | { kind: 'switch' }
  | { kind: 'choice'; choices: string[] }
  | { kind: 'number'; min: number; max: number; whole: boolean }
);

function describe(key: SettingKey): Setting {
  const [group, label, help] = names[key];
  const named = { key, group, label, help };
  const declared = taggerSettings.shape[key];
  const schema = declared instanceof z.ZodNullable ? declared.unwrap() : declared;
  if (schema instanceof z.ZodBoolean) return { ...named, kind: 'switch' };
  if (schema instanceof z.ZodEnum) return { ...named, kind: 'choice', choices: schema.options };
  const min = Number(schema.minValue);
  const max = Number(schema.maxValue);
  return { ...named, kind: 'number', min, max, whole: schema.format === 'safeint' };
}

export function settingsIn(group: SettingGroup): Setting[] {
  return (Object.keys(names) as SettingKey[]).map(describe).filter((setting) => setting.group === group);
}

export function settingText(value: TaggerSettings[SettingKey]): string {
  if (typeof value === 'boolean') return value ? 'On' : 'Off';
  return String(value ?? 'Automatic');
}
