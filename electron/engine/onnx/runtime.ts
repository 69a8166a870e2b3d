import { createRequire } from 'node:module';
import type * as ort from 'onnxruntime-node';

export type { InferenceSession as Session, Tensor } from 'onnxruntime-node';

const require = createRequire(import.meta.url);

function runtime(): typeof ort {
  // The pinned version has no uploader, but later ones do. The variable turns theirs off.
  process.env.ORT_DISABLE_TELEMETRY = '1';
  return require('onnxruntime-node');
}

/** False where the package has no binary that loads, as on an Intel Mac. */
export function hasOnnxRuntime(): boolean {
  try {
    return Boolean(runtime());
  } catch {
    return false;
  }
}

export function openSession(model: Uint8Array, threads: number): Promise<ort.InferenceSession> {
  return runtime().InferenceSession.create(model, {
    executionProviders: ['cpu'],
    intraOpNumThreads: threads,
    interOpNumThreads: 1,
    // Nearly every batch has a new shape, and a plan of memory would be kept for each.
    enableMemPattern: false,
    logSeverityLevel: 4,
  });
}

/** Not a copy. */
export function tensor(values: Float32Array | Int32Array, shape: number[]): ort.Tensor {
  const { Tensor } = runtime();
  return values instanceof Float32Array
    ? new Tensor('float32', values, shape)
    : new Tensor('int32', values, shape);
}
