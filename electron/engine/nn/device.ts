import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import * as tf from '@tensorflow/tfjs';
import type { Diagnosis } from '../../contract/calls.ts';
import { UserError } from '../../contract/errors.ts';
import type { Compute } from '../../contract/jobs.ts';
import type { Device } from '../../contract/learning/settings.ts';
import { cpuKernels } from './cpu/kernels.ts';
import { findGpu } from './gpu/probe.ts';
import { setKernels } from './kernels.ts';
import { preferOneDnn } from './onednn.ts';
import { GPU_BACKEND } from './products.ts';

const require = createRequire(import.meta.url);

/** Plain JavaScript, which is always there. */
const PLAIN_BACKEND = 'cpu';
const NO_NATIVE = 'Native TensorFlow is not installed. In a checkout, "npm run setup" tries again.';

let hasNative: boolean | undefined;

/** TensorFlow reads its thread counts once, so the first call in a process settles them. */
function loadNative(threads: number = availableParallelism()): boolean {
  if (hasNative !== undefined) return hasNative;
  process.env.TF_CPP_MIN_LOG_LEVEL = '3';
  process.env.TF_NUM_INTRAOP_THREADS = String(threads);
  process.env.TF_NUM_INTEROP_THREADS = '1';
  // tfjs-node still calls these two, which Node has dropped.
  Object.assign(require('node:util'), {
    isNullOrUndefined: (value: unknown) => value === null || value === undefined,
    isArray: Array.isArray,
  });
  try {
    require('@tensorflow/tfjs-node');
  } catch {
    return (hasNative = false);
  }
  preferOneDnn();
  return (hasNative = true);
}

/** Makes a device the one that all tensors of this process use. Here "auto" is the faster of the processor's two. */
export async function useDevice({ device = 'auto', threads }: Compute = {}): Promise<Device> {
  if (device === 'gpu') {
    setKernels(await (await import('./gpu/open.ts')).openGpu());
    return 'gpu';
  }
  setKernels(cpuKernels(threads ?? availableParallelism()));
  if (device !== 'wasm' && loadNative(threads)) {
    await tf.setBackend('tensorflow');
    return 'cpu';
  }
  if (device === 'cpu') throw new UserError('no-device', `${NO_NATIVE} Choose "auto" to use WebAssembly.`);
  require('@tensorflow/tfjs-backend-wasm');
  if (!(await tf.setBackend('wasm'))) throw new UserError('no-device', 'WebAssembly could not be started.');
  return 'wasm';
}

/** Frees all of the GPU's memory. Tensors that were on it can only be disposed of. */
export function closeGpu(): void {
  if (!tf.findBackendFactory(GPU_BACKEND)) return;
  // Left with no backend, TensorFlow.js would start a second native one, which lacks the first one's tensors.
  if (tf.getBackend() === GPU_BACKEND) void tf.setBackend(PLAIN_BACKEND);
  tf.removeBackend(GPU_BACKEND);
}

async function describeGpu(): Promise<{ available: boolean; detail: string }> {
  const found = await findGpu();
  if (!found.adapter) return { available: false, detail: found.reason };
  const { name, isSoftware } = found.adapter;
  return {
    available: true,
    detail: isSoftware ? `Imitated in software, and very slow: ${name}.` : `WebGPU on ${name}.`,
  };
}

export async function surveyDevices({ threads }: Compute): Promise<Diagnosis['devices']> {
  const native = loadNative(threads);
  return [
    { name: 'cpu', available: native, detail: native ? 'Native TensorFlow.' : NO_NATIVE },
    { name: 'wasm', available: true, detail: 'WebAssembly: works everywhere, and is slower.' },
    { name: 'gpu', ...(await describeGpu()) },
  ];
}
