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

/** oneDNN runs at half its speed on rows of a multiple of this many numbers, which collide in the cache. */
const COLLIDING_WIDTH = 256;
const SPARE_COLUMNS = 16;

/** aᵀ · `count` columns of b */
export function transposedTimesColumns(
  a: tf.Tensor2D,
  b: tf.Tensor2D,
  first: number,
  count: number,
): tf.Tensor2D {
  const width = b.shape[1];
  if (count === width) return transposedTimes(a, b);
  const spare = onGpu() || count % COLLIDING_WIDTH !== 0 ? 0 : Math.min(SPARE_COLUMNS, width - count);
  const start = Math.min(first, width - count - spare);
  return tf.tidy(() => {
    const product = transposedTimes(a, tf.slice(b, [0, start], [-1, count + spare]));
    return spare === 0 ? product : tf.slice(product, [0, first - start], [-1, count]);
  });
}

/** a · bᵀ */
export function timesTransposed(a: tf.Tensor2D, b: tf.Tensor2D): tf.Tensor2D {
  return plainOnly() ? tf.matMul(a, tf.transpose(b)) : tf.matMul(a, b, false, true);
}

/** The sum of all rows. On a processor, a product with ones is several times as fast as `tf.sum`. */
export function sumOfRows(matrix: tf.Tensor2D): tf.Tensor {
  if (onGpu()) return tf.sum(matrix, 0);
  return tf.reshape(tf.matMul(tf.ones([1, matrix.shape[0]]), matrix), [-1]);
}

/** Prepares to multiply many matrices by `right`. */
function repeatedProduct(right: tf.Tensor2D): (left: tf.Tensor) => tf.Tensor {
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
