import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { installFolder } from '../../common/paths.ts';
import type { ThreadData } from './kernel-thread.ts';
import type { KernelWork, Task, TaskResult } from './kernel-work.ts';

/** So that a thread has its next batch at hand, even while the main thread is busy. */
const TASKS_IN_FLIGHT = 4;

class KernelThread {
  readonly #worker: Worker;
  readonly #waiting: PromiseWithResolvers<TaskResult>[] = [];
  #failure: unknown;

  constructor(workerData: ThreadData) {
    this.#worker = new Worker(join(import.meta.dirname, 'kernel-thread.ts'), { workerData });
    this.#worker.on('message', (result: TaskResult) => this.#waiting.shift()?.resolve(result));
    this.#worker.on('error', (error) => this.#fail(error));
    this.#worker.on('exit', () => this.#fail(new Error('A training thread stopped.')));
  }

  run(task: Task): Promise<TaskResult> {
    if (this.#failure) return Promise.reject(this.#failure);
    const answer = Promise.withResolvers<TaskResult>();
    this.#waiting.push(answer);
    this.#worker.postMessage(task);
    return answer.promise;
  }

  async stop(): Promise<void> {
    await this.#worker.terminate();
  }

  #fail(error: unknown): void {
    this.#failure ??= error;
    for (const answer of this.#waiting.splice(0)) answer.reject(this.#failure);
  }
}

/** Threads that update a plan's tables without locks, as the original tools do. */
export class KernelPool implements AsyncDisposable {
  readonly #threads: KernelThread[];

  constructor({ kernel, memory, threads }: KernelWork) {
    const module = new WebAssembly.Module(readFileSync(join(installFolder, `dist/kernels/${kernel}.wasm`)));
    this.#threads = threads.map((setup) => new KernelThread({ ...setup, module, memory }));
  }

  /** One thread takes the tasks in order. If `onDone` rejects, no further task starts. */
  async run(tasks: Iterable<Task>, onDone: (task: Task, result: TaskResult) => Promise<void>): Promise<void> {
    // Leaving the loop closes this generator for every lane.
    const queue = (function* () {
      yield* tasks;
    })();
    async function lane(thread: KernelThread): Promise<void> {
      for (const task of queue) await onDone(task, await thread.run(task));
    }
    const rounds = Array.from({ length: TASKS_IN_FLIGHT }, () => this.#threads.map(lane));
    await Promise.all(rounds.flat());
  }

  /** Stops the threads, even in the middle of a batch. */
  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all(this.#threads.map((thread) => thread.stop()));
  }
}
