// Between the file's arrays and the fewer, larger tensors that the network computes with.
import * as tf from '@tensorflow/tfjs';
import { arrayShapes, cellPath, LSTM_LAYERS, type ElmoArrays, type ElmoOptions } from './options.ts';

/** The token encoder's names start with `encoder/`, and the LSTMs' with `lstm`. */
export type Tensors = Record<string, tf.Tensor>;

function widestFilter(options: ElmoOptions): number {
  return Math.max(...options.char_cnn.filters.map(([width]) => width));
}

/** Each tensor is built in a scope of its own, so that a large model is not held twice. */
export function packWeights(options: ElmoOptions, arrays: ElmoArrays): Tensors {
  const { filters, embedding, n_highway: highways } = options.char_cnn;
  const width = options.lstm.projection_dim;
  const shapes = arrayShapes(options);
  const matrix = (name: string): tf.Tensor2D => {
    const columns = shapes[name].at(-1)!;
    return tf.tensor2d(arrays[name], [arrays[name].length / columns, columns]);
  };
  const withBias = (weights: string, bias: string): tf.Tensor => tf.concat([matrix(weights), matrix(bias)]);
  const paddedBank = ([filterWidth]: number[], bank: number): tf.Tensor =>
    tf.pad(matrix(`CNN/W_cnn_${bank}`), [
      [0, (widestFilter(options) - filterWidth) * embedding.dim],
      [0, 0],
    ]);

  const builders: Record<string, () => tf.Tensor> = {
    'encoder/characters': () => matrix('char_embed'),
    'encoder/filters': () => tf.concat(filters.map(paddedBank), 1),
    'encoder/bias': () => tf.concat(filters.map((_, bank) => tf.tensor1d(arrays[`CNN/b_cnn_${bank}`]))),
    'encoder/projection': () => withBias('CNN_proj/W_proj', 'CNN_proj/b_proj'),
  };
  for (let layer = 0; layer < highways; layer++) {
    const half = (part: string): tf.Tensor =>
      withBias(`CNN_high_${layer}/W_${part}`, `CNN_high_${layer}/b_${part}`);
    builders[`encoder/highway${layer}`] = () => tf.concat([half('carry'), half('transform')], 1);
  }
  for (let layer = 0; layer < LSTM_LAYERS; layer++) {
    const stacked = (part: (cell: string) => tf.Tensor) => () =>
      tf.stack([0, 1].map((direction) => tf.tidy(() => part(cellPath(direction, layer)))));
    builders[`lstm${layer}/input`] = stacked((cell) =>
      tf.concat([tf.slice(matrix(`${cell}/W_0`), 0, width), matrix(`${cell}/B`)]),
    );
    builders[`lstm${layer}/recurrent`] = stacked((cell) => tf.slice(matrix(`${cell}/W_0`), width));
    builders[`lstm${layer}/projection`] = stacked((cell) => matrix(`${cell}/W_P_0`));
  }
  return Object.fromEntries(Object.entries(builders).map(([name, build]) => [name, tf.keep(tf.tidy(build))]));
}

export function unpackWeights(options: ElmoOptions, weights: Tensors): ElmoArrays {
  const { filters, embedding, n_highway: highways } = options.char_cnn;
  const arrays: ElmoArrays = {};
  const put = (name: string, tensor: tf.Tensor): void => void (arrays[name] = tensor.dataSync<'float32'>());
  const splitBias = (matrix: tf.Tensor): tf.Tensor[] => tf.split(matrix, [matrix.shape[0] - 1, 1]);
  const putWithBias = (group: string, part: string, matrix: tf.Tensor): void => {
    const [rows, bias] = splitBias(matrix);
    put(`${group}/W_${part}`, rows);
    put(`${group}/b_${part}`, bias);
  };

  tf.tidy(() => {
    put('char_embed', weights['encoder/characters']);
    const counts = filters.map(([, count]) => count);
    const banks = tf.split(weights['encoder/filters'], counts, 1);
    tf.split(weights['encoder/bias'], counts).forEach((bias, bank) => {
      put(`CNN/W_cnn_${bank}`, tf.slice(banks[bank], 0, filters[bank][0] * embedding.dim));
      put(`CNN/b_cnn_${bank}`, bias);
    });
    putWithBias('CNN_proj', 'proj', weights['encoder/projection']);
  });
  for (let layer = 0; layer < highways; layer++) {
    tf.tidy(() => {
      const [carry, transform] = tf.split(weights[`encoder/highway${layer}`], 2, 1);
      putWithBias(`CNN_high_${layer}`, 'carry', carry);
      putWithBias(`CNN_high_${layer}`, 'transform', transform);
    });
  }
  for (let layer = 0; layer < LSTM_LAYERS; layer++) {
    for (const direction of [0, 1]) {
      tf.tidy(() => {
        const own = (part: string): tf.Tensor =>
          tf.squeeze(tf.slice(weights[`lstm${layer}/${part}`], direction, 1), [0]);
        const [input, bias] = splitBias(own('input'));
        put(`${cellPath(direction, layer)}/W_0`, tf.concat([input, own('recurrent')]));
        put(`${cellPath(direction, layer)}/B`, bias);
        put(`${cellPath(direction, layer)}/W_P_0`, own('projection'));
      });
    }
  }
  return arrays;
}
