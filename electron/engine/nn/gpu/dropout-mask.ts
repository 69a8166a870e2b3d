import type * as tf from '@tensorflow/tfjs';
import { eachIndex, unfilled } from './shader.ts';

/** The hash is `scramble`. */
const draw = eachIndex({
  name: 'dropout mask',
  numbers: { seed: 'u32', threshold: 'u32', kept: 'f32' },
  reads: {},
  writes: { mask: 'f32' },
  code: /* wgsl */ `
    fn each(index: u32) {
      var bits = given.seed + index;
      bits = (bits ^ (bits >> 16)) * 0x7feb352du;
      bits = (bits ^ (bits >> 15)) * 0x846ca68bu;
      mask[index] = select(0.0, given.kept, (bits ^ (bits >> 16)) >= given.threshold);
    }`,
});

export function dropoutMask(shape: number[], rate: number, seed: number): tf.Tensor {
  const mask = unfilled(shape);
  draw(mask.size, { mask }, { seed, threshold: Math.floor(rate * 2 ** 32), kept: 1 / (1 - rate) });
  return mask;
}
