import * as tf from '@tensorflow/tfjs';
import { beforeAll, describe, expect, test } from 'vitest';
import { withBytes } from '../../../electron/engine/nn/cpu/copying.ts';
import { useDevice } from '../../../electron/engine/nn/device.ts';
import { sumOfRows, transposedTimesColumns } from '../../../electron/engine/nn/products.ts';

describe.each(['auto', 'wasm'])('on %s', (device) => {
  beforeAll(() => useDevice({ device }));

  test.each([
    [512, 0, 256],
    [512, 256, 256],
    [768, 256, 256],
    [260, 4, 256],
    [256, 0, 256],
    [40, 10, 10],
  ])('of %i columns, a product from column %i has the next %i', (width, first, count) => {
    const numbered = tf.reshape(tf.range(0, 2 * width), [2, width]);
    const product = transposedTimesColumns(
      tf.tensor2d([
        [1, 0],
        [1, 2],
      ]),
      numbered,
      first,
      count,
    );
    const columns = Array.from({ length: count }, (_, at) => first + at);
    expect(product.arraySync()).toEqual([
      columns.map((at) => 2 * at + width),
      columns.map((at) => 2 * (at + width)),
    ]);
  });

  test('rows are summed', () => {
    expect(
      sumOfRows(
        tf.tensor2d([
          [1, 2, 3],
          [10, 20, 30],
        ]),
      ).arraySync(),
    ).toEqual([11, 22, 33]);
  });

  test('a tensor whose bytes were lent keeps its values', () => {
    for (const tensor of [tf.tensor1d([1, 2]), tf.add([0, 1], 1)]) {
      const lent = new Float32Array(2);
      withBytes(tensor, (bytes) => bytes.copy(Buffer.from(lent.buffer)));
      expect([[...lent], tensor.arraySync()]).toEqual([
        [1, 2],
        [1, 2],
      ]);
    }
  });
});
