import { availableParallelism } from 'node:os';
import { methodFacts, type StaticSettings } from '../../../contract/learning/embedding-kinds.ts';
import type { EmbeddingKind } from '../embedding.ts';
import type { StaticMethod } from './train.ts';

export const staticKind: EmbeddingKind = {
  open: async (bundle) => (await import('./embedding.ts')).openVectors(bundle),
  toOnnx: async (...parts) => (await import('./word-lookup.ts')).onnxVectors(...parts),

  recognises: () => true,
  importFiles: async (path, options) =>
    (await (await import('./files/read.ts')).readVectorFile(path, options)).toSaved(),

  plan(method: StaticMethod, preset, given) {
    const settings = { ...methodFacts[method].presets[preset], ...given } as StaticSettings;
    return {
      settings,
      width: settings.width,
      async train(corpus, { compute: { threads = availableParallelism() }, ...run }) {
        const { trainStatic } = await import('./train.ts');
        const { vectors, ...outcome } = await trainStatic(method, corpus, settings, { ...run, threads });
        return { ...outcome, saved: vectors.toSaved(), device: 'wasm' };
      },
      estimate: async (sample, tokens, { threads = availableParallelism() }) =>
        (await import('./train.ts')).estimateStatic(method, sample, tokens, settings, { threads }),
    };
  },
};
