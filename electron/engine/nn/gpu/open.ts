// Opens the GPU as TensorFlow.js's backend.
import * as tf from '@tensorflow/tfjs';
import type { Kernels } from '../kernels.ts';
import { GPU_BACKEND } from '../products.ts';
import { DISPATCHES_PER_SUBMISSION, GpuBackend } from './backend.ts';
import { cellStep } from './cell-step.ts';
import { chainLoss } from './chain-loss.ts';
import { requestAdapter } from './dawn.ts';
import { dropoutMask } from './dropout-mask.ts';
import { GpuFault } from './fault.ts';
import { recurrence } from './recurrence.ts';
import { replaceOperations } from './operations.ts';
import { GpuStore } from './store.ts';
import { sumRows } from './sum-rows.ts';

const gpuKernels: Kernels = {
  store: (shape, values) => new GpuStore(shape, values),
  recurrence,
  cellStep,
  chainLoss,
  dropoutMask,
  sumRows,
};

tf.env().set('WEBGPU_CPU_FORWARD', false);
tf.env().set('WEBGPU_DEFERRED_SUBMIT_BATCH_SIZE', DISPATCHES_PER_SUBMISSION);

replaceOperations(GPU_BACKEND);

async function newBackend(): Promise<GpuBackend> {
  const adapter = await requestAdapter();
  if (!adapter) throw new GpuFault('lost', 'There is no adapter.');
  // Unasked, a device allows buffers of only 128 MiB.
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  const device = await adapter
    .requestDevice({ requiredLimits: { maxBufferSize, maxStorageBufferBindingSize } })
    .catch((error: Error) => Promise.reject(new GpuFault('lost', error.message)));
  return new GpuBackend(device, adapter.info);
}

/** A GPU that is open and sound stays as it is. */
export async function openGpu(): Promise<Kernels> {
  const open = tf.findBackend(GPU_BACKEND) as GpuBackend | null;
  if (!open || open.fault) {
    if (open) tf.removeBackend(GPU_BACKEND);
    const backend = await newBackend();
    tf.registerBackend(GPU_BACKEND, () => backend);
  }
  await tf.setBackend(GPU_BACKEND);
  return gpuKernels;
}
