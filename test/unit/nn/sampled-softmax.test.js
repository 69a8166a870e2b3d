import * as tf from '@tensorflow/tfjs';
import { beforeAll, expect, it } from 'vitest';
import { Random } from '../../../electron/engine/common/random.ts';
import { useDevice } from '../../../electron/engine/nn/device.ts';
import { kernels } from '../../../electron/engine/nn/kernels.ts';
import { allWords, sampledSoftmax, sampleWords } from '../../../electron/engine/nn/sampled-softmax.ts';

beforeAll(() => useDevice({ threads: 1 }));

it.each([
  ['sampled', 40, () => sampleWords(40, 8, new Random(3))],
  ['full, in several chunks', 5000, () => allWords(5000)],
])('has the loss and gradients of a plain softmax when %s', (_, words, draw) => {
  const [width, positions] = [3, 150];
  const random = new Random(1);
  const layer = kernels().store([words, width + 1], random.uniformArray(words * (width + 1), 1));
  const input = tf.tensor(random.uniformArray(positions * width, 2), [positions, width]);
  const targets = Int32Array.from({ length: positions }, () => random.below(words));
  const candidates = draw();
  const { loss, gradients } = sampledSoftmax(layer, input, targets, candidates, 0.5);

  const all = [...Array(words).keys()];
  const isTarget = tf.cast(tf.oneHot(tf.tensor1d(targets, 'int32'), words), 'float32');
  const isDrawn = new Set(candidates.words);
  const competes = tf.maximum(
    isTarget,
    all.map((word) => Number(isDrawn.has(word))),
  );
  const { value, grads } = tf.valueAndGrads((hidden, rows) => {
    const extended = tf.concat([hidden, tf.ones([positions, 1])], 1);
    const logits = extended.matMul(rows.transpose()).sub(all.map(candidates.logChance ?? (() => 0)));
    return logits.exp().mul(competes).sum(1).log().sum().sub(logits.mul(isTarget).sum()).mul(0.5);
  })([input, layer.value]);

  const rows = kernels().sumRows(gradients.rows, gradients.words, words);
  expect(loss.arraySync() / 2).toBeCloseTo(value.arraySync(), 2);
  expect(grads[0].sub(gradients.input).abs().max().arraySync()).toBeLessThan(1e-4);
  expect(grads[1].sub(rows).abs().max().arraySync()).toBeLessThan(1e-4);
});

it('draws each word about as often as it says', () => {
  const random = new Random(1);
  const draws = Array.from({ length: 2000 }, () => sampleWords(1000, 50, random));
  for (const word of [0, 10, 100]) {
    const seen = draws.filter(({ words }) => words.includes(word)).length;
    const expected = draws.reduce((sum, { logChance }) => sum + Math.exp(logChance(word)), 0);
    expect(Math.abs(seen - expected)).toBeLessThan(3 * Math.sqrt(expected));
  }
});
