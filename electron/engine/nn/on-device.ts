// Runs a job's network on the chosen device, and again another way if the GPU gives out.
import type { Compute } from '../../contract/jobs.ts';
import type { Device } from '../../contract/learning/settings.ts';
import type { Monitor } from '../common/monitor.ts';
import { chooseDevice, shareAfter, withoutGpu, type Choice } from './choice.ts';
import { closeGpu, useDevice } from './device.ts';

export interface Attempt {
  device: Device;
  /** 1, or less once the device has run out of memory: multiply the size of a batch by it. */
  batchShare: number;
}

/** A `Trial` whose `seconds` works on whichever device is in use. */
export interface TensorTrial {
  operations: number;
  seconds(): Promise<number>;
}

function switchTo(onGpu: boolean, compute: Compute): Promise<Device> {
  return useDevice(onGpu ? { ...compute, device: 'gpu' } : withoutGpu(compute));
}

/** Leaves the chosen device in use. */
export async function settleDevice(
  compute: Compute,
  monitor: Monitor,
  trial?: TensorTrial,
): Promise<Choice & { device: Device }> {
  const choice = await chooseDevice(
    compute,
    monitor,
    trial && { ...trial, seconds: (onGpu) => switchTo(onGpu, compute).then(trial.seconds) },
  );
  if (!choice.onGpu) closeGpu();
  return { ...choice, device: await switchTo(choice.onGpu, compute) };
}

/**
 * `attempt` may be called again. Each time it makes all of its tensors anew, disposes of them even if it fails,
 * and goes on from its checkpoint. Reading from a GPU that has failed rejects, so what was read is sound.
 * Without a `trial`, "auto" is the processor.
 */
export async function onDevice<Result>(
  compute: Compute,
  monitor: Monitor,
  attempt: (how: Attempt) => Promise<Result>,
  trial?: TensorTrial,
): Promise<Result> {
  const { onGpu, device } = await settleDevice(compute, monitor, trial);
  if (!onGpu) return attempt({ device, batchShare: 1 });
  for (let batchShare: number | null = 1; batchShare !== null;) {
    try {
      return await attempt({ device: await switchTo(true, compute), batchShare });
    } catch (error) {
      batchShare = shareAfter(error, batchShare, monitor);
    } finally {
      closeGpu();
    }
  }
  return attempt({ device: await switchTo(false, compute), batchShare: 1 });
}
