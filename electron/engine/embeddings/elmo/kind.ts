import { statSync } from 'node:fs';
import { UserError } from '../../../contract/errors.ts';
import { methodFacts } from '../../../contract/learning/embedding-kinds.ts';
import type { EmbeddingKind } from '../embedding.ts';
import { DIRECTIONS } from './options.ts';
import { presetOptions, type ElmoPreset } from './presets.ts';

export const elmoKind: EmbeddingKind = {
  open: async (bundle) => (await import('./embedding.ts')).openElmo(bundle),
  toOnnx: async (bundle, { name }) => (await import('./onnx-graph.ts')).onnxElmo(name, bundle),
  arraysPerToken: /^RNN_/,

  recognises: (path) => statSync(path).isDirectory() || /\.(json|hdf5|h5)$/i.test(path),
  async importFiles(path, { maxWords, monitor }) {
    if (maxWords !== undefined) throw new UserError('usage', 'An ELMo has no list of words to shorten.');
    await monitor.progress('Reading', 0, null);
    return (await (await import('./files.ts')).readElmoFolder(path)).toSaved();
  },

  plan(method, preset, given) {
    const foreign = Object.keys(given).find(
      (key) => !methodFacts[method].settings.some((own) => own === key),
    );
    if (foreign)
      throw new UserError(
        'usage',
        `ELMo takes a width, epochs and a seed; "${foreign}" is a setting of word vectors.`,
      );
    const settings = { preset: preset as ElmoPreset, ...given };
    return {
      settings,
      width: DIRECTIONS * presetOptions(settings.preset, settings.width).lstm.projection_dim,
      train: async (corpus, run) => (await import('./train.ts')).pretrainElmo(corpus, settings, run),
      estimate: async (...trial) => (await import('./train.ts')).estimateElmo(settings, ...trial),
    };
  },
};
