// Matrix products by each device's fast route. WebAssembly has one only for plain two-dimensional products.
import * as tf from '@tensorflow/tfjs';

const plainOnly = (): boolean => tf.getBackend() === 'wasm';

/** aᵀ · b */
export function transposedTimes(a: tf.Tensor2D, b: tf.Tensor2D): tf.Tensor2D {
  return plainOnly() ? tf.matMul(tf.transpose(a), b) : tf.matMul(a, b, true, false);
}

/** a · bᵀ */
export function timesTransposed(a: tf.Tensor2D, b: tf.Tensor2D): tf.Tensor2D {
  return plainOnly() ? tf.matMul(a, tf.transpose(b)) : tf.matMul(a, b, false, true);
}

/** Prepares to multiply many stacks of matrices, each matrix by its partner in `right`. */
export function stackedProduct(right: tf.Tensor3D): (left: tf.Tensor) => tf.Tensor {
  if (!plainOnly()) return (left) => tf.matMul(left, right);
  const partners = tf.unstack(right);
  return (left) => tf.stack(tf.unstack(left).map((matrix, index) => tf.matMul(matrix, partners[index])));
}
