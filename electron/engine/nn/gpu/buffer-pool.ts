// The backend's own pool reuses a buffer only for exactly the same size and frees none, so with batches that
// all differ it fills any GPU. This one rounds sizes up, and gives back what has lain idle longest.
import { GpuFault } from './fault.ts';

const SMALLEST_BYTES = 256;
const SIZES_PER_DOUBLING = 4;
const ALWAYS_KEPT_BYTES = 2 ** 24;

export class BufferPool {
  numBytesUsed = 0;
  numBytesAllocated = 0;
  readonly #device: GPUDevice;
  readonly #largest: number;
  /** By size and usage, the least recently released first. */
  readonly #idle = new Map<string, GPUBuffer[]>();
  #mostUsed = 0;

  constructor(device: GPUDevice) {
    this.#device = device;
    this.#largest = Math.min(device.limits.maxBufferSize, device.limits.maxStorageBufferBindingSize);
  }

  acquireBuffer(bytes: number, usage: number): GPUBuffer {
    if (bytes > this.#largest) throw new GpuFault('memory', `No buffer may hold ${bytes} bytes.`);
    const wanted = Math.max(bytes, SMALLEST_BYTES);
    const grain = 2 ** Math.floor(Math.log2(wanted)) / SIZES_PER_DOUBLING;
    const size = Math.min(Math.ceil(wanted / grain) * grain, this.#largest);
    this.numBytesUsed += size;
    this.#mostUsed = Math.max(this.#mostUsed, this.numBytesUsed);
    const reused = this.#idle.get(`${size} ${usage}`)?.pop();
    if (reused) return reused;
    this.numBytesAllocated += size;
    this.#trim();
    return this.#device.createBuffer({ size, usage });
  }

  /** No command that is yet to be submitted may use it. */
  releaseBuffer(buffer: GPUBuffer): void {
    const { size, usage } = buffer;
    const key = `${size} ${usage}`;
    const alike = this.#idle.get(key) ?? [];
    alike.push(buffer);
    this.#idle.delete(key);
    this.#idle.set(key, alike);
    this.numBytesUsed -= size;
  }

  /** Destroying the device frees every buffer. */
  dispose(): void {
    this.#idle.clear();
  }

  #trim(): void {
    for (const [key, buffers] of this.#idle) {
      if (this.numBytesAllocated <= 2 * this.#mostUsed + ALWAYS_KEPT_BYTES) return;
      for (const buffer of buffers) {
        this.numBytesAllocated -= buffer.size;
        buffer.destroy();
      }
      this.#idle.delete(key);
    }
  }
}
