// Matrix products by each device's fast route. WebAssembly has one only for plain two-dimensional products.
import * as tf from '@tensorflow/tfjs';

export const GPU_BACKEND = 'webgpu';

const plainOnly = (): boolean => tf.getBackend() === 'wasm';
const onGpu = (): boolean => tf.getBackend() === GPU_BACKEND;

/** Only a GPU has a fast route for a whole stack of matrices. */
export const multipliesStacks = onGpu;

/** A good size for a product's result: few enough to stay in a processor's cache, or enough to occupy a GPU. */
export const elementsAtOnce = (): number => (onGpu() ? 2 ** 24 : 2 ** 19);

/** aᵀ · b */
export function transposedTimes(a: tf.Tensor2D, b: tf.Tensor2D): tf.Tensor2D {
  return plainOnly() ? tf.matMul(tf.transpose(a), b) : tf.matMul(a, b, true, false);
}

/** a · bᵀ */
export function timesTransposed(a: tf.Tensor2D, b: tf.Tensor2D): tf.Tensor2D {
  return plainOnly() ? tf.matMul(a, tf.transpose(b)) : tf.matMul(a, b, false, true);
}

/** Prepares to multiply many matrices by `right`. */
export function repeatedProduct(right: tf.Tensor2D): (left: tf.Tensor) => tf.Tensor {
  const [rows, columns] = right.shape;
  if (plainOnly() || onGpu() || rows >= columns) return (left) => tf.matMul(left, right);
  // With few rows on the left, oneDNN is twice as fast on a tall matrix: long rows collide in the cache.
  const tall = tf.transpose(right);
  return (left) => tf.matMul(left, tall, false, true);
}

/** The same for stacks of matrices, each multiplied by its partner in `right`. */
export function stackedProduct(right: tf.Tensor3D): (left: tf.Tensor) => tf.Tensor {
  if (multipliesStacks()) return (left) => tf.matMul(left, right);
  const partners = tf.unstack(right).map((matrix) => repeatedProduct(matrix as tf.Tensor2D));
  return (left) => tf.stack(tf.unstack(left).map((matrix, index) => partners[index](matrix)));
}
