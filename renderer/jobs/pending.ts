import type { Job } from '../../electron/contract/jobs.ts';
import { trainsDraft } from '../../electron/contract/learning/teaching.ts';
import { presentationOf, type Product } from './presentation.ts';
import { isActive } from './status.ts';

export interface Pending {
  name: string;
  badge: string;
  detail: string;
  job: Job;
}

/** For each name that is not `made` yet, the newest job that is to make it. */
export function pendingJobs(jobs: Job[], product: Product, made: { name: string }[]): Pending[] {
  const seen = new Set(made.map(({ name }) => name));
  return jobs.flatMap((job) => {
    const making = presentationOf(job).makes?.(job.request);
    if (making?.product !== product || seen.has(making.name)) return [];
    const { name } = making;
    seen.add(name);
    if (job.status === 'done' || job.dismissed || trainsDraft(job)) return [];
    const detail = isActive(job) ? 'Not ready yet' : 'Did not finish';
    return [{ name, badge: job.status, detail, job }];
  });
}
