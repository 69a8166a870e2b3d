import * as tf from '@tensorflow/tfjs';
import type { Random } from '../common/random.ts';
import { kernels } from './kernels.ts';
import type { Pass } from './pass.ts';

/** Does nothing without `random`, that is, outside training. */
export function dropout(input: tf.Tensor2D, rate: number, random: Random | null): Pass {
  if (!random || rate === 0) return { output: input, backward: (gradient) => gradient };
  const mask = kernels().dropoutMask(input.shape, rate, random.bits());
  return { output: tf.mul(input, mask), backward: (gradient) => tf.mul(gradient, mask) };
}
