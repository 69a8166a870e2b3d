import * as tf from '@tensorflow/tfjs';
import type { Random } from '../common/random.ts';
import { kernels } from './kernels.ts';
import type { Pass } from './pass.ts';

/** 0 with probability `rate`, and otherwise 1/(1 − rate). */
export function dropoutMask(length: number, rate: number, random: Random): Float32Array {
  const mask = new Float32Array(length);
  const threshold = rate * 2 ** 32;
  const kept = 1 / (1 - rate);
  // A product, because a branch here would be mispredicted half of the time.
  for (let at = 0; at < length; at++) mask[at] = kept * Number(random.bits() >= threshold);
  return mask;
}

/** Does nothing without `random`, that is, outside training. */
export function dropout(input: tf.Tensor2D, rate: number, random: Random | null): Pass {
  if (!random || rate === 0) return { output: input, backward: (gradient) => gradient };
  const mask = kernels().dropoutMask(input.shape, rate, random.bits());
  return { output: tf.mul(input, mask), backward: (gradient) => tf.mul(gradient, mask) };
}
