import { rowIn } from '../../common/floats.ts';
import type { Bundle } from '../../common/bundle.ts';
import { silentMonitor } from '../../common/monitor.ts';
import { onDevice } from '../../nn/on-device.ts';
import type { Embedding } from '../embedding.ts';
import { cachedLayers, type FrozenLayers, type LayerCache } from '../inputs/cached-layers.ts';
import type { Reader } from '../inputs/input.ts';
import { layerMixture } from '../inputs/layer-mixture.ts';
import { Elmo } from './elmo.ts';
import { estimateElmo, tuneElmo } from './train.ts';

const LAYER_NAMES = ['ELMo spelling layer', 'ELMo layer 1', 'ELMo layer 2'];
const DROPOUT = 0.5;

export function elmoReader(elmo: FrozenLayers, cache?: LayerCache): Reader {
  const cached = cachedLayers(elmo, 'ELMo', cache);
  return {
    input: ({ name }, _, mixed) => layerMixture(name, cached, LAYER_NAMES, mixed),
    dropout: DROPOUT,
    fillCache: cached.fill,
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
      return LAYER_NAMES.map((_, layer) =>
        tokens.map((_, token) => [...rowIn(values, LAYER_NAMES.length * token + layer, base.width)]),
      );
    },
    exportFiles: async () => (await import('./files.ts')).elmoFiles(base),
    tuner: (settings) => ({
      train: (corpus, run) => tuneElmo(base, corpus, settings, run),
      estimate: (...trial) => estimateElmo({ ...settings, base }, ...trial),
    }),
    [Symbol.dispose]: () => base.dispose(),
  };
}
