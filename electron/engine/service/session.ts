import { join } from 'node:path';
import type { WorkspaceStatus } from '../../contract/calls.ts';
import { UserError } from '../../contract/errors.ts';
import { compute, type Job, type JobRequest } from '../../contract/jobs.ts';
import { resourcesFolder } from '../common/paths.ts';
import { Queue } from '../jobs/queue.ts';
import { listCorpora } from '../store/corpora.ts';
import { addJob, getJob, isResumable, requeueJob } from '../store/jobs.ts';
import { inspectWorkspace, type Workspace } from '../store/workspace.ts';
import { STARTER } from '../workflows/built-in.ts';
import { locationWarnings } from '../workflows/location.ts';
import { performHere } from '../workflows/perform.ts';
import { planJob } from '../workflows/plan.ts';
import { recall, samplesPath, suggestedPath } from './preferences.ts';
import { Teacher } from './teacher.ts';

const SAMPLES_CORPUS = 'Sample notes';

/** The window's hold on one open workspace, and the queue that runs its jobs. */
export class Session {
  readonly workspace: Workspace;
  readonly queue: Queue;
  readonly teacher: Teacher;

  constructor(workspace: Workspace) {
    this.workspace = workspace;
    this.queue = new Queue(workspace, new URL('./job-process.ts', import.meta.url));
    this.teacher = new Teacher(workspace, (title, request) => this.#enqueue(title, request));
  }

  start(request: JobRequest): Job {
    return getJob(this.workspace, this.#enqueue(planJob(this.workspace, request), request));
  }

  #enqueue(title: string, request: JobRequest): number {
    return addJob(this.workspace, title, { ...compute.parse(recall().preferences), ...request });
  }

  /** On the device that Settings now names: the old one may be why it failed. */
  resume(id: number): void {
    const job = this.queue.jobs().find((job) => job.id === id);
    if (!job || !isResumable(job))
      throw new UserError('bad-input', 'Only a job that stopped before its end can be resumed.');
    planJob(this.workspace, job.request);
    const { device, threads } = recall().preferences;
    requeueJob(this.workspace, id, Object.assign(job.request, { device, threads }));
    this.queue.forgetFailure(id);
  }

  async addSamples(): Promise<{ corpus: string }> {
    const corpus = SAMPLES_CORPUS;
    const { error } = await performHere<'import'>(this.workspace, {
      kind: 'import',
      corpus,
      paths: [join(resourcesFolder, 'samples')],
    });
    if (error) throw new UserError(error.code, error.message);
    const samples = listCorpora(this.workspace).find(({ name }) => name === corpus);
    const extracted = samples?.layers.some(
      (layer) => layer.name === STARTER && layer.documents === samples.documents,
    );
    if (!extracted) this.start({ kind: 'extract', corpus, model: STARTER });
    return { corpus };
  }

  async close(): Promise<void> {
    await this.queue.stop();
    this.workspace.close();
  }
}

export function statusOf(session: Session | null): WorkspaceStatus {
  const { recent } = recall();
  const found = recent === undefined ? null : { path: recent, ...inspectWorkspace(recent) };
  const access = session?.workspace.access;
  return {
    open: access
      ? {
          path: access.path,
          encrypted: access.key !== null,
          samples: access.path === samplesPath,
          warnings: locationWarnings(access.path),
        }
      : null,
    recent: found?.exists ? { path: found.path, encrypted: found.encrypted } : null,
    suggestedPath,
  };
}
