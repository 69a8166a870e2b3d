/** The tagger's numeric settings, as they are named and bounded on screen. */
export const numberSettings = [
  { key: 'depth', label: 'Layers', max: 8 },
  { key: 'units', label: 'Units per direction', max: 1024 },
  { key: 'batchSize', label: 'Batch size', max: 512 },
  { key: 'epochs', label: 'Most epochs', max: 10_000 },
  { key: 'patience', label: 'Patience (epochs)', max: 10_000 },
  { key: 'learningRate', label: 'Learning rate', min: 0, max: 1, step: 'any' },
  { key: 'dropout', label: 'Dropout', min: 0, max: 0.9, step: 'any' },
  { key: 'outerDropout', label: 'Outer dropout', min: 0, max: 0.9, step: 'any' },
  { key: 'seed', label: 'Seed', min: 0, max: 2 ** 32 - 1 },
] as const;
