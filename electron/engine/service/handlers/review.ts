import type { Workspace } from '../../store/workspace.ts';
import { savedCohort } from '../../workflows/cohorts/saved.ts';
import { chartOf } from '../../workflows/review/chart.ts';
import { chooseSample, decide, undoDecision } from '../../workflows/review/decisions.ts';
import { findMisses } from '../../workflows/review/misses.ts';
import { CohortReview } from '../../workflows/review/review.ts';
import { pauseFor } from '../present-rules.ts';
import type { Handlers } from '../serve.ts';
import { currentPlan, currentRun } from './cohort.ts';

export function reviewHandlers(workspace: () => Workspace): Handlers<`review.${string}`> {
  // A run takes seconds on a large corpus, and a decision must not.
  const lastRuns = new WeakMap<Workspace, { key: string; review: Promise<CohortReview> }>();

  function reviewOf(name: string, run: string): Promise<CohortReview> {
    const saved = savedCohort(workspace(), name);
    const key = JSON.stringify([saved, run]);
    const last = lastRuns.get(workspace());
    if (last?.key === key) return last.review;
    const review = currentRun(workspace, saved.definition).then(
      (found) => new CohortReview(workspace(), saved, found),
    );
    const opened = workspace();
    lastRuns.set(opened, { key, review });
    review.catch(() => lastRuns.delete(opened));
    return review;
  }

  return {
    'review.get': async ({ name, run, reach }) => (await reviewOf(name, run)).state(reach),
    async 'review.missed'({ name, run, limit }) {
      const review = await reviewOf(name, run);
      return findMisses(workspace(), review, limit, { progress: pauseFor(workspace) });
    },
    async 'review.chart'({ name, of }) {
      const { id, definition } = savedCohort(workspace(), name);
      const plan = await currentPlan(workspace, definition);
      return chartOf(workspace(), id, plan, of);
    },
    'review.sample': ({ name, ...sample }) => chooseSample(workspace(), name, sample),
    'review.decide': (request) => decide(workspace(), request),
    'review.undo': ({ name }) => undoDecision(workspace(), name),
  };
}
