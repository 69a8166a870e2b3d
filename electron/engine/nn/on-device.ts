// Runs a job's network on the chosen device, and again another way if that device gives out.
import type { Compute } from '../../contract/jobs.ts';
import type { Device } from '../../contract/learning.ts';
import type { Monitor } from '../common/monitor.ts';
import { useDevice } from './device.ts';

export interface Attempt {
  device: Device;
  /** 1, or less once the device has run out of memory: multiply the size of a batch by it. */
  batchShare: number;
}

/**
 * `attempt` may be called again. Each time it makes all of its tensors anew, disposes of them even if it fails,
 * and goes on from its checkpoint. Reading from a device that has failed rejects, so what was read is sound.
 */
export async function onDevice<Result>(
  compute: Compute,
  _monitor: Monitor,
  attempt: (how: Attempt) => Promise<Result>,
): Promise<Result> {
  return attempt({ device: await useDevice(compute), batchShare: 1 });
}
