// TensorFlow.js's WebGPU backend, made fit for long runs: bounded memory, and no silent failure.
import type * as tf from '@tensorflow/tfjs';
import { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';
import { BufferPool } from './buffer-pool.ts';
import { GpuFault } from './fault.ts';

/** What the backend keeps private, and a kernel of ours must share to run in order with its operations. */
interface Recording {
  commandEncoder: GPUCommandEncoder;
  computePassEncoder: GPUComputePassEncoder | null;
  commandQueueOwnedIds: WeakSet<object>;
  uniformPendingDisposal: GPUBuffer[];
  dispatchCountInPass: number;
}

export const DISPATCHES_PER_SUBMISSION = 48;
/** Running out of memory comes first, because errors of the other kinds follow from it. */
const ERROR_KINDS = ['out-of-memory', 'internal', 'validation'] as const;

export class GpuBackend extends WebGPUBackend {
  /** Once set it stays, and every read rejects with it. */
  fault: GpuFault | null = null;
  readonly #recording = this as unknown as Recording;
  #checked: Promise<void> = Promise.resolve();

  constructor(device: GPUDevice, info: GPUAdapterInfo) {
    super(device, info);
    Object.assign(this, { bufferManager: new BufferPool(device) });
    void device.lost.then(({ message }) => (this.fault ??= new GpuFault('lost', message)));
    this.#openErrorScopes();
  }

  /** WebGPU skips a command that it refuses and goes on, so values count only if none has been refused. */
  override async read(dataId: object): Promise<tf.BackendValues> {
    const { values, dtype, shape, resource } = this.tensorMap.get(dataId);
    if (values) return values;
    const bytes = 4 * shape.reduce((size, length) => size * length, 1);
    const staging = this.bufferManager.acquireBuffer(
      bytes,
      GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ,
    );
    this.ensureCommandEncoderReady();
    this.endComputePassEncoder();
    this.#recording.commandEncoder.copyBufferToBuffer(resource as GPUBuffer, 0, staging, 0, bytes);
    this.submitQueue();
    const mapping = staging.mapAsync(GPUMapMode.READ, 0, bytes);
    const [mapped, checked] = await Promise.allSettled([mapping, this.#check()]);
    if (mapped.status === 'rejected' || checked.status === 'rejected') this.fault ??= new GpuFault('lost');
    if (this.fault) throw this.fault;
    const copy = staging.getMappedRange(0, bytes).slice(0);
    staging.unmap();
    this.bufferManager.releaseBuffer(staging);
    if (dtype === 'float32') return new Float32Array(copy);
    return dtype === 'bool' ? Uint8Array.from(new Int32Array(copy)) : new Int32Array(copy);
  }

  override readSync(dataId: object): tf.BackendValues {
    const { values } = this.tensorMap.get(dataId);
    if (!values) throw new Error('A tensor on the GPU can only be read asynchronously.');
    return values;
  }

  /** Writes through the queue, where the backend would make a staging buffer and break off its pass. */
  override uploadToGPU(dataId: object): void {
    const data = this.tensorMap.get(dataId);
    if (data.resource) return;
    const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
    const bytes = 4 * data.shape.reduce((size, length) => size * length, 1);
    const buffer = (data.resource = this.bufferManager.acquireBuffer(bytes, STORAGE | COPY_SRC | COPY_DST));
    if (!data.values) return;
    const Numbers = data.dtype === 'float32' ? Float32Array : Int32Array;
    const isReady = data.values instanceof Numbers && data.values.buffer instanceof ArrayBuffer;
    const numbers = isReady ? data.values : new Numbers(data.values as Float32Array);
    this.queue.writeBuffer(buffer, 0, numbers as Float32Array<ArrayBuffer>);
    Object.assign(data, { values: null });
  }

  override runWebGPUProgram(...call: Parameters<WebGPUBackend['runWebGPUProgram']>): tf.TensorInfo {
    try {
      return super.runWebGPUProgram(...call);
    } catch (error) {
      const { message } = error as Error;
      throw /dispatch size exceeds/i.test(message) ? new GpuFault('memory', message) : error;
    }
  }

  /** The tensor's buffer, which is not reused until the commands now being recorded have been submitted. */
  bufferOf({ dataId }: tf.TensorInfo): GPUBuffer {
    this.uploadToGPU(dataId);
    this.#recording.commandQueueOwnedIds.add(dataId);
    return this.tensorMap.get(dataId).resource as GPUBuffer;
  }

  /** A buffer of constants for the commands now being recorded. */
  uniformBuffer(contents: ArrayBuffer): GPUBuffer {
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
    const buffer = this.bufferManager.acquireBuffer(contents.byteLength, usage);
    this.queue.writeBuffer(buffer, 0, contents);
    this.#recording.uniformPendingDisposal.push(buffer);
    return buffer;
  }

  record(dispatches: number, encode: (pass: GPUComputePassEncoder) => void): void {
    const recording = this.#recording;
    this.ensureCommandEncoderReady();
    encode((recording.computePassEncoder ??= recording.commandEncoder.beginComputePass()));
    recording.dispatchCountInPass += dispatches;
    if (recording.dispatchCountInPass < DISPATCHES_PER_SUBMISSION) return;
    this.endComputePassEncoder();
    this.submitQueue();
  }

  override dispose(): void {
    super.dispose();
    this.device.destroy();
  }

  /** Scopes are always open, so no error escapes them to be printed. */
  #openErrorScopes(): void {
    for (const kind of ERROR_KINDS.toReversed()) this.device.pushErrorScope(kind);
  }

  /** Settles when every command so far has been checked, including those before a read that is still waiting. */
  #check(): Promise<void> {
    const errors = ERROR_KINDS.map(() => this.device.popErrorScope());
    this.#openErrorScopes();
    return (this.#checked = Promise.all([this.#checked, ...errors]).then(([, memory, ...others]) => {
      const error = memory ?? others.find((other) => other !== null);
      if (error) this.fault ??= new GpuFault(memory ? 'memory' : 'refused', error.message);
    }));
  }
}
