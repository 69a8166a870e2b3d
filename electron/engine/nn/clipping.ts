import * as tf from '@tensorflow/tfjs';

export function clip(values: tf.Tensor, limit: number | null): tf.Tensor {
  return limit === null ? values : tf.clipByValue(values, -limit, limit);
}

export function unlessClipped(gradient: tf.Tensor, clipped: tf.Tensor, limit: number | null): tf.Tensor {
  return limit === null ? gradient : tf.mul(gradient, tf.cast(tf.less(tf.abs(clipped), limit), 'float32'));
}

/** The length of all of the tensors as one vector. */
export function jointNorm(tensors: tf.Tensor[]): tf.Tensor {
  // Row by row first: a GPU gives each sum to one of its cores.
  const rowSums = (tensor: tf.Tensor): tf.Tensor =>
    tf.tidy(() => tf.sum(tf.square(tf.reshape(tensor, [-1, tensor.shape.at(-1)!])), 1));
  return tf.tidy(() => tf.sqrt(tf.sum(tf.concat(tensors.map(rowSums)))));
}
