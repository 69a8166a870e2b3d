import { beforeAll, describe, expect, test } from 'vitest';
import { recipeSettings } from '../../../../electron/contract/learning/settings.ts';
import { useDevice } from '../../../../electron/engine/nn/device.ts';
import { onnxModelOf } from '../../../../electron/engine/taggers/onnx/onnx-tagger.ts';
import { PoolRunner } from '../../../../electron/engine/taggers/onnx/pool-runner.ts';
import { savedTaggerOf } from '../../../../electron/engine/taggers/onnx/saved-tagger.ts';
import { TokenFeatures } from '../../../../electron/engine/taggers/onnx/token-features.ts';
import { largestDifference } from '../../embeddings/elmo/support.js';
import { carryOn, elmo, randomModel, SENTENCES, words } from './support.js';

beforeAll(() => useDevice({ threads: 1 }));

const sentences = [...SENTENCES.map((tokens) => tokens.map(({ text }) => text)), ['+pain.', '"fever"', 'a']];
const flat = (arrays) => arrays.flatMap((values) => [...values]);

/** The scores of each batch in turn. */
async function emissions(bundle, precision, batches) {
  const saved = await savedTaggerOf(bundle, 'The model');
  const features = await TokenFeatures.open(saved, 1);
  const runner = await PoolRunner.open(await onnxModelOf(saved, features, precision), 1);
  const scores = [];
  for (const batch of batches) {
    const distinct = [...new Set(batch.flat())];
    const rows = batch.map((tokens) => tokens.map((token) => distinct.indexOf(token)));
    scores.push(...(await runner.emissions(await features.table(distinct, async () => {}), rows)));
  }
  await Promise.all([runner.close(), features.close()]);
  return flat(scores);
}

const unclipped = { lstm: { cell_clip: null, proj_clip: null }, cnn: { activation: 'tanh' } };
const tightlyClipped = { lstm: { cell_clip: 0.3, proj_clip: 0.1 } };
const recipe = (name) => ({ ...recipeSettings[name], units: 7 });
const everything = {
  depth: 2,
  characterFilters: 5,
  characterSlots: 6,
  batchNorm: true,
  hardGates: true,
  cleanUnknown: true,
};

describe.each([
  ['one layer', 'alone', () => [words()]],
  ['stacked-crf', 'alone', () => [words({ tunedWords: ['fever', 'aspirin'] })], { depth: 3 }],
  ['fastText beside word2vec', 'concat', () => [words({ ngrams: true }), words({ width: 3 })]],
  ['ELMo', 'alone', () => [elmo(tightlyClipped)], { depth: 2 }],
  ['words beside ELMo', 'concat', () => [words(), elmo(unclipped)]],
  ['two ELMos', 'concat', () => [elmo(), elmo(unclipped)]],
  ['auto', 'alone', () => [words()], recipe('auto')],
  ['char-cnn', 'alone', () => [words({ ngrams: true })], { ...recipe('char-cnn'), batchNorm: true }],
  ['every setting at once', 'alone', () => [words({ ngrams: true, tunedWords: ['fever'] })], everything],
  ['every setting, beside ELMo', 'concat', () => [elmo(), words()], everything],
  ['every setting, mixed with ELMo', 'mix', () => [elmo(), words()], everything],
  ['ELMo mixed with words', 'mix', () => [elmo(), words({ tunedWords: ['fever'] })]],
])('%s', (_, join, parts, settings) => {
  let bundle, expected;
  beforeAll(async () => {
    const model = await randomModel(join, parts(), settings);
    [bundle, expected] = [model.bundle, flat(await model.network.emissions(sentences))];
  });

  test('scores as TensorFlow does in float32', async () => {
    expect(largestDifference(await emissions(bundle, 'float32', [sentences]), expected)).toBeLessThan(1e-4);
  });

  test('scores nearly the same in int8, whatever a sentence is batched with', async () => {
    const together = await emissions(bundle, 'int8', [sentences]);
    const alone = await emissions(
      bundle,
      'int8',
      sentences.map((sentence) => [sentence]),
    );
    expect(largestDifference(together, expected)).toBeGreaterThan(1e-4);
    expect(largestDifference(together, expected)).toBeLessThan(0.05);
    expect(largestDifference(together, alone)).toBeLessThan(1e-5);
  });
});

test('scores stay the same when there are more words than are kept', async () => {
  // So wide a layer leaves room for about a thousand words.
  const { bundle } = await randomModel('alone', [words({ ngrams: true })], { units: 1024 });
  const saved = await savedTaggerOf(bundle, 'The model');
  const features = await TokenFeatures.open(saved, 1);
  const runner = await PoolRunner.open(await onnxModelOf(saved, features, 'int8'), 1);
  const table = await features.table(
    Array.from({ length: 1500 }, (_, row) => `w${row.toString(36)}`),
    carryOn,
  );
  const batch = (first) => Array.from({ length: 300 }, (_, row) => [first + row]);
  const scores = [];
  for (const first of [0, 300, 600, 900, 1200, 0])
    scores.push(flat(await runner.emissions(table, batch(first))));
  await runner.close();
  expect(scores.at(-1)).toEqual(scores[0]);
  expect(scores[1]).not.toEqual(scores[0]);
});

test('a weight of the wrong size is refused as damage', async () => {
  const { bundle } = await randomModel('alone', [words()]);
  bundle.arrays['weights/lstm.0.recurrent'] = new Float32Array(3);
  await expect(emissions(bundle, 'int8', [])).rejects.toMatchObject({ code: 'damaged' });
});
