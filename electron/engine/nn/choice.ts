// Whether a job runs on the GPU, and how it goes on if that fails. It loads no numerical library, so that a small job pays nothing for asking.
import { UserError } from '../../contract/errors.ts';
import type { Compute } from '../../contract/jobs.ts';
import type { Monitor } from '../common/monitor.ts';
import type { AdapterFacts } from './gpu/dawn.ts';
import { GpuFault } from './gpu/fault.ts';
import { findGpu } from './gpu/probe.ts';

export interface Trial {
  /** Additions and multiplications in the whole job, roughly. */
  operations: number;
  /** The time for some unit of the job's work. It leaves nothing on the device. */
  seconds(onGpu: boolean): Promise<number>;
}

export interface Choice {
  onGpu: boolean;
  /** In plain words. */
  reason: string;
}

/** In training: a multiplication and an addition, in one product forwards and two backwards. */
export const OPERATIONS_PER_WEIGHT = 6;
/** About a minute on two cores. A shorter job could not win back the time that a trial takes. */
const WORTH_A_TRIAL = 4e12;
/** A trial is noisy, and does not count compiling shaders. */
const CLEARLY_FASTER = 1.25;
const TRIAL_STEPS = 5;
const TRIAL_SECONDS = 2;
const SMALLEST_SHARE = 1 / 4;

/** The time of the fastest of a few steps, since the first ones pay for setting up. */
export async function fastestStep(step: (index: number) => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  const spent = (): number => times.reduce((sum, seconds) => sum + seconds, 0);
  while (times.length < 2 || (times.length < TRIAL_STEPS && spent() < TRIAL_SECONDS)) {
    const started = performance.now();
    await step(times.length);
    times.push((performance.now() - started) / 1000);
  }
  return Math.min(...times);
}

export function withoutGpu({ device, threads }: Compute): Compute {
  return { device: device === 'gpu' ? 'auto' : device, threads };
}

/** For a user who asked for the GPU. */
async function requireGpu(): Promise<AdapterFacts> {
  const found = await findGpu();
  if (!found.adapter) throw new UserError('no-device', `${found.reason} Choose another device.`);
  return found.adapter;
}

async function compareDevices(trial: Trial, monitor: Monitor): Promise<Choice> {
  await monitor.progress('Trying the GPU', 0, null);
  try {
    const speed = (await trial.seconds(false)) / (await trial.seconds(true));
    const figure = `In a short trial the GPU had ${Number(speed.toPrecision(2))} times the processor's speed`;
    const onGpu = speed >= CLEARLY_FASTER;
    return { onGpu, reason: onGpu ? `${figure}.` : `${figure}, which is too little.` };
  } catch (error) {
    if (!(error instanceof GpuFault)) throw error;
    const reason = `${error.summary} in a short trial, so the processor is used.`;
    monitor.warn(reason);
    return { onGpu: false, reason };
  }
}

export async function chooseDevice(
  { device = 'auto' }: Compute,
  monitor: Monitor,
  trial?: Trial,
): Promise<Choice> {
  if (device !== 'auto') {
    if (device !== 'gpu' || !(await requireGpu()).isSoftware)
      return { onGpu: device === 'gpu', reason: 'It was asked for.' };
    const reason =
      'The GPU that was asked for is only imitated in software, which is far slower than the processor.';
    monitor.warn(reason);
    return { onGpu: true, reason };
  }
  if (!trial || trial.operations < WORTH_A_TRIAL) return { onGpu: false, reason: 'The job is small.' };
  const found = await findGpu();
  if (!found.adapter) return { onGpu: false, reason: 'There is no GPU to use.' };
  if (found.adapter.isSoftware) return { onGpu: false, reason: 'The only GPU is imitated in software.' };
  return compareDevices(trial, monitor);
}

/**
 * Tells the user how work goes on after the GPU has failed at this share of a full batch, and returns the share
 * to try next, or null for the processor. Any other error is thrown again.
 */
export function shareAfter(error: unknown, batchShare: number, monitor: Monitor): number | null {
  if (!(error instanceof GpuFault)) throw error;
  const next = error.kind === 'memory' && batchShare > SMALLEST_SHARE ? batchShare / 2 : null;
  const way = next ? `in batches of ${100 * next}% of the size` : 'on the processor';
  monitor.warn(`${error.summary}, so the work continued ${way}, from where it was last saved.`);
  return next;
}
