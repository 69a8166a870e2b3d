import type { Job, JobKind } from '../../electron/contract/jobs.ts';
import { trainsDraft } from '../../electron/contract/teaching.ts';
import { isActive } from './status.ts';

export interface Pending {
  name: string;
  badge: string;
  detail: string;
  job: Job;
}

/** For each name that is not `made` yet, the newest job of these kinds that is to make it. */
export function pendingJobs(jobs: Job[], kinds: JobKind[], made: { name: string }[]): Pending[] {
  const seen = new Set(made.map(({ name }) => name));
  return jobs.flatMap((job) => {
    if (!kinds.includes(job.kind) || !('name' in job.request) || seen.has(job.request.name)) return [];
    seen.add(job.request.name);
    if (job.status === 'done' || job.dismissed || trainsDraft(job)) return [];
    const detail = isActive(job) ? 'Not ready yet' : 'Did not finish';
    return [{ name: job.request.name, badge: job.status, detail, job }];
  });
}
