import * as tf from '@tensorflow/tfjs';
import { beforeAll, describe, expect, test } from 'vitest';
import { Random } from '../../../electron/engine/common/random.ts';
import { useDevice } from '../../../electron/engine/nn/device.ts';
import { BiLstm } from '../../../electron/engine/nn/lstm.ts';
import { Schedule } from '../../../electron/engine/nn/schedule.ts';

const UNITS = 3;
const WIDTH = 4;

/** One token and one direction at a time, for TensorFlow.js to differentiate. */
function plainBiLstm(lengths, input, weights, bias, recurrent) {
  const rows = Array.from({ length: input.shape[0] }, (_, row) => input.slice(row, 1));
  const outputs = rows.map(() => []);
  for (const side of [0, 1]) {
    const [w, b, r] = [tf.split(weights, 2, 1)[side], tf.split(bias, 2)[side], tf.unstack(recurrent)[side]];
    let first = 0;
    for (const length of lengths) {
      let [hidden, cell] = [tf.zeros([1, UNITS]), tf.zeros([1, UNITS])];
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
  return tf.stack(outputs.flat()).reshape([rows.length, 2 * UNITS]);
}

const largestGap = (a, b) => tf.sub(a, b).abs().max().arraySync();

describe.each(['auto', 'wasm'])('BiLSTM on %s', (device) => {
  beforeAll(() => useDevice({ device, threads: 1 }));

  test.each([[[1]], [[5]], [[3, 1, 6, 2]]])('matches a plain version for lengths %j', (lengths) => {
    const random = new Random(1);
    const layer = new BiLstm('lstm', WIDTH, UNITS, random);
    const schedule = new Schedule(lengths);
    const input = tf.tensor2d(random.normalArray(schedule.tokens * WIDTH, 1), [schedule.tokens, WIDTH]);
    const above = tf.tensor2d(random.normalArray(schedule.tokens * 2 * UNITS, 1), [
      schedule.tokens,
      2 * UNITS,
    ]);
    const plain = (...tensors) => plainBiLstm(lengths, ...tensors);
    const tensors = [input, ...layer.parameters.map((parameter) => parameter.value)];

    const pass = layer.forward(input, schedule);
    const gradients = [pass.backward(above), ...layer.parameters.map((parameter) => parameter.gradient)];

    expect(largestGap(pass.output, plain(...tensors))).toBeLessThan(1e-5);
    tf.grads(plain)(tensors, above).forEach((expected, index) => {
      expect(gradients[index].shape).toEqual(expected.shape);
      expect(largestGap(gradients[index], expected)).toBeLessThan(1e-5);
    });
  });
});
