import * as tf from '@tensorflow/tfjs';
import { beforeAll, expect, test } from 'vitest';
import { Random } from '../../../electron/engine/common/random.ts';
import { adamStep } from '../../../electron/engine/nn/adam.ts';
import { useDevice } from '../../../electron/engine/nn/device.ts';
import { dropoutMask } from '../../../electron/engine/nn/dropout.ts';
import { Parameter, Table } from '../../../electron/engine/nn/parameter.ts';

beforeAll(() => useDevice({ threads: 1 }));

test("both kinds of weights move as TensorFlow.js's own Adam moves them", () => {
  const start = [1, -2];
  const reference = tf.variable(tf.tensor1d(start));
  const optimiser = tf.train.adam(0.01, 0.9, 0.999, 1e-8);
  const parameter = new Parameter('dense', [2], Float32Array.from(start));
  const table = new Table('rows', Float32Array.from([7, 7, ...start]), 2);

  [
    [0.5, 3],
    [-0.25, 1],
    [0.1, -4],
  ].forEach((gradient, index) => {
    optimiser.applyGradients({ [reference.name]: tf.tensor1d(gradient) });
    parameter.gradient = tf.tensor1d(gradient);
    table.gradient(1).set(gradient);
    for (const weights of [parameter, table]) weights.update(adamStep(0.01, index + 1));
  });

  const expected = reference.arraySync().map((value) => expect.closeTo(value, 5));
  expect([...parameter.read()]).toEqual(expected);
  expect([...table.read()]).toEqual([7, 7, ...expected]);
});

test('dropout zeroes its share and keeps the mean', () => {
  const mask = dropoutMask(100_000, 0.2, new Random(3));
  expect(new Set(mask)).toEqual(new Set([0, 1.25]));
  expect(mask.reduce((sum, value) => sum + value) / mask.length).toBeCloseTo(1, 2);
});
