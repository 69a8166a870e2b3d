// Sums and maxima along a short axis. The backend gives each result a whole workgroup, and transposes first.
import * as tf from '@tensorflow/tfjs';
import type { GpuBackend } from './backend.ts';
import { eachIndex } from './shader.ts';

/** Up to this length, one thread for each result is better. */
export const SHORT_AXIS = 64;

export type Reduction = (backend: GpuBackend, values: tf.TensorInfo, axis: number) => tf.TensorInfo;

function reduction(name: string, combined: string): Reduction {
  const reduce = eachIndex({
    name,
    numbers: { length: 'u32', stride: 'u32' },
    reads: { values: 'f32' },
    writes: { results: 'f32' },
    code: /* wgsl */ `
      fn each(index: u32) {
        let first = index / given.stride * given.length * given.stride + index % given.stride;
        var result = values[first];
        for (var at = 1u; at < given.length; at++) {
          let value = values[first + at * given.stride];
          result = ${combined};
        }
        results[index] = result;
      }`,
  });
  return (backend, values, axis) => {
    const results = backend.makeTensorInfo(values.shape.toSpliced(axis, 1), 'float32');
    const stride = tf.util.sizeFromShape(values.shape.slice(axis + 1));
    reduce(tf.util.sizeFromShape(results.shape), { values, results }, { length: values.shape[axis], stride });
    return results;
  };
}

export const shortSum = reduction('short sum', 'result + value');
export const shortMaximum = reduction('short maximum', 'max(result, value)');
