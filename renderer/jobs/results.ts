import type { Job } from '../../electron/contract/jobs.ts';
import { trainsDraft } from '../../electron/contract/learning/teaching.ts';
import type { App, JobInput } from '../state/app.svelte.ts';
import JobDialog from './JobDialog.svelte';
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
  switch (job.kind) {
    case 'train':
    case 'model-import':
    case 'experiment-adopt':
      return {
        text: done ? 'Show model' : 'Watch',
        follow: () => Object.assign(place, { screen: 'models', model: job.request.name }),
      };
    case 'embed-train':
    case 'embed-tune':
    case 'embed-import':
      return {
        text: done ? 'Show embedding' : 'Watch',
        follow: () => Object.assign(place, { screen: 'embeddings', embedding: job.request.name }),
      };
    case 'experiment':
      return {
        text: done ? 'Show results' : 'Watch',
        follow: () => Object.assign(place, { screen: 'experiments', experiment: job.request.plan.name }),
      };
    case 'extract':
      return (
        job.result && {
          text: 'Show entities',
          follow() {
            place.chooseCorpus(job.request.corpus, job.result?.layerId);
            place.screen = 'entities';
          },
        }
      );
    case 'rules':
      return null;
    default:
      return done
        ? { text: job.kind === 'evaluate' ? 'Show scores' : 'Show report', follow: () => showJob(app, job) }
        : null;
  }
}
