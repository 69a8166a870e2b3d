import { isDeepStrictEqual } from 'node:util';
import type { Job, JobKind, JobOf, JobRequest, RequestOf } from '../../../contract/jobs.ts';
import { failureOf } from '../../common/failures.ts';
import { runJob, type JobContext, type Watcher } from '../../jobs/run-job.ts';
import { audit } from '../../store/safekeeping/audit.ts';
import { addJob, claimJob, dismissJob, isResumable, listJobs, requeueJob } from '../../store/jobs.ts';
import type { Workspace } from '../../store/workspace.ts';
import { doneWith, jobEvent, logPatients, patientsWrittenBy } from './job-events.ts';
import { planJob } from './plan.ts';

/** Its start is in the audit log before it has read or written anything. */
export async function perform(context: JobContext, request: JobRequest): Promise<Job['result']> {
  // The workspace may have changed while the job waited.
  const title = planJob(context.workspace, request);
  const patients = patientsWrittenBy(context.workspace, request);
  const log = (state: string): void => {
    if (!context.workspace.isReadOnly)
      audit(context.workspace, { ...jobEvent(title, request, state), patients });
  };
  log('started');
  const result = await work(context, request).catch((error) => {
    const { code } = failureOf(error);
    // On a full disk this fails too, and the job's own failure is the one to hear of.
    if (code !== 'disk-full') log(code === 'cancelled' ? 'cancelled' : 'failed');
    throw error;
  });
  log(doneWith(result));
  return result;
}

/** Each workflow is loaded when it is needed: TensorFlow alone takes most of a second. */
async function work(context: JobContext, request: JobRequest): Promise<Job['result']> {
  switch (request.kind) {
    case 'import':
      return (await import('../import/import-records.ts')).importRecords(context, request);
    case 'embed-train':
      return (await import('../embeddings/train-embedding.ts')).trainEmbedding(context, request);
    case 'embed-tune':
      return (await import('../embeddings/train-embedding.ts')).tuneEmbedding(context, request);
    case 'embed-import':
      return (await import('../embeddings/embedding-files.ts')).importEmbedding(context, request);
    case 'embed-export':
      return (await import('../embeddings/embedding-files.ts')).exportEmbedding(context, request);
    case 'model-import':
      return (await import('../models/model-files.ts')).importModel(context, request);
    case 'model-export':
      return (await import('../models/model-files.ts')).exportModel(context, request);
    case 'train':
      return (await import('../training/train-tagger.ts')).trainTagger(context, request);
    case 'extract':
      return (await import('../extraction/extract.ts')).extract(context, request);
    case 'evaluate':
      return (await import('../scoring/evaluate.ts')).evaluate(context, request);
    case 'experiment':
      return (await import('../experiments/run.ts')).runExperiment(context, request);
    case 'experiment-adopt':
      return (await import('../experiments/adopt.ts')).adoptModel(context, request);
    case 'experiment-report':
      return (await import('../experiments/report.ts')).writeReport(context, request);
    case 'rules':
      return (await import('../extraction/rules.ts')).applyRules(context, request);
    case 'export':
      return (await import('../export/export-records.ts')).exportRecords(context, request);
    case 'tag':
      return (await import('../extraction/tag-files.ts')).tagFiles(context, request, (patients) =>
        logPatients(context, patients),
      );
    case 'ingest':
      return (await import('../import/ingest.ts')).ingest(context, request);
    case 'results-export':
      return (await import('../export/shared-results.ts')).exportResults(context, request);
    case 'results-merge':
      return (await import('../export/shared-results.ts')).mergeResults(context, request);
    case 'backup':
      return (await import('../safekeeping/backup.ts')).backUp(context.workspace, context.monitor, request);
    case 'check':
      return (await import('../safekeeping/check.ts')).checkWorkspace(context.workspace, context.monitor);
    case 'audit-export':
      return (await import('../safekeeping/audit-files.ts')).exportAudit(context, request);
  }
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
  watcher?: Watcher,
): Promise<JobOf<Kind>> {
  const title = planJob(workspace, request);
  const id = workspace.write(() => {
    const unfinished = listJobs(workspace).find(
      (job) => isResumable(job) && isSameWork(job.request, request),
    );
    if (unfinished) requeueJob(workspace, unfinished.id, request);
    const id = unfinished?.id ?? addJob(workspace, title, request);
    claimJob(workspace, id, process.pid);
    return id;
  });
  const job = await runJob(workspace, id, perform, watcher);
  // Whoever waited for it has the result, so the tray need not keep it.
  if (job.status === 'done') dismissJob(workspace, id);
  return job as JobOf<Kind>;
}
