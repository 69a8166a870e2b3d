// The kernels for native TensorFlow and for its WebAssembly stand-in. Both keep tensors in ordinary memory.
import * as tf from '@tensorflow/tfjs';
import { scramble, type Kernels } from '../kernels.ts';
import { cellStep } from './cell-step.ts';
import { chainLoss } from './chain-loss.ts';
import { KernelPair } from './kernel-pair.ts';
import { cpuRecurrence } from './recurrence.ts';
import { CpuStore } from './store.ts';

function dropoutMask(shape: number[], rate: number, seed: number): tf.Tensor {
  const mask = new Float32Array(tf.util.sizeFromShape(shape));
  const threshold = Math.floor(rate * 2 ** 32);
  const kept = 1 / (1 - rate);
  // A product, because a branch here would be mispredicted half of the time.
  for (let at = 0; at < mask.length; at++) mask[at] = kept * Number(scramble((seed + at) | 0) >= threshold);
  return tf.tensor(mask, shape);
}

function sumRows(rows: tf.Tensor2D, groups: Int32Array, groupCount: number): tf.Tensor2D {
  const width = rows.shape[1];
  const values = rows.dataSync<'float32'>();
  const sums = new Float32Array(groupCount * width);
  groups.forEach((group, row) => {
    if (group < 0) return;
    for (let column = 0; column < width; column++)
      sums[group * width + column] += values[row * width + column];
  });
  return tf.tensor2d(sums, [groupCount, width]);
}

let pair: KernelPair | undefined;

/** The first recurrence in a process settles its number of threads. */
export function cpuKernels(threads: number): Kernels {
  return {
    store: (shape, values) => new CpuStore(shape, values),
    recurrence: (lengths) => cpuRecurrence((pair ??= new KernelPair(threads)), lengths),
    cellStep,
    chainLoss,
    dropoutMask,
    sumRows,
  };
}
