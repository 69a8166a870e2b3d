import type { Job, JobKind } from '../../electron/contract/jobs.ts';
import { trainsDraft } from '../../electron/contract/learning/teaching.ts';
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
    const { name } = job.kind === 'experiment' ? job.request.plan : 'name' in job.request ? job.request : {};
    if (!kinds.includes(job.kind) || name === undefined || seen.has(name)) return [];
    seen.add(name);
    if (job.status === 'done' || job.dismissed || trainsDraft(job)) return [];
    const detail = isActive(job) ? 'Not ready yet' : 'Did not finish';
    return [{ name, badge: job.status, detail, job }];
  });
}
