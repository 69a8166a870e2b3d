// The hand-written passes against a plain version, and against TensorFlow.js's own gradient of that.
import * as tf from '@tensorflow/tfjs';
import { describe, expect, it } from 'vitest';
import { Random } from '../../../../electron/engine/common/random.ts';
import { encodeTokens, runStacks } from '../../../../electron/engine/embeddings/elmo/network.ts';
import { arrayShapes, cellPath } from '../../../../electron/engine/embeddings/elmo/options.ts';
import { FILLER, spell } from '../../../../electron/engine/embeddings/elmo/spelling.ts';
import { packWeights } from '../../../../electron/engine/embeddings/elmo/weights.ts';
import { useDevice } from '../../../../electron/engine/nn/device.ts';
import { largestDifference, randomArrays, tinyOptions } from './support.js';

function plainEncoder({ char_cnn: cnn }, weights, spellings) {
  const length = cnn.max_characters_per_token;
  const ids = spellings.flatMap((word) => Array.from({ length }, (_, at) => word[at] ?? FILLER));
  const characters = tf
    .matMul(tf.cast(tf.oneHot(ids, 261), 'float32'), weights.char_embed)
    .reshape([spellings.length, length, -1]);
  const banks = cnn.filters.map(([width, count], bank) => {
    const kernel = weights[`CNN/W_cnn_${bank}`].reshape([-1, count]);
    const sums = Array.from({ length: length - width + 1 }, (_, at) =>
      characters.slice([0, at], [-1, width]).reshape([spellings.length, -1]).matMul(kernel),
    );
    return tf[cnn.activation](
      sums.reduce((most, sum) => tf.maximum(most, sum)).add(weights[`CNN/b_cnn_${bank}`]),
    );
  });
  const dense = (input, group, part) =>
    input.matMul(weights[`${group}/W_${part}`]).add(weights[`${group}/b_${part}`]);
  let features = tf.concat(banks, 1);
  for (let layer = 0; layer < cnn.n_highway; layer++) {
    const gate = dense(features, `CNN_high_${layer}`, 'carry').sigmoid();
    features = gate
      .mul(dense(features, `CNN_high_${layer}`, 'transform').relu())
      .add(tf.sub(1, gate).mul(features));
  }
  return dense(features, 'CNN_proj', 'proj');
}

function plainStacks({ lstm }, weights, input, start, masks) {
  const clip = (values, limit) => (limit ? values.clipByValue(-limit, limit) : values);
  const run = (layer, inputs) =>
    tf.stack(
      tf.unstack(inputs).map((sequence, direction) => {
        const path = cellPath(direction, layer);
        let [cell, output] = [start[layer].cell, start[layer].output].map(
          (both) => tf.unstack(both)[direction],
        );
        const outputs = tf.split(sequence, sequence.shape[0] / cell.shape[0]).map((step) => {
          const sums = tf.concat([step, output], 1).matMul(weights[`${path}/W_0`]).add(weights[`${path}/B`]);
          const [i, g, f, o] = tf.split(sums, 4, 1);
          cell = clip(f.add(1).sigmoid().mul(cell).add(i.sigmoid().mul(g.tanh())), lstm.cell_clip);
          output = clip(o.sigmoid().mul(cell.tanh()).matMul(weights[`${path}/W_P_0`]), lstm.proj_clip);
          return output;
        });
        return tf.concat(outputs);
      }),
    );
  const skipped = run(0, input.mul(masks[0])).mul(masks[1]);
  return run(1, skipped).add(skipped).mul(masks[2]);
}

describe.each(['auto', 'wasm'])('on device %s', (device) => {
  it.each([
    ['ReLU and clips that bite', { lstm: { cell_clip: 0.4, proj_clip: 0.15 } }],
    ['tanh and no clips', { lstm: { cell_clip: null, proj_clip: null }, cnn: { activation: 'tanh' } }],
  ])('matches a plain version with %s', async (_, change) => {
    await useDevice({ device, threads: 1 });
    const options = tinyOptions(change);
    const arrays = randomArrays(options);
    const random = new Random(2);
    const draw = (...shape) =>
      tf.tensor(
        random.uniformArray(
          shape.reduce((a, b) => a * b),
          1,
        ),
        shape,
      );
    // Repeated letters tie for the maximum, and the longest words leave no room for the filler.
    const tokens = 'a aaaa mg hypertension pain . µg abcdefgh abcdefghi 100 of ok'.split(' ');
    const spellings = tokens.map((token) => spell(token, options));
    const shape = [2, 6, 4];
    const start = [0, 1].map(() => ({ cell: draw(2, 2, 5), output: draw(2, 2, 4) }));
    const masks = [draw(...shape), draw(...shape), draw(...shape)];
    const slope = draw(...shape);

    const names = Object.keys(arrays);
    const { value, grads } = tf.valueAndGrads((...tensors) => {
      const weights = Object.fromEntries(names.map((name, at) => [name, tensors[at]]));
      return plainStacks(
        options,
        weights,
        plainEncoder(options, weights, spellings).reshape(shape),
        start,
        masks,
      );
    })(
      names.map((name) => tf.tensor(arrays[name], arrayShapes(options)[name])),
      slope,
    );
    const expected = packWeights(
      options,
      Object.fromEntries(names.map((name, at) => [name, grads[at].dataSync()])),
    );

    const network = { options, weights: packWeights(options, arrays) };
    const encoded = encodeTokens(network, spellings);
    const stacks = runStacks(network, encoded.output.reshape(shape), start, masks);
    const fromStacks = stacks.backward(slope);
    const gradients = { ...fromStacks.weights, ...encoded.backward(fromStacks.input.reshape([-1, 4])) };

    expect(largestDifference(stacks.top.dataSync(), value.dataSync())).toBeLessThan(1e-5);
    for (const [name, tensor] of Object.entries(expected)) {
      const size = tensor.abs().max().arraySync();
      expect(largestDifference(gradients[name].dataSync(), tensor.dataSync()) / size, name).toBeLessThan(
        1e-3,
      );
    }
  });
});
