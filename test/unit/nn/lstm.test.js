import * as tf from '@tensorflow/tfjs';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { Random } from '../../../electron/engine/common/random.ts';
import { useDevice } from '../../../electron/engine/nn/device.ts';
import { KernelPair } from '../../../electron/engine/nn/kernel-pair.ts';
import { BiLstm } from '../../../electron/engine/nn/lstm.ts';
import { Recurrence } from '../../../electron/engine/nn/recurrence.ts';

const WIDTH = 4;

/** One token and one direction at a time, for TensorFlow.js to differentiate. */
function plainBiLstm(lengths, input, weights, bias, recurrent) {
  const units = recurrent.shape[1];
  const rows = Array.from({ length: input.shape[0] }, (_, row) => input.slice(row, 1));
  const outputs = rows.map(() => []);
  for (const side of [0, 1]) {
    const [w, b, r] = [tf.split(weights, 2, 1)[side], tf.split(bias, 2)[side], tf.unstack(recurrent)[side]];
    let first = 0;
    for (const length of lengths) {
      let [hidden, cell] = [tf.zeros([1, units]), tf.zeros([1, units])];
      for (let step = 0; step < length; step++) {
        const row = first + (side ? length - 1 - step : step);
        const [i, f, g, o] = tf.split(rows[row].matMul(w).add(b).add(hidden.matMul(r)), 4, 1);
        cell = f.sigmoid().mul(cell).add(i.sigmoid().mul(g.tanh()));
        hidden = o.sigmoid().mul(cell.tanh());
        outputs[row][side] = hidden;
      }
      first += length;
    }
  }
  return tf.stack(outputs.flat()).reshape([rows.length, 2 * units]);
}

const largestGap = (a, b) => tf.sub(a, b).abs().max().arraySync();

describe.each(['auto', 'wasm'])('BiLSTM on %s', (device) => {
  beforeAll(() => useDevice({ device, threads: 2 }));

  test.each([
    [[1], 3],
    [[5], 1],
    [[3, 1, 6, 2], 8],
    [[2, 4, 4, 1, 3, 2], 10],
  ])('matches a plain version for lengths %j and %i units', (lengths, units) => {
    const random = new Random(1);
    const layer = new BiLstm('lstm', WIDTH, units, random);
    const tokens = lengths.reduce((sum, length) => sum + length);
    const input = tf.tensor2d(random.normalArray(tokens * WIDTH, 1), [tokens, WIDTH]);
    const above = tf.tensor2d(random.normalArray(tokens * 2 * units, 1), [tokens, 2 * units]);
    const plain = (...tensors) => plainBiLstm(lengths, ...tensors);
    const tensors = [input, ...layer.parameters.map((parameter) => parameter.value)];

    const pass = layer.forward(input, new Recurrence(lengths));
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
  const [sentences, weights, gates, ...states] = [
    2,
    8 * units * units,
    40 * units,
    10 * units,
    10 * units,
    10 * units,
  ].map((length) => pair.allocate(length));
  const scratch = [0, 1].map(() => pair.allocate(pair.kernels.scratchBytes(1, units) / 4));
  new Int32Array(sentences.buffer, sentences.byteOffset).set([0, 5]);
  weights.set(random.normalArray(weights.length, 1));
  const fromInput = random.normalArray(gates.length, 1);
  const hidden = () => {
    gates.set(fromInput);
    states[1].fill(0);
    const matrices = [weights, gates, ...states].map(({ byteOffset }) => byteOffset);
    pair.run('forward', (side) => [
      side,
      scratch[side].byteOffset,
      sentences.byteOffset,
      1,
      units,
      ...matrices,
    ]);
    return [...states[1]];
  };
  const first = hidden();
  await vi.waitUntil(() => pair.hasPartner, { timeout: 60_000 });
  expect(hidden()).toEqual(first);
  expect(first).not.toContain(0);
});
