import * as tf from '@tensorflow/tfjs';
import { expect, it } from 'vitest';
import { useDevice } from '../../../electron/engine/nn/device.ts';
import { descend, startingMemory } from '../../../electron/engine/nn/resumable-optimiser.ts';

it.each([
  ['adam', () => tf.train.adam(0.1, 0.9, 0.999, 1e-8)],
  ['adagrad', () => tf.train.adagrad(0.1, 1)],
])("follows TensorFlow.js's own %s", async (kind, reference) => {
  await useDevice({ threads: 1 });
  const variable = tf.variable(tf.tensor([1, -2, 3]));
  const optimiser = reference();
  const weights = { w: tf.tensor([1, -2, 3]) };
  const memory = startingMemory(kind, weights);
  for (let step = 1; step <= 5; step++) {
    const gradient = tf.tensor([step, -1 / step, 0]);
    optimiser.applyGradients({ [variable.name]: gradient.mul(0.5) });
    descend(weights, memory, { w: gradient }, { kind, rate: 0.1, step, scale: 0.5 });
  }
  expect(weights.w.sub(variable).abs().max().arraySync()).toBeLessThan(1e-5);
});
