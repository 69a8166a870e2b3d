import type { WordVectors } from './word-vectors.ts';

/** One call of a kernel's `train`. */
export interface Task {
  batch: Int32Array;
  /** The arguments that follow the batch's address and length. */
  parameters: number[];
}

export interface TaskResult {
  loss: number;
  terms: number;
}

export interface ThreadSetup {
  /** Where this thread puts each batch. */
  inbox: number;
  /** Values for the kernel's exported globals. */
  globals: Record<string, number>;
}

/** A method made ready to train: its tables, its work for each epoch, and how to read the result. */
export interface KernelWork {
  kernel: 'prediction' | 'glove';
  memory: WebAssembly.Memory;
  threads: ThreadSetup[];
  /** The total length of one epoch's batches. */
  epochLength: number;
  /** Epochs count from 0. */
  tasks(epoch: number): Generator<Task>;
  result(): WordVectors;
}
