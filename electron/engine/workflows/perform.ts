import { isDeepStrictEqual } from 'node:util';
import type { Job, JobKind, JobOf, JobRequest, RequestOf } from '../../contract/jobs.ts';
import { runJob, type JobContext, type Watcher } from '../jobs/run-job.ts';
import { addJob, claimJob, dismissJob, isResumable, listJobs, requeueJob } from '../store/jobs.ts';
import type { Workspace } from '../store/workspace.ts';
import { planJob } from './plan.ts';

/** Each workflow is loaded when it is needed: TensorFlow alone takes most of a second. */
export async function perform(context: JobContext, request: JobRequest): Promise<Job['result']> {
  // The workspace may have changed while the job waited.
  planJob(context.workspace, request);
  switch (request.kind) {
    case 'import':
      return (await import('./import-records.ts')).importRecords(context, request);
    case 'embed-train':
      return (await import('./train-embedding.ts')).trainEmbedding(context, request);
    case 'embed-tune':
      return (await import('./train-embedding.ts')).tuneEmbedding(context, request);
    case 'embed-import':
      return (await import('./embedding-files.ts')).importEmbedding(context, request);
    case 'embed-export':
      return (await import('./embedding-files.ts')).exportEmbedding(context, request);
    case 'model-import':
      return (await import('./model-files.ts')).importModel(context, request);
    case 'model-export':
      return (await import('./model-files.ts')).exportModel(context, request);
    case 'train':
      return (await import('./train-tagger.ts')).trainTagger(context, request);
    case 'extract':
      return (await import('./extract.ts')).extract(context, request);
    case 'evaluate':
      return (await import('./evaluate.ts')).evaluate(context, request);
    case 'experiment':
      return (await import('./experiments/run.ts')).runExperiment(context, request);
    case 'experiment-adopt':
      return (await import('./experiments/adopt.ts')).adoptModel(context, request);
    case 'experiment-report':
      return (await import('./experiments/report.ts')).writeReport(context, request);
    case 'rules':
      return (await import('./rules.ts')).applyRules(context, request);
    case 'export':
      return (await import('./export-records.ts')).exportRecords(context, request);
    case 'tag':
      return (await import('./tag-files.ts')).tagFiles(context, request);
  }
}

function isSameWork(a: JobRequest, b: JobRequest): boolean {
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
