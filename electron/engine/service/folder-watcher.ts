import type { Job, JobRequest } from '../../contract/jobs.ts';
import { SCAN_EVERY_SECONDS, type IngestRequest, type Watch } from '../../contract/safekeeping/ingest.ts';
import { failureOf } from '../common/failures.ts';
import { runInChildProcess } from '../common/processes.ts';
import { audit } from '../store/safekeeping/audit.ts';
import { dismissJob, isResumable, isUnderWay, listJobs } from '../store/jobs.ts';
import { addWatch, getWatch, listWatches, removeWatch, type StoredWatch } from '../store/import/watches.ts';
import type { Workspace } from '../store/workspace.ts';
import { isSameWork } from '../workflows/jobs/perform.ts';
import { checkRequest } from '../workflows/jobs/definitions.ts';

interface JobStarter {
  start(request: JobRequest): unknown;
  resume(id: number): void;
}

/** An earlier round that skipped something stays in the tray until someone has seen it. */
function isUneventful(job: Job): boolean {
  if (job.kind !== 'ingest' || job.status !== 'done' || job.dismissed) return false;
  return job.warnings.length === 0 && job.result?.skipped.length === 0 && job.result.droppedRecords === 0;
}

/** Looks at the watched folders, and queues a job for one that has something new. */
export class FolderWatcher {
  readonly #workspace: Workspace;
  readonly #starter: JobStarter;
  readonly #stop = new AbortController();
  readonly #looks = new Map<number, Pick<Watch, 'lookedAt' | 'problem'>>();
  /** The new files that each watch's last job was for. If it failed on them, it is not repeated every minute. */
  readonly #tried = new Map<number, string | null>();
  #nextRoundAt = 0;

  constructor(workspace: Workspace, starter: JobStarter) {
    this.#workspace = workspace;
    this.#starter = starter;
  }

  list(): Watch[] {
    return listWatches(this.#workspace).map((watch) => ({
      ...watch,
      lookedAt: null,
      problem: null,
      ...this.#looks.get(watch.id),
    }));
  }

  add(request: IngestRequest): void {
    checkRequest(this.#workspace, request);
    const id = this.#workspace.write(() => {
      this.#log('Began', request);
      return addWatch(this.#workspace, request);
    });
    this.lookNow(id);
  }

  remove(id: number): void {
    this.#workspace.write(() => {
      this.#log('Stopped', getWatch(this.#workspace, id).request);
      removeWatch(this.#workspace, id);
    });
  }

  /** Runs the job whether or not anything is new, so that whoever asked sees the result. */
  lookNow(id: number): void {
    const { request } = getWatch(this.#workspace, id);
    try {
      this.#ingest(request);
      this.#record(id, null);
    } catch (error) {
      this.#record(id, failureOf(error).message);
    }
  }

  /** Does nothing until a round is due, so it can be called often. */
  async poll(): Promise<void> {
    if (performance.now() < this.#nextRoundAt || this.#workspace.isReadOnly) return;
    const watches = listWatches(this.#workspace);
    this.#nextRoundAt = Infinity;
    for (const watch of watches) {
      if (this.#stop.signal.aborted) return;
      const problem = await this.#look(watch).then(
        () => null,
        (error) => failureOf(error).message,
      );
      this.#record(watch.id, problem);
    }
    this.#nextRoundAt = performance.now() + 1000 * SCAN_EVERY_SECONDS;
  }

  stop(): void {
    this.#stop.abort();
  }

  async #look({ id, request }: StoredWatch): Promise<void> {
    const jobs = this.#jobsOf(request);
    if (jobs.some(isUnderWay)) return;
    const script = new URL('./folder-scan-process.ts', import.meta.url);
    const newFiles = await runInChildProcess<string | null>(
      script,
      { access: this.#workspace.access, request },
      { signal: this.#stop.signal },
    );
    // It throws if the watch was removed meanwhile.
    getWatch(this.#workspace, id);
    // Files that were read to the end are new again when a deletion has been lifted.
    const hasFailed = newFiles === this.#tried.get(id) && jobs[0]?.status !== 'done';
    if ((newFiles !== null && !hasFailed) || jobs[0]?.status === 'interrupted') this.#ingest(request);
    this.#tried.set(id, newFiles);
  }

  #ingest(request: IngestRequest): void {
    const jobs = this.#jobsOf(request);
    if (jobs.some(isUnderWay)) return;
    if (jobs[0] && isResumable(jobs[0])) return this.#starter.resume(jobs[0].id);
    this.#starter.start(request);
    for (const { id } of jobs.filter(isUneventful)) dismissJob(this.#workspace, id);
  }

  #jobsOf(request: IngestRequest): Job[] {
    return listJobs(this.#workspace).filter((job) => isSameWork(job.request, request));
  }

  #record(id: number, problem: string | null): void {
    this.#looks.set(id, { lookedAt: new Date().toISOString(), problem });
  }

  #log(verb: string, { paths, corpus }: IngestRequest): void {
    audit(this.#workspace, { action: 'changed', what: `${verb} watching ${paths.join(', ')} for ${corpus}` });
  }
}
