import * as tf from '@tensorflow/tfjs';
import { beforeAll, describe, expect, test } from 'vitest';
import { Random } from '../../../electron/engine/common/random.ts';
import { buildInput } from '../../../electron/engine/embeddings/inputs/build-input.ts';
import { WordVectors } from '../../../electron/engine/embeddings/static/word-vectors.ts';
import { adamStep } from '../../../electron/engine/nn/adam.ts';
import { useDevice } from '../../../electron/engine/nn/device.ts';
import { Table } from '../../../electron/engine/nn/parameter.ts';
import { Network } from '../../../electron/engine/taggers/network.ts';

const vectors = new WordVectors({
  words: ['no', 'chest', 'pain'],
  width: 2,
  vectors: Float32Array.of(1, 2, 3, -1, 0.5, 0),
  normalisation: 'clinical',
});
const words = { kind: 'static', vectors, tunedWords: ['pain'] };
const elmo = {
  kind: 'elmo',
  elmo: {
    width: 4,
    layers: async (sentences) =>
      sentences.map((tokens) => new Random(tokens.join().length).normalArray(tokens.length * 12, 1)),
  },
};
const strategies = {
  alone: { join: 'alone', parts: [words] },
  elmo: { join: 'alone', parts: [elmo] },
  concat: { join: 'concat', parts: [elmo, words] },
  mix: { join: 'mix', parts: [elmo, words] },
};
const batch = [
  { words: ['No', 'chest', 'pain', 'today'], tags: [0, 1, 2, 0] },
  { words: ['pain'], tags: [1] },
];

function networkOf(strategy) {
  const random = new Random(0);
  return new Network(
    ['problem'],
    buildInput(strategy, 0.2, random),
    { depth: 2, units: 3, dropout: 0.3, outerDropout: 0.2 },
    random,
  );
}

beforeAll(() => useDevice({ threads: 1 }));

describe.each(Object.keys(strategies))('a network over %s', (name) => {
  test('has the gradients that finite differences give, dropout included', async () => {
    const network = networkOf(strategies[name]);
    const gradients = new Map();
    await network.learn(batch, new Random(1), (parameter) => {
      const rows = () =>
        Array.from({ length: parameter.values.length / parameter.width }, (_, row) => [
          ...parameter.gradient(row),
        ]).flat();
      gradients.set(parameter, parameter instanceof Table ? rows() : [...parameter.gradient.dataSync()]);
    });
    for (const [parameter, gradient] of gradients) {
      const weights = parameter.read();
      const direction = new Random(2).normalArray(weights.length, 1);
      const lossAt = (distance) => {
        parameter.write(weights.map((weight, at) => weight + distance * direction[at]));
        return network.learn(batch, new Random(1), () => {});
      };
      const slope = ((await lossAt(0.005)) - (await lossAt(-0.005))) / 0.01;
      parameter.write(weights);
      expect(
        gradient.reduce((sum, value, at) => sum + value * direction[at], 0),
        parameter.name,
      ).toBeCloseTo(slope, 2);
    }
    expect(gradients.size).toBeGreaterThan(11);
  });

  test('scores a sentence the same alone and in a batch', async () => {
    const network = networkOf(strategies[name]);
    const [alone] = await network.emissions([['pain']]);
    const [, together] = await network.emissions(batch.map((example) => example.words));
    expect([...together]).toEqual([...alone].map((score) => expect.closeTo(score, 5)));
  });
});

test('training and tagging leave no tensor behind', async () => {
  const before = tf.memory().numTensors;
  const network = networkOf(strategies.mix);
  for (const step of [1, 2])
    await network.learn(batch, new Random(1), (parameter) => parameter.update(adamStep(0.01, step)));
  await network.emissions([['pain']]);
  network.dispose();
  expect(tf.memory().numTensors).toBe(before);
});

test("a mixture starts as the mean of ELMo's layers and the tiled word vector", async () => {
  const input = buildInput(strategies.mix, 0, new Random(0));
  const [layers] = await elmo.elmo.layers([['chest']]);
  const expected = [3, -1, 3, -1].map((tiled, at) =>
    expect.closeTo((layers[at] + layers[4 + at] + layers[8 + at] + tiled) / 4, 6),
  );
  expect([...(await input.forward([['chest']], null)).values]).toEqual(expected);
  expect(input.mixture().map(({ weight }) => weight)).toEqual([0.25, 0.25, 0.25, 0.25]);
});

test("concatenated word vectors do not share ELMo's dropout", async () => {
  const { values } = await buildInput(strategies.concat, 0, new Random(0)).forward(
    [Array(20).fill('chest')],
    new Random(0),
  );
  const columns = (from, to) => values.filter((_, at) => at % 6 >= from && at % 6 < to);
  expect(new Set(columns(4, 6))).toEqual(new Set([3, -1]));
  expect(columns(0, 4)).toContain(0);
});

test("paper 1's encoder has its published size, less one bias for each direction and layer", () => {
  const random = new Random(0);
  const network = new Network(['a'], { width: 256, parameters: [] }, { depth: 3, units: 256 }, random);
  const encoder = network.parameters.filter(({ name }) => name.startsWith('lstm'));
  expect(encoder.reduce((sum, { value }) => sum + value.size, 0)).toBe(4_206_592 - 6 * 1024);
  network.dispose();
});
