import type { Job, JobStatus } from '../../electron/contract/jobs.ts';
import { duration } from '../common/words.ts';
import { presentationOf } from './presentation.ts';

const statusWords: Record<JobStatus, string> = {
  queued: 'Waiting for its turn',
  running: 'Starting',
  done: 'Done',
  failed: 'Failed',
  cancelled: 'Cancelled',
  interrupted: 'Interrupted',
};

export function isActive({ status }: Job): boolean {
  return status === 'queued' || status === 'running';
}

export function foundProblems(job: Job): boolean {
  return Boolean(job.result && presentationOf(job).foundProblems?.(job.result));
}

export function needsAttention(job: Job): boolean {
  if (job.status === 'failed' || job.status === 'interrupted' || foundProblems(job)) return true;
  return Boolean(job.result && presentationOf(job).needsAttention?.(job.result));
}

export function isExtracting(jobs: Job[], corpus: string | undefined): boolean {
  const sources = jobs.filter(isActive).map((job) => presentationOf(job).extractsFrom?.(job.request));
  return corpus !== undefined && sources.includes(corpus);
}

/** One line on how far a job has got, or how it ended. */
export function statusLine(job: Job): string {
  if (isActive(job) && job.cancelRequested) return 'Stopping…';
  if (job.status === 'done')
    return (job.result && presentationOf(job).outcome(job.result)) ?? statusWords.done;
  if (job.status !== 'running' || !job.progress) return statusWords[job.status];
  const { stage, secondsLeft } = job.progress;
  return secondsLeft === null ? stage : `${stage} · about ${duration(secondsLeft)} left`;
}
