import * as tf from '@tensorflow/tfjs';
import { beforeAll, expect, test } from 'vitest';
import { useDevice } from '../../../electron/engine/nn/device.ts';
import { kernels } from '../../../electron/engine/nn/kernels.ts';
import { adam, nadam, updateRule } from '../../../electron/engine/nn/optimiser.ts';
import { Parameter } from '../../../electron/engine/nn/parameter.ts';

beforeAll(() => useDevice({ threads: 1 }));

test("whole weights and single rows move as TensorFlow.js's own Adam moves them", async () => {
  const start = [1, -2];
  const reference = tf.variable(tf.tensor1d(start));
  const optimiser = tf.train.adam(0.01, 0.9, 0.999, 1e-8);
  const whole = new Parameter('dense', [2], Float32Array.from(start));
  const table = new Parameter('rows', [2, 2], Float32Array.from([7, 7, ...start]));
  table.gradientRows = Int32Array.of(1);

  [
    [0.5, 3],
    [-0.25, 1],
    [0.1, -4],
  ].forEach((gradient, index) => {
    optimiser.applyGradients({ [reference.name]: tf.tensor1d(gradient) });
    [whole.gradient, table.gradient] = [tf.tensor1d(gradient), tf.tensor2d([gradient])];
    for (const weights of [whole, table]) weights.update(adam(0.01, index + 1));
  });

  const expected = reference.arraySync().map((value) => expect.closeTo(value, 5));
  expect([...(await whole.store.read('value'))]).toEqual(expected);
  expect([...(await table.store.read('value'))]).toEqual([7, 7, ...expected]);
});

/** Where a weight of 1 stands after each gradient. */
function path(gradients, ruleAt) {
  const weight = new Parameter('weight', [1], Float32Array.of(1));
  return gradients.map((gradient, index) => {
    weight.gradient = tf.tensor1d([gradient]);
    weight.update(ruleAt(index + 1));
    return weight.value.dataSync()[0];
  });
}
const near = (values) => values.map((value) => expect.closeTo(value, 6));

test("Nadam follows Keras 2.2's formulas", () => {
  expect(path([0.5, -0.25, 0.1], (step) => nadam(0.002, step))).toEqual(
    near([0.9978871, 0.99870932, 0.99825992]),
  );
});

test('time decay divides the rate by the updates already made', () => {
  const settings = { optimiser: 'sgd', learningRate: 0.5, timeDecay: true, epochs: 2 };
  expect(path([1, 1, 1], (step) => updateRule(settings, step))).toEqual(near([0.5, 0.1, 0.1 - 1 / 3]));
});

test('dropout zeroes its share and keeps the mean', () => {
  const mask = kernels().dropoutMask([100_000], 0.2, 3).dataSync();
  expect(new Set(mask)).toEqual(new Set([0, 1.25]));
  expect(mask.reduce((sum, value) => sum + value) / mask.length).toBeCloseTo(1, 2);
});
