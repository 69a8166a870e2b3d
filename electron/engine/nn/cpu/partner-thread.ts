// The second thread of a KernelPair. It lives as long as its process.
import { workerData } from 'node:worker_threads';
import { instantiate, KERNELS, STATE, type PartnerData } from './kernel-pair.ts';

const { order } = workerData as PartnerData;
const kernels = instantiate(workerData);

function announce(state: number): void {
  Atomics.store(order, 0, state);
  Atomics.notify(order, 0);
}

try {
  for (;;) {
    announce(STATE.idle);
    while (Atomics.load(order, 0) === STATE.idle) Atomics.wait(order, 0, STATE.idle);
    kernels[KERNELS[order[1]]](...order.subarray(2));
  }
} finally {
  announce(STATE.failed);
}
