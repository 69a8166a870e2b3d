import { UserError } from '../../contract/errors.ts';
import { jobRequest, type Job, type JobRequest } from '../../contract/jobs.ts';
import { newDraftName } from '../../contract/learning/teaching.ts';
import {
  addLesson,
  changeCourse,
  listCourses,
  listLessons,
  type Course,
} from '../store/teaching/teaching-state.ts';
import { deleteJob, isUnderWay, requestCancel } from '../store/jobs.ts';
import { listLabels } from '../store/annotation/labels.ts';
import { countFinished } from '../store/teaching/note-queue.ts';
import type { Workspace } from '../store/workspace.ts';
import { adoptDraft } from '../workflows/teaching/draft.ts';
import { describeCourse, needsTraining, stampOf } from '../workflows/teaching/progress.ts';
import { closestBuiltIn } from '../workflows/teaching/suggesters.ts';

type Enqueue = (title: string, request: JobRequest) => number;

/**
 * Starts the jobs that train each course's draft, and takes in what they make. It goes by what the workspace holds, so
 * a restart loses nothing. A course keeps its newest job with an estimate and its newest without.
 */
export class DraftTrainer {
  readonly #workspace: Workspace;
  readonly #enqueue: Enqueue;
  #reviewed: string | null = null;

  constructor(workspace: Workspace, enqueue: Enqueue) {
    this.#workspace = workspace;
    this.#enqueue = enqueue;
  }

  /** Says that finished notes or a course have changed. */
  wake(): void {
    this.#reviewed = null;
  }

  /** Does nothing unless it was woken or a job has begun or ended, so it can be called often. */
  review(jobs: Job[]): void {
    const state = jobs.map(({ id, status }) => `${id} ${status}`).join();
    if (state === this.#reviewed) return;
    this.#reviewed = state;
    for (const course of listCourses(this.#workspace)) {
      this.#takeIn(course);
      if (course.retrains) this.#retrain(course);
    }
  }

  /** The draft comes first, since the estimate takes several times as long. */
  train(course: Course): void {
    if (stampOf(this.#workspace, course) === null)
      throw new UserError(
        'bad-input',
        'There is nothing to learn from yet. Mark some entities and finish their note.',
      );
    const { draft, estimate, finished } = describeCourse(this.#workspace, course);
    if (!draft?.upToDate) this.#begin(course, { estimate: false, background: false });
    if (!estimate?.upToDate && finished > 1) this.#begin(course, { estimate: true, background: false });
  }

  stopRetraining({ corpusId }: Course): void {
    for (const { job, background } of listLessons(this.#workspace, corpusId))
      if (background && isUnderWay(job)) requestCancel(this.#workspace, job.id);
  }

  #takeIn({ corpusId }: Course): void {
    const lessons = listLessons(this.#workspace, corpusId);
    for (const lesson of lessons.toReversed()) {
      const { job } = lesson;
      if (isUnderWay(job)) continue;
      adoptDraft(this.#workspace, corpusId, lesson);
      const newest = lessons.find((other) => other.job.request.estimate === job.request.estimate);
      if (lesson !== newest) deleteJob(this.#workspace, job.id);
    }
  }

  #retrain(course: Course): void {
    const lessons = listLessons(this.#workspace, course.corpusId);
    if (lessons.some(({ job }) => isUnderWay(job))) return;
    const wasCutOff = lessons[0]?.background && lessons[0].job.status === 'interrupted';
    if (needsTraining(this.#workspace, wasCutOff ? { ...course, attemptedAt: 0 } : course))
      this.#begin(course, { estimate: false, background: true });
  }

  #begin(course: Course, { estimate, background }: { estimate: boolean; background: boolean }): void {
    const workspace = this.#workspace;
    const { corpusId, corpus, epochs } = course;
    workspace.write(() => {
      const stamp = stampOf(workspace, course) ?? '';
      const last = listLessons(workspace, corpusId).find(({ job }) => job.request.estimate === estimate);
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
      addLesson(workspace, corpusId, this.#enqueue(title, request), { stamp, background });
      changeCourse(workspace, corpusId, { attemptedAt: countFinished(workspace, corpusId) });
    });
  }
}
