import { isDeepStrictEqual } from 'node:util';
import type { Job, JobKind, JobOf, JobRequest, RequestOf } from '../../../contract/jobs.ts';
import { failureOf } from '../../common/failures.ts';
import { runJob, type JobContext, type JobObserver } from '../../jobs/run-job.ts';
import { audit } from '../../store/safekeeping/audit.ts';
import { addJob, claimJob, dismissJob, isResumable, listJobs, requeueJob } from '../../store/jobs.ts';
import type { Workspace } from '../../store/workspace.ts';
import { checkRequest, definitionOf } from './definitions.ts';
import { doneWith, jobEvent } from './job-events.ts';

/** Its start is in the audit log before it has read or written anything. */
export async function perform(context: JobContext, request: JobRequest): Promise<Job['result']> {
  const { workspace } = context;
  // The workspace may have changed while the job waited.
  checkRequest(workspace, request);
  const definition = definitionOf(request);
  const patients = definition.audit.patients?.(request, workspace) ?? [];

  function log(state: string): void {
    if (!workspace.isReadOnly) audit(workspace, { ...jobEvent(definition, request, state), patients });
  }
  function logPatients(found: Iterable<string>): void {
    const written = [...found];
    if (written.length > 0)
      audit(workspace, { ...jobEvent(definition, request, 'written'), patient: null, patients: written });
  }

  log('started');
  const result = await definition.run({ ...context, logPatients }, request).catch((error) => {
    const { code } = failureOf(error);
    // On a full disk the entry would fail too, and hide the job's own failure.
    if (code !== 'disk-full') log(code === 'cancelled' ? 'cancelled' : 'failed');
    throw error;
  });
  log(doneWith(result));
  return result;
}

export function isSameWork(a: JobRequest, b: JobRequest): boolean {
  const [first, second] = [a, b].map((request) =>
    JSON.parse(JSON.stringify({ ...request, device: null, threads: null })),
  );
  return isDeepStrictEqual(first, second);
}

/** Runs a job in this process. If the same one was left unfinished, it is that job which goes on. */
export async function performHere<Kind extends JobKind>(
  workspace: Workspace,
  request: RequestOf<Kind>,
  observer?: JobObserver,
): Promise<JobOf<Kind>> {
  const title = checkRequest(workspace, request);
  const id = workspace.write(() => {
    const unfinished = listJobs(workspace).find(
      (job) => isResumable(job) && isSameWork(job.request, request),
    );
    if (unfinished) requeueJob(workspace, unfinished.id, request);
    const id = unfinished?.id ?? addJob(workspace, title, request);
    claimJob(workspace, id, process.pid);
    return id;
  });
  const job = await runJob(workspace, id, perform, observer);
  // Whoever waited for it has the result, so the tray need not keep it.
  if (job.status === 'done') dismissJob(workspace, id);
  return job as JobOf<Kind>;
}
