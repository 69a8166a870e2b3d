// Stacked BiLSTMs over the embeddings and, if the settings ask for them, letter case and characters.
import { taggerSettings, type TaggerSettings } from '../../../contract/learning/settings.ts';
import type { Architecture } from '../architecture.ts';
import { copyLayers, obstacle } from './transfer.ts';

export const bilstmCrf: Architecture<TaggerSettings> = {
  recipes: ['auto', 'stacked-crf', 'char-cnn'],
  segmenter: 2,
  // A model that is older than a setting was trained without it.
  schema: taggerSettings.extend({
    matchLabels: taggerSettings.shape.matchLabels.default(false),
    separators: taggerSettings.shape.separators.default(0),
    consistency: taggerSettings.shape.consistency.default(false),
    refit: taggerSettings.shape.refit.default(false),
    leastConfidence: taggerSettings.shape.leastConfidence.default(0),
  }),
  build: async (...parts) => (await import('./encoder.ts')).bilstmEncoder(...parts),
  open: async (saved) =>
    saved.settings.characterFilters > 0
      ? [(await import('./spelling-columns.ts')).spellingColumns(saved)]
      : [],
  toOnnx: async (...parts) => (await import('./onnx.ts')).bilstmGraph(...parts),
  width: ({ units }) => 2 * units,
  cost: ({ depth, units, characterFilters, gateDropout }) => ({
    // In each layer, eight gates read two directions' outputs and one's state.
    weights: depth * 8 * 3 * units ** 2,
    variant: [depth, characterFilters, gateDropout > 0],
  }),
  obstacle,
  copyLayers,
};
