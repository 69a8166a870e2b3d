// Products with a bias, for a matrix or for a stack of matrices that each have their own weights.
import * as tf from '@tensorflow/tfjs';
import { multipliesStacks, timesTransposed, transposedTimes } from './products.ts';

export interface AffinePass {
  output: tf.Tensor;
  backward(outputGradient: tf.Tensor): { input: tf.Tensor; weights: tf.Tensor };
}

/** The product of two matrices, or of two equally deep stacks of them. */
export function product(left: tf.Tensor, right: tf.Tensor, transpose?: 'left' | 'right'): tf.Tensor {
  return tf.tidy(() => {
    if (left.rank === 3 && !multipliesStacks()) {
      const partners = tf.unstack(right);
      return tf.stack(tf.unstack(left).map((matrix, depth) => product(matrix, partners[depth], transpose)));
    }
    const multiply = transpose ? { left: transposedTimes, right: timesTransposed }[transpose] : tf.matMul;
    return multiply(left as tf.Tensor2D, right as tf.Tensor2D);
  });
}

/** Appends a column of ones, so that a product adds a bias that is kept with the weights. */
export function withOnes(rows: tf.Tensor): tf.Tensor {
  return tf.concat([rows, tf.fill([...rows.shape.slice(0, -1), 1], 1)], rows.rank - 1);
}

/** The bias is the last row of `weights`. */
export function affine(input: tf.Tensor, weights: tf.Tensor): AffinePass {
  const extended = withOnes(input);
  const withoutBias = [...weights.shape].with(-2, input.shape.at(-1)!);
  return {
    output: product(extended, weights),
    backward: (gradient) => ({
      input: product(gradient, tf.slice(weights, 0, withoutBias), 'right'),
      weights: product(extended, gradient, 'left'),
    }),
  };
}
