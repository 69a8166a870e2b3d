// A worker thread: runs each batch that it is sent through a kernel, and answers in order.
import { parentPort, workerData } from 'node:worker_threads';
import type { Task, TaskResult, ThreadSetup } from './kernel-work.ts';

export interface ThreadData extends ThreadSetup {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
}

const { module, memory, inbox, globals } = workerData as ThreadData;
const { exports } = new WebAssembly.Instance(module, { env: { memory } });
const train = exports.train as (...parameters: number[]) => number;
const terms = exports.terms as WebAssembly.Global;
for (const [name, value] of Object.entries(globals)) (exports[name] as WebAssembly.Global).value = value;

parentPort?.on('message', ({ batch, parameters }: Task) => {
  new Int32Array(memory.buffer, inbox, batch.length).set(batch);
  const loss = train(inbox, batch.length, ...parameters);
  parentPort?.postMessage({ loss, terms: terms.value } satisfies TaskResult);
});
