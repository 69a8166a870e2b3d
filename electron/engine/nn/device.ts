import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import * as tf from '@tensorflow/tfjs';
import type { Diagnosis } from '../../contract/calls.ts';
import { UserError } from '../../contract/errors.ts';
import type { Compute } from '../../contract/jobs.ts';
import type { Device } from '../../contract/learning.ts';
import { cpuKernels } from './cpu/kernels.ts';
import { setKernels } from './kernels.ts';
import { preferOneDnn } from './onednn.ts';

const require = createRequire(import.meta.url);

const NO_GPU = 'This version of Chartmark does not run on a GPU.';
const NO_NATIVE = 'Native TensorFlow is not installed. In a checkout, "npm run setup" tries again.';

let hasNative: boolean | undefined;
let chosenThreads: number | undefined;

export const threadsInUse = (): number => chosenThreads ?? availableParallelism();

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

/** Makes the chosen device the one that all tensors of this process use. */
export async function useDevice({ device = 'auto', threads }: Compute = {}): Promise<Device> {
  chosenThreads = threads;
  setKernels(cpuKernels(threadsInUse()));
  if (device === 'gpu') throw new UserError('no-device', `${NO_GPU} Choose "auto" or "cpu".`);
  if (device !== 'wasm' && loadNative(threads)) {
    await tf.setBackend('tensorflow');
    return 'cpu';
  }
  if (device === 'cpu') throw new UserError('no-device', `${NO_NATIVE} Choose "auto" to use WebAssembly.`);
  require('@tensorflow/tfjs-backend-wasm');
  if (!(await tf.setBackend('wasm'))) throw new UserError('no-device', 'WebAssembly could not be started.');
  return 'wasm';
}

export function surveyDevices({ threads }: Compute): Diagnosis['devices'] {
  const native = loadNative(threads);
  return [
    { name: 'cpu', available: native, detail: native ? 'Native TensorFlow.' : NO_NATIVE },
    {
      name: 'wasm',
      available: true,
      detail: 'WebAssembly: works everywhere, and is slower.',
    },
    { name: 'gpu', available: false, detail: NO_GPU },
  ];
}
