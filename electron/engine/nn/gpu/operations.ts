// Tensor operations that the backend does badly for our shapes, or not at all.
import * as tf from '@tensorflow/tfjs';
import type { GpuBackend } from './backend.ts';
import { product } from './product.ts';
import { SHORT_AXIS, shortMaximum, shortSum, type Reduction } from './reduction.ts';
import { eachIndex } from './shader.ts';

/** The backend binds every term of a sum at once, and a shader may have eight buffers. */
const MOST_TERMS = 7;

type Call = Parameters<tf.KernelFunc>[0];
type Operation = (call: Call) => tf.TensorInfo;

function addMany(call: Call, standard: Operation): tf.TensorInfo {
  const terms = call.inputs as unknown as tf.TensorInfo[];
  if (terms.length <= MOST_TERMS) return standard(call);
  const first = standard({ ...call, inputs: terms.slice(0, MOST_TERMS) as never });
  const sum = addMany({ ...call, inputs: [first, ...terms.slice(MOST_TERMS)] as never }, standard);
  (call.backend as tf.KernelBackend).disposeData(first.dataId);
  return sum;
}

function ifShort(reduce: Reduction): (call: Call, standard: Operation) => tf.TensorInfo {
  return (call, standard) => {
    const values = call.inputs.x as tf.TensorInfo;
    const { axis, reductionIndices, keepDims } = call.attrs as Partial<tf.SumAttrs & tf.MaxAttrs>;
    const [along, ...others] = tf.util.parseAxisParam((axis ?? reductionIndices)!, values.shape);
    const length = values.shape[along];
    if (values.dtype !== 'float32' || others.length > 0 || !(length > 0 && length <= SHORT_AXIS))
      return standard(call);
    const results = reduce(call.backend as GpuBackend, values, along);
    return keepDims ? { ...results, shape: values.shape.with(along, 1) } : results;
  };
}

/** Stacks of unlike depth, which are broadcast, are left to the backend. */
function multiply(call: Call, standard: Operation): tf.TensorInfo {
  const { a, b } = call.inputs as Record<'a' | 'b', tf.TensorInfo>;
  if (a.dtype !== 'float32' || !tf.util.arraysEqual(a.shape.slice(0, -2), b.shape.slice(0, -2)))
    return standard(call);
  return product(call.backend as GpuBackend, a, b, call.attrs as unknown as tf.BatchMatMulAttrs);
}

const toFloats = eachIndex({
  name: 'cast',
  numbers: {},
  reads: { whole: 'i32' },
  writes: { floats: 'f32' },
  code: /* wgsl */ `fn each(index: u32) { floats[index] = f32(whole[index]); }`,
});

/** The backend only renames the type of whole numbers, whose bits a shader of ours would read as floats. */
function castValues(call: Call, standard: Operation): tf.TensorInfo {
  const x = call.inputs.x as tf.TensorInfo;
  if (call.attrs?.dtype !== 'float32' || (x.dtype !== 'int32' && x.dtype !== 'bool')) return standard(call);
  const floats = (call.backend as GpuBackend).makeTensorInfo(x.shape, 'float32');
  toFloats(tf.util.sizeFromShape(x.shape), { whole: x, floats }, {});
  return floats;
}

export function replaceOperations(backendName: string): void {
  const replacements = {
    [tf.AddN]: addMany,
    [tf.BatchMatMul]: multiply,
    [tf.Cast]: castValues,
    [tf.Sum]: ifShort(shortSum),
    [tf.Max]: ifShort(shortMaximum),
  };
  for (const [name, replacement] of Object.entries(replacements)) {
    const standard = tf.getKernel(name, backendName);
    tf.unregisterKernel(name, backendName);
    tf.registerKernel({
      ...standard,
      kernelFunc: (call) => replacement(call, standard.kernelFunc as Operation),
    });
  }
}
