import type { Job, JobRequest } from '../../contract/jobs.ts';
import { failureOf } from '../common/failures.ts';
import type { Monitor } from '../common/monitor.ts';
import { finishJob, getJob, saveJobState, type JobState } from '../store/jobs.ts';
import type { Workspace } from '../store/workspace.ts';
import { Tracker } from './tracker.ts';

export interface JobContext {
  workspace: Workspace;
  jobId: number;
  monitor: Monitor;
  /** Names one of several tasks that the job runs side by side, each with a checkpoint of its own. */
  task?: string;
}

export interface JobObserver {
  signal?: AbortSignal;
  onState?(state: JobState): void;
}

/** Runs a job that this process has claimed, and records how it ended. */
export async function runJob(
  workspace: Workspace,
  jobId: number,
  work: (context: JobContext, request: JobRequest) => Promise<Job['result']>,
  observer: JobObserver = {},
): Promise<Job> {
  const job = getJob(workspace, jobId);
  const cancelRequest = new AbortController();
  const monitor = new Tracker(
    (state) => {
      observer.onState?.(state);
      if (saveJobState(workspace, jobId, state)) cancelRequest.abort();
    },
    AbortSignal.any([cancelRequest.signal, ...(observer.signal ? [observer.signal] : [])]),
  );
  let ending: Pick<Job, 'status' | 'result' | 'error'>;
  try {
    ending = { status: 'done', result: await work({ workspace, jobId, monitor }, job.request), error: null };
  } catch (thrown) {
    const error = failureOf(thrown);
    ending =
      error.code === 'cancelled'
        ? { status: 'cancelled', result: null, error: null }
        : { status: 'failed', result: null, error };
  }
  try {
    workspace.write(() => {
      saveJobState(workspace, jobId, monitor.state);
      finishJob(workspace, jobId, ending);
    });
  } catch (error) {
    // On a full disk not even the failure can be recorded; the caller must still be told.
    if (ending.status === 'done') throw error;
  }
  return { ...job, ...monitor.state, ...ending } as Job;
}
