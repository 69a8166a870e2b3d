// Runs a WebAssembly kernel for both directions at once, the second on another thread if there is one.
import { Worker } from 'node:worker_threads';
import { UserError } from '../../../contract/errors.ts';
import { compileKernel, kernelMemory, MAX_PAGES, PAGE_BYTES } from './compile.ts';

export const KERNELS = ['forward', 'backward'] as const;
export type Kernels = Record<(typeof KERNELS)[number] | 'scratchBytes', (...values: number[]) => number>;

/** The first number of the command that the threads share; the kernel's number and arguments follow it. */
export const STATE = { starting: 0, idle: 1, working: 2, failed: 3 };
const COMMAND_LENGTH = 16;

export interface PartnerData {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  command: Int32Array;
}

const CACHE_LINE = 64;

export function instantiate({ module, memory }: Omit<PartnerData, 'command'>): Kernels {
  return new WebAssembly.Instance(module, { env: { memory } }).exports as Kernels;
}

export class KernelPair {
  readonly #memory = kernelMemory(1);
  readonly #command = new Int32Array(new SharedArrayBuffer(4 * COMMAND_LENGTH));
  readonly kernels: Kernels;
  #used = 0;

  constructor(threads: number) {
    const module = compileKernel('recurrence');
    const workerData: PartnerData = { module, memory: this.#memory, command: this.#command };
    this.kernels = instantiate(workerData);
    if (threads > 1) new Worker(new URL('./partner-thread.ts', import.meta.url), { workerData }).unref();
  }

  /** The partner takes a moment to start, and nothing waits for that. */
  get hasPartner(): boolean {
    return Atomics.load(this.#command, 0) === STATE.idle;
  }

  /** Gives up everything that was allocated. */
  reset(): void {
    this.#used = 0;
  }

  /** Numbers in the kernels' memory. A spare line follows them, since the kernels load a little past a row. */
  allocate(length: number): Float32Array {
    const start = this.#used;
    this.#used += (Math.ceil((4 * length) / CACHE_LINE) + 1) * CACHE_LINE;
    const pages = Math.ceil(this.#used / PAGE_BYTES);
    if (pages > MAX_PAGES)
      throw new UserError(
        'bad-input',
        'A batch of this network needs over 4 GB. Use a smaller batch size, or fewer units or layers.',
      );
    const missing = pages - this.#memory.buffer.byteLength / PAGE_BYTES;
    if (missing > 0) this.#memory.grow(missing);
    return new Float32Array(this.#memory.buffer, start, length);
  }

  /** Each direction does the same arithmetic on whichever thread, so results do not depend on the partner. */
  run(kernel: (typeof KERNELS)[number], valuesFor: (direction: number) => number[]): void {
    const command = this.#command;
    const isShared = this.hasPartner;
    if (isShared) {
      command.set([KERNELS.indexOf(kernel), ...valuesFor(1)], 1);
      Atomics.store(command, 0, STATE.working);
      Atomics.notify(command, 0);
    }
    this.kernels[kernel](...valuesFor(0));
    if (!isShared) return void this.kernels[kernel](...valuesFor(1));
    while (Atomics.load(command, 0) === STATE.working) Atomics.wait(command, 0, STATE.working);
    if (Atomics.load(command, 0) === STATE.failed) throw new Error("The LSTM's second thread failed.");
  }
}
