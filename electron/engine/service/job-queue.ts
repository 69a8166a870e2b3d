import { unwrap } from '../../contract/channel.ts';
import type { Failure } from '../../contract/errors.ts';
import type { Job } from '../../contract/jobs.ts';
import { failureOf } from '../common/failures.ts';
import { ChildProcess } from '../common/processes.ts';
import { claimJob, finishJob, getJob, isUnderWay, listJobs } from '../store/jobs.ts';
import type { Workspace, WorkspaceAccess } from '../store/workspace.ts';
import type { Lane } from '../jobs/definition.ts';
import { definitionOf } from '../workflows/jobs/definitions.ts';

/** The one message that a job's process is sent. */
export interface JobMessage {
  access: WorkspaceAccess;
  jobId: number;
}

const crashMessage = 'The job stopped unexpectedly, perhaps for lack of memory. What it had saved is intact.';

/** Runs queued jobs, each in a process of its own, so that a crash loses only that job. */
export class JobQueue {
  readonly #workspace: Workspace;
  readonly #running = new Map<Lane, ChildProcess>();
  /** Failures that a full disk kept out of the workspace. */
  readonly #unrecorded = new Map<number, Failure>();
  #stopped = false;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  jobs(): Job[] {
    return listJobs(this.#workspace).map((job) => {
      const error = this.#unrecorded.get(job.id);
      return error ? { ...job, status: 'failed', error } : job;
    });
  }

  /** Starts the oldest queued job of each free lane. */
  advance(): void {
    for (const job of this.jobs().reverse()) {
      if (job.status !== 'queued' || this.#stopped) continue;
      const lane = definitionOf(job.request).lane?.(job.request, this.#workspace) ?? 'other';
      if (!this.#running.has(lane)) void this.#run(job, lane);
    }
  }

  forgetFailure(jobId: number): void {
    this.#unrecorded.delete(jobId);
  }

  /** Every step of a job is a transaction, so it can be ended at any moment and resumed later. */
  async stop(): Promise<void> {
    this.#stopped = true;
    await Promise.all(this.#running.values().map((child) => child.kill()));
  }

  async #run({ id }: Job, lane: Lane): Promise<void> {
    const child = new ChildProcess(new URL('./job-process.ts', import.meta.url), { crashMessage });
    this.#running.set(lane, child);
    let failure: Failure | null = null;
    try {
      const message: JobMessage = { access: this.#workspace.access, jobId: id };
      if (child.pid && claimJob(this.#workspace, id, child.pid))
        failure = unwrap(await child.call<Failure | null>(message));
    } catch (error) {
      failure = failureOf(error);
    }
    await child.close();
    this.#running.delete(lane);
    if (failure && !this.#stopped) this.#recordFailure(id, failure);
  }

  #recordFailure(jobId: number, error: Failure): void {
    try {
      const job = getJob(this.#workspace, jobId);
      const unfinished = job.status === 'interrupted' || (error.message !== crashMessage && isUnderWay(job));
      if (unfinished) finishJob(this.#workspace, jobId, { status: 'failed', result: null, error });
    } catch {
      this.#unrecorded.set(jobId, error);
    }
  }
}
