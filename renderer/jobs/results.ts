import type { Job } from '../../electron/contract/jobs.ts';
import { trainsDraft } from '../../electron/contract/learning/teaching.ts';
import type { App, JobInput } from '../state/app.svelte.ts';
import JobDialog from './JobDialog.svelte';
import { presentationOf } from './presentation.ts';
import { isActive } from './status.ts';

export function showJob(app: App, { id }: Job): void {
  app.dialogs.show(JobDialog, { id });
}

/** Starts a job whose result is a report, and shows its progress until then. */
export async function startAndShow(app: App, request: JobInput): Promise<void> {
  showJob(app, await app.startJob(request));
}

/** Where a job's result can be seen, if anywhere yet. */
export function resultLink(app: App, job: Job): { text: string; follow(): void } | null {
  const { place } = app;
  const done = job.status === 'done';
  if (!done && !isActive(job)) return null;
  if (trainsDraft(job)) {
    const { corpus } = job.request;
    return {
      text: 'Watch',
      follow() {
        place.chooseCorpus(corpus);
        Object.assign(place, { screen: 'teach', teaching: { corpus, step: 'train' } });
      },
    };
  }
  const { makes, link = { text: 'Show report' } } = presentationOf(job);
  if (makes) {
    const { product, name } = makes(job.request);
    return {
      text: done ? `Show ${product === 'experiment' ? 'results' : product}` : 'Watch',
      follow: () =>
        Object.assign(place, {
          screen: product === 'vocabulary' ? 'vocabularies' : `${product}s`,
          [product]: name,
        }),
    };
  }
  const { request, result } = job;
  if (!result || !link) return null;
  return {
    text: link.text,
    follow: () => (link.open ? link.open(place, request, result) : showJob(app, job)),
  };
}
