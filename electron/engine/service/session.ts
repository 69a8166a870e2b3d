import { UserError } from '../../contract/errors.ts';
import { compute, type Job, type JobRequest } from '../../contract/jobs.ts';
import { failureOf } from '../common/failures.ts';
import { addJob, getJob, haltCopiedJobs, isResumable, isUnderWay, requeueJob } from '../store/jobs.ts';
import type { Workspace } from '../store/workspace.ts';
import { describeCorpora } from '../workflows/extraction/earlier-runs.ts';
import { corpusForSamples, samplesFolder } from '../workflows/import/samples.ts';
import { checkRequest } from '../workflows/jobs/definitions.ts';
import { performHere } from '../workflows/jobs/perform.ts';
import { STARTER } from '../workflows/models/built-in.ts';
import { countStale, currentStamps } from '../workflows/pipeline/stored-notes.ts';
import { removeLeftovers } from '../workflows/safekeeping/leftovers.ts';
import { AuditLogger } from './audit-logger.ts';
import { DraftTrainer } from './draft-trainer.ts';
import { FolderWatcher } from './folder-watcher.ts';
import { JobQueue } from './job-queue.ts';
import { recall } from './preferences.ts';

const LAST_FLUSH_MS = 10_000;

/** One workspace that the window has open, with its jobs, watched folders and audit logging. */
export class Session {
  readonly workspace: Workspace;
  readonly queue: JobQueue;
  readonly trainer: DraftTrainer;
  readonly auditLog: AuditLogger;
  readonly watcher: FolderWatcher;
  #appliedStamp: string | undefined;
  #hasNewStaleNotes = false;

  constructor(workspace: Workspace) {
    this.workspace = workspace;
    this.queue = new JobQueue(workspace);
    this.trainer = new DraftTrainer(workspace, (title, request) => this.#enqueue(title, request));
    this.auditLog = new AuditLogger(workspace);
    this.watcher = new FolderWatcher(workspace, this);
    removeLeftovers(workspace);
    if (workspace.isReadOnly) haltCopiedJobs(workspace);
  }

  isIdle(): boolean {
    return (
      !this.queue.jobs().some(isUnderWay) && (this.workspace.isReadOnly || this.watcher.list().length === 0)
    );
  }

  /** Starts whatever is due, saves the drafts of the jobs that have ended, and returns the jobs. */
  advance(): Job[] {
    this.auditLog.flush(0);
    this.applyNewRules();
    this.queue.advance();
    const jobs = this.queue.jobs();
    if (!this.workspace.isReadOnly) this.trainer.review(jobs);
    return jobs;
  }

  start(request: JobRequest): Job {
    return getJob(this.workspace, this.#enqueue(checkRequest(this.workspace, request), request));
  }

  #enqueue(title: string, request: JobRequest): number {
    return addJob(this.workspace, title, { ...compute.parse(recall().preferences), ...request });
  }

  /** On the device that Settings now names: the old one may be why it failed. */
  resume(id: number): void {
    const job = this.queue.jobs().find((job) => job.id === id);
    if (!job || !isResumable(job))
      throw new UserError('bad-input', 'Only a job that stopped before its end can be resumed.');
    checkRequest(this.workspace, job.request);
    const { device, threads } = recall().preferences;
    requeueJob(this.workspace, id, Object.assign(job.request, { device, threads }));
    this.queue.forgetFailure(id);
  }

  /** A choice for a wording makes notes stale, though no stamp of a layer changes. */
  noteStaleNotes(): void {
    this.#hasNewStaleNotes = true;
  }

  /** Once for each set of rules and vocabularies, so that a job which is cancelled or fails does not start again unasked. */
  applyNewRules(): void {
    // A job that is under way may have passed those notes already.
    if (this.#hasNewStaleNotes && !this.queue.jobs().some((job) => job.kind === 'rules' && isUnderWay(job))) {
      this.#hasNewStaleNotes = false;
      this.#appliedStamp = undefined;
    }
    const stamp = currentStamps(this.workspace);
    if (stamp === this.#appliedStamp) return;
    this.#appliedStamp = stamp;
    const jobs = this.queue.jobs().filter((job) => job.kind === 'rules');
    // These bring up to date the layer whose vocabularies they change.
    const isLinking = this.queue
      .jobs()
      .some((job) => job.status === 'running' && ['link', 'extract', 'ingest'].includes(job.kind));
    if (isLinking) this.#appliedStamp = undefined;
    if (isLinking || jobs.some(isUnderWay) || countStale(this.workspace) === 0) return;
    const stopped = jobs.find((job) => isResumable(job) && !job.request.rules);
    if (stopped) this.resume(stopped.id);
    else this.start({ kind: 'rules' });
  }

  async addSamples(): Promise<{ corpus: string }> {
    const corpus = corpusForSamples(this.workspace);
    const { error } = await performHere<'import'>(this.workspace, {
      kind: 'import',
      corpus,
      paths: [samplesFolder],
    });
    if (error) throw new UserError(error.code, error.message);
    const samples = describeCorpora(this.workspace).find(({ name }) => name === corpus);
    const extracted = samples?.layers.some(
      (layer) => layer.name === STARTER && !layer.earlier && layer.documents === samples.documents,
    );
    if (!extracted) this.start({ kind: 'extract', corpus, model: STARTER });
    return { corpus };
  }

  async close(): Promise<void> {
    this.watcher.stop();
    await this.queue.stop();
    try {
      removeLeftovers(this.workspace);
      this.auditLog.flush(LAST_FLUSH_MS);
    } catch (error) {
      // One that is damaged, or whose key has changed, must still close.
      if (failureOf(error).code === 'internal') throw error;
    } finally {
      this.workspace.close();
    }
  }
}
