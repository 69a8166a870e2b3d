import * as tf from '@tensorflow/tfjs';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { Random } from '../../../electron/engine/common/random.ts';
import { useDevice } from '../../../electron/engine/nn/device.ts';
import { KernelPair } from '../../../electron/engine/nn/cpu/kernel-pair.ts';
import { BiLstm } from '../../../electron/engine/nn/lstm.ts';
import { cpuRecurrence } from '../../../electron/engine/nn/cpu/recurrence.ts';
import { kernels } from '../../../electron/engine/nn/kernels.ts';

const WIDTH = 4;

/** One token and one direction at a time, for TensorFlow.js to differentiate. */
function plainBiLstm(lengths, { hardGates, inputMasks, stateMasks }, input, weights, bias, recurrent) {
  const units = recurrent.shape[1];
  const squash = (sum) => (hardGates ? sum.mul(0.2).add(0.5).clipByValue(0, 1) : sum.sigmoid());
  const rows = Array.from({ length: input.shape[0] }, (_, row) => input.slice(row, 1));
  const outputs = rows.map(() => []);
  const [w, b] = [tf.split(weights, 8, 1), tf.split(bias, 8)];
  const r = tf.unstack(recurrent).flatMap((side) => tf.split(side, 4, 1));
  for (const side of [0, 1]) {
    let first = 0;
    for (const [sentence, length] of lengths.entries()) {
      const [m, n] = [inputMasks, stateMasks].map((masks) => tf.split(masks.slice(sentence, 1), 8, 1));
      let [hidden, cell] = [tf.zeros([1, units]), tf.zeros([1, units])];
      for (let step = 0; step < length; step++) {
        const row = first + (side ? length - 1 - step : step);
        const sumOf = (at) =>
          rows[row].mul(m[at]).matMul(w[at]).add(b[at]).add(hidden.mul(n[at]).matMul(r[at]));
        const [i, f, g, o] = [0, 1, 2, 3].map((gate) => sumOf(4 * side + gate));
        cell = squash(f).mul(cell).add(squash(i).mul(g.tanh()));
        hidden = squash(o).mul(cell.tanh());
        outputs[row][side] = hidden;
      }
      first += length;
    }
  }
  return tf.stack(outputs.flat()).reshape([rows.length, 2 * units]);
}

const EL_BOUKKOURI = { hardGates: false, initialisation: 'uniform', gateDropout: 0, recurrentDropout: 0 };
const HOFER = { hardGates: true, initialisation: 'glorot', gateDropout: 0.5, recurrentDropout: 0.25 };

const largestGap = (a, b) => tf.sub(a, b).abs().max().arraySync();

describe.each(['auto', 'wasm'])('BiLSTM on %s', (device) => {
  beforeAll(() => useDevice({ device, threads: 2 }));

  test.each([
    [[1], 3, EL_BOUKKOURI],
    [[5], 1, EL_BOUKKOURI],
    [[3, 1, 6, 2], 8, EL_BOUKKOURI],
    [[2, 4, 4, 1, 3, 2], 10, EL_BOUKKOURI],
    [[2, 4, 1], 9, HOFER],
  ])('matches a plain version for lengths %j and %i units', (lengths, units, settings) => {
    const random = new Random(1);
    const layer = new BiLstm('lstm', WIDTH, { ...settings, units }, random);
    const seeds = new Random(5);
    const inputMasks = kernels().dropoutMask([lengths.length, 8 * WIDTH], settings.gateDropout, seeds.bits());
    const stateMasks = kernels().dropoutMask(
      [lengths.length, 8 * units],
      settings.recurrentDropout,
      seeds.bits(),
    );
    const tokens = lengths.reduce((sum, length) => sum + length);
    const input = tf.tensor2d(random.normalArray(tokens * WIDTH, 1), [tokens, WIDTH]);
    const above = tf.tensor2d(random.normalArray(tokens * 2 * units, 1), [tokens, 2 * units]);
    const plain = (...tensors) => plainBiLstm(lengths, { ...settings, inputMasks, stateMasks }, ...tensors);
    const tensors = [input, ...layer.parameters.map((parameter) => parameter.value)];

    const pass = layer.forward(input, {
      lengths,
      recurrence: kernels().recurrence(lengths),
      random: new Random(5),
    });
    const gradients = [pass.backward(above), ...layer.parameters.map((parameter) => parameter.gradient)];

    expect(largestGap(pass.output, plain(...tensors))).toBeLessThan(1e-5);
    tf.grads(plain)(tensors, above).forEach((expected, index) => {
      expect(gradients[index].shape).toEqual(expected.shape);
      expect(largestGap(gradients[index], expected)).toBeLessThan(1e-5);
    });
  });
});

test('the recurrence gives the same numbers on one thread and on two', async () => {
  const pair = new KernelPair(2);
  const units = 9;
  const random = new Random(2);
  const [fromInput, bias, recurrent] = [[5, 8 * units], [8 * units], [2, units, 4 * units]].map((shape) =>
    tf.tensor(random.normalArray(tf.util.sizeFromShape(shape), 1), shape),
  );
  const hidden = () => [
    ...cpuRecurrence(
      pair,
      [5],
    )({ fromInput, bias, recurrent, hardGates: false, masks: null }).hidden.dataSync(),
  ];
  const first = hidden();
  await vi.waitUntil(() => pair.hasPartner, { timeout: 60_000 });
  expect(hidden()).toEqual(first);
  expect(first).not.toContain(0);
});
