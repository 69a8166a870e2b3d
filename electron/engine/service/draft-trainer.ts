import { UserError } from '../../contract/errors.ts';
import { jobRequest, type Job, type JobRequest } from '../../contract/jobs.ts';
import { newDraftName } from '../../contract/learning/teaching.ts';
import { listLabels } from '../store/annotation/labels.ts';
import { deleteJob, isUnderWay, requestCancel } from '../store/jobs.ts';
import { countFinished } from '../store/teaching/note-queue.ts';
import {
  addDraftJob,
  updateTeaching,
  listTeachingStates,
  listDraftJobs,
  type TeachingState,
} from '../store/teaching/state.ts';
import type { Workspace } from '../store/workspace.ts';
import { adoptDraft } from '../workflows/teaching/draft.ts';
import { describeTeaching, needsTraining, stampOf } from '../workflows/teaching/progress.ts';
import { closestBuiltIn } from '../workflows/teaching/suggesters.ts';

type Enqueue = (title: string, request: JobRequest) => number;

/**
 * Starts the jobs that train drafts, and adopts the models that they make. It goes by what the workspace holds, so a
 * restart loses nothing. A corpus keeps its newest job with an estimate and its newest without.
 */
export class DraftTrainer {
  readonly #workspace: Workspace;
  readonly #enqueue: Enqueue;
  #reviewed: string | null = null;

  constructor(workspace: Workspace, enqueue: Enqueue) {
    this.#workspace = workspace;
    this.#enqueue = enqueue;
  }

  /** Says that finished notes or teaching settings have changed. */
  wake(): void {
    this.#reviewed = null;
  }

  /** Does nothing unless it was woken or a job has begun or ended, so it can be called often. */
  review(jobs: Job[]): void {
    const statuses = jobs.map(({ id, status }) => `${id} ${status}`).join();
    if (statuses === this.#reviewed) return;
    this.#reviewed = statuses;
    for (const state of listTeachingStates(this.#workspace)) {
      this.#takeIn(state);
      if (state.retrains) this.#retrain(state);
    }
  }

  /** The draft comes first, since the estimate takes several times as long. */
  train(state: TeachingState): void {
    if (stampOf(this.#workspace, state) === null)
      throw new UserError(
        'bad-input',
        'There is nothing to learn from yet. Mark some entities and finish their note.',
      );
    const { draft, estimate, finished } = describeTeaching(this.#workspace, state);
    if (!draft?.upToDate) this.#begin(state, { estimate: false, background: false });
    if (!estimate?.upToDate && finished > 1) this.#begin(state, { estimate: true, background: false });
  }

  stopRetraining({ corpusId }: TeachingState): void {
    for (const { job, background } of listDraftJobs(this.#workspace, corpusId))
      if (background && isUnderWay(job)) requestCancel(this.#workspace, job.id);
  }

  #takeIn({ corpusId }: TeachingState): void {
    const draftJobs = listDraftJobs(this.#workspace, corpusId);
    for (const draftJob of draftJobs.toReversed()) {
      const { job } = draftJob;
      if (isUnderWay(job)) continue;
      adoptDraft(this.#workspace, corpusId, draftJob);
      const newest = draftJobs.find((other) => other.job.request.estimate === job.request.estimate);
      if (draftJob !== newest) deleteJob(this.#workspace, job.id);
    }
  }

  #retrain(state: TeachingState): void {
    const draftJobs = listDraftJobs(this.#workspace, state.corpusId);
    if (draftJobs.some(({ job }) => isUnderWay(job))) return;
    const wasCutOff = draftJobs[0]?.background && draftJobs[0].job.status === 'interrupted';
    if (needsTraining(this.#workspace, wasCutOff ? { ...state, attemptedAt: 0 } : state))
      this.#begin(state, { estimate: false, background: true });
  }

  #begin(state: TeachingState, { estimate, background }: { estimate: boolean; background: boolean }): void {
    const workspace = this.#workspace;
    const { corpusId, corpus, epochs } = state;
    workspace.write(() => {
      const stamp = stampOf(workspace, state) ?? '';
      const last = listDraftJobs(workspace, corpusId).find(({ job }) => job.request.estimate === estimate);
      if (last && isUnderWay(last.job)) {
        if (last.stamp === stamp && !last.job.cancelRequested) return;
        requestCancel(workspace, last.job.id);
      }
      const request = jobRequest.parse({
        kind: 'train',
        name: newDraftName(),
        corpus,
        from: closestBuiltIn(listLabels(workspace, corpusId)),
        estimate,
        settings: { epochs: epochs ?? undefined },
      });
      const title = estimate ? `Estimate the accuracy on ${corpus}` : `Learn from ${corpus}`;
      addDraftJob(workspace, corpusId, this.#enqueue(title, request), { stamp, background });
      updateTeaching(workspace, corpusId, { attemptedAt: countFinished(workspace, corpusId) });
    });
  }
}
