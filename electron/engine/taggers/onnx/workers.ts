import { Worker } from 'node:worker_threads';
import type { AfterBatch } from '../tagging.ts';
import type { Span } from '../../text/document.ts';
import type { OnnxModel, Pool } from './messages.ts';
import type { Reply, WorkerSetUp } from './worker.ts';

/** A worker makes much short-lived garbage and keeps little, so a larger young generation would only cost memory. */
const YOUNG_MEGABYTES = 16;
const LONGEST_WAIT_AT_EXIT_MS = 10_000;

interface Task extends PromiseWithResolvers<Span[][]> {
  afterBatch: AfterBatch;
}

interface Thread {
  worker: Worker;
  busy: Int32Array;
  /** In the order in which it will answer them. */
  tasks: Task[];
  ended: Promise<void>;
}

const sharedFlag = (): Int32Array => new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));

/**
 * Threads that each have a session of their own. None is ever terminated: a thread that is stopped inside
 * ONNX Runtime aborts the process. They stop themselves, between batches.
 */
export class Workers {
  readonly #threads: Thread[];
  readonly #stopping = sharedFlag();
  #failure: unknown;

  constructor(network: OnnxModel, count: number, threadsEach: number) {
    this.#threads = Array.from({ length: count }, () => this.#start(network, threadsEach));
    process.on('exit', this.#leaveNativeCode);
  }

  tag(pool: Pool, afterBatch: AfterBatch): Promise<Span[][]> {
    if (this.#failure) return Promise.reject(this.#failure);
    const { worker, tasks } = this.#threads.reduce((a, b) => (b.tasks.length < a.tasks.length ? b : a));
    const task = { ...Promise.withResolvers<Span[][]>(), afterBatch };
    tasks.push(task);
    worker.postMessage(pool, [pool.table.values.buffer, pool.tokens.buffer, pool.lengths.buffer]);
    return task.promise;
  }

  async close(): Promise<void> {
    this.#fail(new Error('Tagging was stopped.'));
    for (const { worker } of this.#threads) worker.postMessage(null);
    await Promise.all(this.#threads.map(({ ended }) => ended));
    process.off('exit', this.#leaveNativeCode);
  }

  #start(network: OnnxModel, threads: number): Thread {
    const busy = sharedFlag();
    const tasks: Task[] = [];
    const worker = new Worker(new URL('./worker.ts', import.meta.url), {
      workerData: { threads, stopping: this.#stopping, busy } satisfies WorkerSetUp,
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_MEGABYTES },
    });
    worker.postMessage(network);
    worker.on('message', (reply: Reply) => {
      if ('spans' in reply) tasks.shift()?.resolve(reply.spans);
      else tasks[0]?.afterBatch(reply.shareDone).catch(this.#fail);
    });
    worker.on('error', this.#fail);
    const ended = new Promise<void>((resolve) => worker.on('exit', () => resolve())).then(() =>
      this.#fail(new Error('A thread that was tagging ended too soon.')),
    );
    return { worker, busy, tasks, ended };
  }

  /** The first failure, or a cancellation, ends every task. */
  readonly #fail = (error: unknown): void => {
    this.#failure ??= error;
    Atomics.store(this.#stopping, 0, 1);
    for (const { tasks } of this.#threads) tasks.splice(0).forEach(({ reject }) => reject(this.#failure));
  };

  /** `process.exit` terminates threads wherever they are. */
  readonly #leaveNativeCode = (): void => {
    Atomics.store(this.#stopping, 0, 1);
    for (const { busy } of this.#threads) Atomics.wait(busy, 0, 1, LONGEST_WAIT_AT_EXIT_MS);
  };
}
