// Each kernel against the processor's, at sizes that do not fit its workgroups.
import * as tf from '@tensorflow/tfjs';
import { expect, it } from 'vitest';
import { Random } from '../../electron/engine/common/random.ts';
import { useDevice } from '../../electron/engine/nn/device.ts';
import { kernels, STORE_PARTS } from '../../electron/engine/nn/kernels.ts';
import { describeOnGpu, expectSameOnBoth } from './support.js';

function drawing(limit = 1) {
  const random = new Random(1);
  return (...shape) => tf.tensor(random.uniformArray(tf.util.sizeFromShape(shape), limit), shape);
}

describeOnGpu('the kernels', () => {
  it.each([
    ['sigmoid gates', false],
    ['hard gates and masks', true],
  ])('run the recurrence and its gradient with %s', (_, hardGates) =>
    expectSameOnBoth(() => {
      const [lengths, tokens, units] = [[3, 1, 9, 4, 4, 2], 23, 19];
      const draw = drawing();
      const pass = kernels().recurrence(lengths)({
        fromInput: tf.mul(draw(tokens, 8 * units), 3),
        bias: draw(8 * units),
        recurrent: tf.mul(draw(2, units, 4 * units), 0.4),
        hardGates,
        masks: hardGates ? kernels().dropoutMask([lengths.length, 8 * units], 0.25, 2 ** 32 - 7) : null,
      });
      const hidden = tf.add(pass.hidden, 0);
      const { previous, gates } = pass.backward(draw(tokens, 2 * units));
      return { hidden, previous: tf.concat(previous), gates };
    }),
  );

  it('take the CRF over a long sentence, a one-word one and many tags', () =>
    expectSameOnBoth(() => {
      const [random, draw, tags] = [new Random(2), drawing(5), 37];
      const gold = [200, 1, 6].map((length) => Array.from({ length }, () => random.below(tags)));
      return kernels().chainLoss(draw(207, tags), draw(tags + 2, tags), gold);
    }));

  it('sum rows in groups that are long, empty and left out', () =>
    expectSameOnBoth(() => {
      const groups = Int32Array.from({ length: 700 }, (_, row) => [3, -1, 3, 0, 3][row % 5]);
      return { sums: kernels().sumRows(drawing()(700, 3), groups, 5) };
    }));

  it('update all of a store or some rows, and average it', () =>
    expectSameOnBoth(async () => {
      const draw = drawing();
      const store = kernels().store([5, 3], new Random(4).uniformArray(15, 1));
      const decays = { meanDecay: 0.9, squareDecay: 0.99, squareShare: 0.01 };
      const rule = { ...decays, meanRate: 0.1, gradientRate: 0.02, epsilon: 1e-3 };
      store.write('square', new Float32Array(15).fill(0.01));
      store.descend(draw(5, 3), rule);
      store.blend(1);
      store.descend(draw(2, 3), rule, { rows: Int32Array.of(4, 1), scale: tf.scalar(0.5) });
      store.blend(0.3);
      const parts = { rows: store.rows(Int32Array.of(1, 1, 0)) };
      for (const part of STORE_PARTS) parts[part] = await store.read(part);
      store.dispose();
      return parts;
    }));

  it('multiply matrices and stacks either way round, across tiles and in slices', () =>
    expectSameOnBoth(() => {
      const draw = drawing();
      return {
        plain: tf.matMul(draw(67, 19), draw(19, 70)),
        single: tf.matMul(draw(1, 3), draw(3, 1)),
        sliced: tf.matMul(draw(401, 5), draw(401, 7), true, false),
        both: tf.matMul(draw(9, 4), draw(66, 9), true, true),
        stacked: tf.matMul(draw(2, 3, 290), draw(2, 6, 290), false, true),
      };
    }));

  it('reduce short and long axes, add many terms and cast', () =>
    expectSameOnBoth(() => {
      const values = drawing()(3, 70, 5);
      return {
        first: tf.sum(values, 0),
        long: tf.sum(values, 1),
        last: tf.add(values, tf.max(values, -1, true)),
        all: tf.sum(values),
        many: tf.addN(Array(16).fill(values)),
        counted: tf.sum(tf.cast(tf.greater(values, 0), 'float32'), 2),
      };
    }));

  it('keep memory bounded when every batch has another size', async () => {
    await useDevice({ device: 'gpu' });
    for (let rows = 200; rows < 500; rows++) {
      tf.tidy(() => void tf.tensor(new Float32Array(rows * 256)).neg());
      if (rows % 5 === 0) await tf.tidy(() => tf.scalar(1).neg()).data();
    }
    // Without reuse it would be 215 MB.
    expect(tf.memory().numBytesAllocatedInGPU).toBeLessThan(40e6);
  });
});
