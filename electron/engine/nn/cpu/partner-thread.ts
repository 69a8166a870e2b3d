// The second thread of a KernelPair. It lives as long as its process.
import { workerData } from 'node:worker_threads';
import { instantiate, KERNELS, STATE, type PartnerData } from './kernel-pair.ts';

const { command } = workerData as PartnerData;
const kernels = instantiate(workerData);

function announce(state: number): void {
  Atomics.store(command, 0, state);
  Atomics.notify(command, 0);
}

try {
  for (;;) {
    announce(STATE.idle);
    while (Atomics.load(command, 0) === STATE.idle) Atomics.wait(command, 0, STATE.idle);
    kernels[KERNELS[command[1]]](...command.subarray(2));
  }
} finally {
  announce(STATE.failed);
}
