// A thread that tags pools. Its first message is the network, and null is its last.
import { on } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import type { Span } from '../../text/document.ts';
import type { OnnxModel, Pool } from './messages.ts';
import { PoolRunner } from './pool-runner.ts';

export interface WorkerSetUp {
  threads: number;
  /** Shared: 1 once the work is no longer wanted. */
  stopping: Int32Array;
  /** Shared: 1 while this thread may be in native code. */
  busy: Int32Array;
}

export type Reply = { shareDone: number } | { spans: Span[][] };

const { threads, stopping, busy }: WorkerSetUp = workerData;
const port = parentPort!;
const reply = (message: Reply): void => port.postMessage(message);
let runner: PoolRunner | undefined;

function checkWanted(): void {
  if (Atomics.load(stopping, 0) === 1) throw new Error('Tagging was stopped.');
}

async function take(message: OnnxModel | Pool): Promise<void> {
  checkWanted();
  if ('model' in message) runner = await PoolRunner.open(message, threads);
  else {
    const spans = await runner!.tag(message, async (shareDone) => {
      checkWanted();
      reply({ shareDone });
    });
    reply({ spans });
  }
}

try {
  for await (const [message] of on(port, 'message')) {
    if (message === null) break;
    Atomics.store(busy, 0, 1);
    try {
      await take(message);
    } finally {
      Atomics.store(busy, 0, 0);
      Atomics.notify(busy, 0);
    }
  }
} finally {
  await runner?.close();
}
