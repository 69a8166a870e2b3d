import { expect, test } from 'vitest';
import { silentMonitor } from '../../../electron/engine/common/monitor.ts';
import { cachedLayers } from '../../../electron/engine/embeddings/inputs/cached-layers.ts';
import { findBundle, saveBundle } from '../../../electron/engine/store/bundles.ts';
import { layerCache } from '../../../electron/engine/store/queries/layer-cache.ts';
import { newWorkspace } from '../../support/workspace.js';

const SENTENCE_BYTES = 12;

function setUp() {
  const workspace = newWorkspace();
  saveBundle(workspace, 'embedding', 'e', {}, { meta: {}, arrays: {} });
  const computed = [];
  const elmo = {
    width: 1,
    layers: async (sentences) =>
      sentences.map(([word]) => (computed.push(word), new Float32Array(3).fill(word.length))),
  };
  const open = (sentences) =>
    cachedLayers(
      elmo,
      'ELMo',
      layerCache(workspace, findBundle(workspace, 'embedding', 'e').id, sentences * SENTENCE_BYTES),
    );
  return { workspace, computed, open };
}

test('a sentence is computed once, for every epoch and every later tagger', async () => {
  const { computed, open } = setUp();
  for (const layers of [open(10), open(10)]) {
    await layers.fill([['a'], ['bb']], silentMonitor);
    expect(await layers.layers([['bb'], ['a']])).toEqual([
      Float32Array.of(2, 2, 2),
      Float32Array.of(1, 1, 1),
    ]);
  }
  expect(computed).toEqual(['a', 'bb']);
});

test('the cache stays within its bound, older entries give way, and results stay right', async () => {
  const { workspace, computed, open } = setUp();
  await open(2).fill([['old']], silentMonitor);
  const warnings = [];
  const layers = open(2);
  await layers.fill([['a'], ['bb'], ['cccc']], {
    ...silentMonitor,
    warn: (warning) => warnings.push(warning),
  });
  computed.length = 0;
  expect((await layers.layers([['cccc'], ['a'], ['old'], ['bb']])).map(([value]) => value)).toEqual([
    4, 1, 3, 2,
  ]);
  expect(computed).toEqual(['cccc', 'old']);
  expect(workspace.sql('SELECT count(*) FROM cached_layers').pluck().get()).toBe(2);
  expect(warnings).toEqual([expect.stringContaining('larger than the cache')]);
});
