import type { Bundle } from '../../common/bundle.ts';
import { silentMonitor } from '../../common/monitor.ts';
import { onDevice } from '../../nn/on-device.ts';
import type { Embedding } from '../embedding.ts';
import { CachedLayers, type FrozenLayers, type LayerCache } from '../inputs/cached-layers.ts';
import type { Reader } from '../inputs/input.ts';
import { LayerMixture } from '../inputs/layer-mixture.ts';
import { Elmo } from './elmo.ts';
import { estimateElmo, tuneElmo } from './train.ts';

const LAYER_NAMES = ['ELMo spelling layer', 'ELMo layer 1', 'ELMo layer 2'];
const DROPOUT = 0.5;

export function elmoReader(elmo: FrozenLayers, cache?: LayerCache): Reader {
  const cached = new CachedLayers(elmo, 'ELMo', cache);
  return {
    input: ({ name }, _, mixed) => new LayerMixture(name, cached, LAYER_NAMES, mixed),
    dropout: DROPOUT,
    fillCache: (sentences, monitor) => cached.fill(sentences, monitor),
  };
}

export function openElmo(bundle: Bundle): Embedding {
  const base = Elmo.fromBundle(bundle);
  return {
    reader: async (cache) => elmoReader(base, cache),
    async show(tokens, state, compute) {
      const [values] = await onDevice(compute, silentMonitor, () =>
        base.layers([tokens], { state, verbatim: true }).finally(() => base.dispose()),
      );
      const row = (index: number): number[] => [
        ...values.subarray(index * base.width, (index + 1) * base.width),
      ];
      return LAYER_NAMES.map((_, layer) => tokens.map((_, token) => row(LAYER_NAMES.length * token + layer)));
    },
    exportFiles: async () => (await import('./files.ts')).elmoFiles(base),
    tuner: (settings) => ({
      async train(corpus, run) {
        const { elmo, ...outcome } = await tuneElmo(base, corpus, settings, run);
        return { ...outcome, saved: elmo.toSaved() };
      },
      estimate: (...trial) => estimateElmo({ ...settings, base }, ...trial),
    }),
    [Symbol.dispose]: () => base.dispose(),
  };
}
