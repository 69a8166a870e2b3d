import * as tf from '@tensorflow/tfjs';
import { beforeAll, describe, expect, test } from 'vitest';
import { recipeSettings } from '../../../electron/contract/learning/settings.ts';
import { Random } from '../../../electron/engine/common/random.ts';
import { WordVectors } from '../../../electron/engine/embeddings/static/word-vectors.ts';
import { useDevice } from '../../../electron/engine/nn/device.ts';
import { adam } from '../../../electron/engine/nn/optimiser.ts';
import { bilstmNetwork, elmoPart, vectorsPart } from './support.js';

const vectors = new WordVectors({
  words: ['no', 'chest', 'pain'],
  width: 2,
  vectors: Float32Array.of(1, 2, 3, -1, 0.5, 0),
  normalisation: 'clinical',
});
const words = vectorsPart(vectors, ['pain']);
const frozen = {
  width: 4,
  layers: async (sentences) =>
    sentences.map((tokens) => new Random(tokens.join().length).normalArray(tokens.length * 12, 1)),
};
const elmo = elmoPart(frozen);
const strategies = {
  alone: { join: 'alone', parts: [words] },
  elmo: { join: 'alone', parts: [elmo] },
  concat: { join: 'concat', parts: [elmo, words] },
  mix: { join: 'mix', parts: [elmo, words] },
};
const examples = [
  { words: ['No', 'chest', 'pain', 'today'], tags: [0, 1, 2, 0] },
  { words: ['pain'], tags: [1] },
];
const batch = { examples, head: 0 };
const EL_BOUKKOURI = {
  ...recipeSettings['stacked-crf'],
  depth: 2,
  units: 3,
  dropout: 0.3,
  outerDropout: 0.2,
};
const HOFER = {
  ...recipeSettings['char-cnn'],
  units: 3,
  characterFilters: 3,
  characterSlots: 6,
  tuneVectors: true,
};
const UNDROPPED = { ...EL_BOUKKOURI, outerDropout: 0 };

function networkOf(strategy, settings = EL_BOUKKOURI, alongside = []) {
  return bilstmNetwork(['problem'], strategy, settings, { alongside });
}

function wholeGradient({ gradient, gradientRows, shape, value }) {
  if (!gradientRows) return gradient.dataSync().slice();
  const whole = new Float32Array(value.size);
  gradient.arraySync().forEach((row, at) => whole.set(row, gradientRows[at] * shape[1]));
  return whole;
}

const sizeOf = ({ parameters }, prefix) =>
  parameters.filter(({ name }) => name.startsWith(prefix)).reduce((sum, { value }) => sum + value.size, 0);

beforeAll(() => useDevice({ threads: 1 }));

describe.each([
  ...Object.keys(strategies).map((name) => [name, 'El Boukkouri', EL_BOUKKOURI]),
  ['alone', 'Hofer', HOFER],
  [
    'mix',
    'characters, batch normalisation and a CRF',
    { ...EL_BOUKKOURI, characterFilters: 4, batchNorm: true, wordDropout: 0.3 },
  ],
])('a network over %s, with %s', (name, _, settings) => {
  test('has the gradients that finite differences give, dropout included', async () => {
    const network = networkOf(strategies[name], settings);
    const gradients = new Map();
    await network.learn(batch, new Random(1), (parameter) => {
      if (!/^norm.(mean|variance)/.test(parameter.name)) gradients.set(parameter, wholeGradient(parameter));
    });
    const tokens = settings.decoder === 'softmax' ? 5 : 1;
    for (const [parameter, gradient] of gradients) {
      const weights = await parameter.store.read('value');
      const direction = new Random(2).normalArray(weights.length, 1);
      const lossAt = (distance) => {
        parameter.store.write(
          'value',
          weights.map((weight, at) => weight + distance * direction[at]),
        );
        return network.learn(batch, new Random(1), () => {});
      };
      const slope = ((await lossAt(0.001)) - (await lossAt(-0.001))) / 0.002 / tokens;
      parameter.store.write('value', weights);
      expect(
        gradient.reduce((sum, value, at) => sum + value * direction[at], 0),
        parameter.name,
      ).toBeCloseTo(slope, 2);
    }
    expect(gradients.size).toBeGreaterThan(8);
  });

  test('scores a sentence the same alone and in a batch', async () => {
    const network = networkOf(strategies[name], settings);
    const [alone] = await network.emissions([['pain']]);
    const [, together] = await network.emissions(examples.map((example) => example.words));
    expect([...together]).toEqual([...alone].map((score) => expect.closeTo(score, 5)));
  });
});

test('training and tagging leave no tensor behind', async () => {
  const before = tf.memory().numTensors;
  const network = networkOf(strategies.mix, { ...HOFER, batchNorm: true });
  for (const step of [1, 2])
    await network.learn(batch, new Random(1), (parameter) => parameter.update(adam(0.01, step)));
  await network.emissions([['pain']]);
  network.dispose();
  expect(tf.memory().numTensors).toBe(before);
});

test("a mixture starts as the mean of ELMo's layers and the tiled word vector", async () => {
  const { input } = networkOf(strategies.mix, UNDROPPED).encoder;
  const [layers] = await frozen.layers([['chest']]);
  const expected = [3, -1, 3, -1].map((tiled, at) =>
    expect.closeTo((layers[at] + layers[4 + at] + layers[8 + at] + tiled) / 4, 6),
  );
  expect([...(await input.forward([['chest']], null)).output.dataSync()]).toEqual(expected);
  expect((await input.mixture()).map(({ weight }) => weight)).toEqual([0.25, 0.25, 0.25, 0.25]);
});

test("concatenated word vectors do not share ELMo's dropout", async () => {
  const { output } = await networkOf(strategies.concat, UNDROPPED).encoder.input.forward(
    [Array(20).fill('chest')],
    new Random(0),
  );
  const columns = (from, to) => output.dataSync().filter((_, at) => at % 6 >= from && at % 6 < to);
  expect(new Set(columns(4, 6))).toEqual(new Set([3, -1]));
  expect(columns(0, 4)).toContain(0);
});

test("El Boukkouri's encoder has its published size, less one bias for each direction and layer", () => {
  const reader = { input: () => ({ width: 256, parameters: [] }) };
  const network = networkOf({ join: 'alone', parts: [{ reader }] }, recipeSettings['stacked-crf']);
  expect(sizeOf(network, 'lstm')).toBe(4_206_592 - 6 * 1024);
  network.dispose();
});

test("Hofer's network has its published sizes over 50-wide vectors", () => {
  const wide = new WordVectors({
    words: ['a'],
    width: 50,
    vectors: new Float32Array(50),
    normalisation: 'none',
  });
  const network = networkOf({ join: 'alone', parts: [vectorsPart(wide)] }, recipeSettings['char-cnn']);
  expect([network.encoder.input.width, sizeOf(network, 'characters'), sizeOf(network, 'lstm')]).toEqual([
    88, 5640, 462_400,
  ]);
  network.dispose();
});

test('a batch moves the shared layers and its own output layer, and no other', async () => {
  const network = networkOf(strategies.alone, EL_BOUKKOURI, [['a', 'b']]);
  const before = await network.readWeights();
  await network.learn({ examples, head: 1 }, new Random(1), (parameter) => parameter.update(adam(0.01, 1)));
  const after = await network.readWeights();
  const unmoved = Object.keys(before).filter((name) => String(before[name]) === String(after[name]));
  expect(unmoved).toEqual(['emission.weights', 'emission.bias', 'crf.scores']);
});

test('with frozen vectors, word dropout teaches only the row for unknown words', async () => {
  const network = networkOf(strategies.alone, { ...UNDROPPED, tuneVectors: false, wordDropout: 0.2 });
  const before = (await network.readWeights())['input.0.rows'];
  await network.learn(batch, new Random(1), (parameter) => parameter.update(adam(0.01, 1)));
  const after = (await network.readWeights())['input.0.rows'];
  expect([...after].map((value, at) => value !== before[at])).toEqual([true, true, false, false]);
});
