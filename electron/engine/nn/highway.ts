import * as tf from '@tensorflow/tfjs';
import { affine, type AffinePass } from './affine.ts';

export function reluSlope(values: tf.Tensor): tf.Tensor {
  return tf.cast(tf.greater(values, 0), 'float32');
}

/** `weights` has the gate's columns, then the transform's. The gate weights the transformed branch. */
export function highway(input: tf.Tensor, weights: tf.Tensor): AffinePass {
  const both = affine(input, weights);
  const [gateSum, transformSum] = tf.split(both.output, 2, 1);
  const gate = tf.sigmoid(gateSum);
  const change = tf.mul(gate, tf.sub(tf.relu(transformSum), input));
  return {
    output: tf.add(input, change),
    backward(gradient) {
      const transformed = tf.mul(gradient, gate);
      const carried = tf.sub(gradient, transformed);
      const sums = tf.concat([tf.mul(carried, change), tf.mul(transformed, reluSlope(transformSum))], 1);
      const inner = both.backward(sums);
      return { input: tf.add(carried, inner.input), weights: inner.weights };
    },
  };
}
