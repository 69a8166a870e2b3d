import type { JobKind, JobResults, RequestOf } from '../../contract/jobs.ts';
import type { AuditAction } from '../../contract/safekeeping/audit.ts';
import type { Workspace } from '../store/workspace.ts';
import type { JobContext } from './run-job.ts';

/** One job runs in each lane, so that an import or an extraction never waits for an hour of training. */
export type Lane = 'learning' | 'other';

export type Resource = 'corpus' | 'model' | 'embedding' | 'experiment' | 'vocabulary';
export type Uses = Partial<Record<Resource, (string | undefined)[]>>;

export interface AuditedContext extends JobContext {
  /** Call it before the file gets its name, so that no export is on the disk without its patients in the log. */
  logPatients(patients: Iterable<string>): void;
}

/** All that the engine knows of one kind of job. `workflows/jobs/definitions.ts` lists them. */
export interface JobDefinition<Kind extends JobKind, Request = RequestOf<Kind>> {
  title(request: Request): string;
  /** Throws if the request cannot work, so that a mistake is refused at once and not after a wait. */
  check?(request: Request, workspace: Workspace): void;
  /** By default `other`. */
  lane?(request: Request, workspace: Workspace): Lane;
  audit: {
    action: AuditAction;
    /** Goes between the paths that it reads and the one that it writes. */
    detail?(request: Request): string;
    /** The one patient that the request is limited to. */
    patient?(request: Request): string | undefined;
    /** Whose data it writes out, if that is known before it starts. Otherwise `run` calls `logPatients`. */
    patients?(request: Request, workspace: Workspace): string[];
  };
  /** What it starts from or reads, and so may not be deleted. It must not throw if one of them has gone. */
  uses(request: Request, workspace: Workspace): Uses;
  /** Import the workflow here, when it is needed: TensorFlow alone takes most of a second to load. */
  run(context: AuditedContext, request: Request): Promise<JobResults[Kind]>;

  /** Whether a read-only workspace takes it. */
  onlyReads?(request: Request): boolean;
  /** Whether the stored job can name a corpus's files and notes, and so is deleted with the corpus. */
  deletedWithCorpus?(request: Request): boolean;
  /** What the request searches for. It may identify a patient, so deleting notes can delete the stored job. */
  search?(request: Request): { patient?: string; hasWords: boolean };
  /** Its `paths` are not notes, so lying in a deleted patient's folder does not make them that patient's. */
  readsOtherFiles?: boolean;
}
