import { expect, test } from 'vitest';
import { DraftTrainer } from '../../../electron/engine/service/draft-trainer.ts';
import { readAnnotations } from '../../../electron/engine/store/annotation/annotations.ts';
import { addLabel } from '../../../electron/engine/store/annotation/labels.ts';
import { listBundles, saveBundle } from '../../../electron/engine/store/bundles.ts';
import { deleteCorpus, listCorpora } from '../../../electron/engine/store/corpora.ts';
import { addJob, claimJob, finishJob, listJobs } from '../../../electron/engine/store/jobs.ts';
import { ensureLayer, suggestionsOf } from '../../../electron/engine/store/layers.ts';
import { spansOf } from '../../../electron/engine/store/spans.ts';
import { forgetSkipped, skipNote } from '../../../electron/engine/store/teaching/note-queue.ts';
import { updateTeaching, teachingStateOf } from '../../../electron/engine/store/teaching/state.ts';
import { editAnnotations } from '../../../electron/engine/workflows/annotation/edit.ts';
import { addSpans } from '../../../electron/engine/workflows/pipeline/stored-notes.ts';
import { trainingDocuments } from '../../../electron/engine/workflows/selection.ts';
import { saveDraft } from '../../../electron/engine/workflows/teaching/draft.ts';
import { nextNote } from '../../../electron/engine/workflows/teaching/next-note.ts';
import { describeTeaching, needsSuggestions } from '../../../electron/engine/workflows/teaching/progress.ts';
import { suggest } from '../../../electron/engine/workflows/teaching/suggest.ts';
import { writeFiles } from '../../support/notes.js';
import { newWorkspace, run } from '../../support/workspace.js';

const first = { start: 0, end: 3, label: 'site' };
const NO_SUCH_PROCESS = 2 ** 30;

async function add(workspace, texts, request = {}) {
  const files = Object.fromEntries(texts.map((text, index) => [`${request.split ?? ''}${index}.txt`, text]));
  await run(workspace, { kind: 'import', corpus: 'c', paths: [writeFiles(files)], ...request });
}

async function withNotes(texts) {
  const workspace = newWorkspace();
  await add(workspace, texts);
  addLabel(workspace, 1, 'site');
  return workspace;
}

test('the queue offers begun notes first, and never a finished, skipped, empty or test note', async () => {
  const workspace = await withNotes(['arm one', 'leg two', 'hip three', '', 'toe current back']);
  await add(workspace, ['toe current back'], { split: 'test' });
  editAnnotations(workspace, 2, { add: [first] });
  expect(nextNote(workspace, 1)).toBe(2);
  editAnnotations(workspace, 2, { finished: true });
  skipNote(workspace, 3);
  expect(nextNote(workspace, 1)).toBe(1);
  editAnnotations(workspace, 1, { finished: true });
  expect(nextNote(workspace, 1)).toBeNull();
  forgetSkipped(workspace, 1);
  expect(nextNote(workspace, 1)).toBe(3);
});

test('new notes beside a train split are offered, counted and learned from, but no copy of a note in a split', async () => {
  const workspace = await withNotes(['arm new', 'leg old', 'hip current']);
  await add(workspace, ['leg old', 'toe old'], { split: 'train' });
  await add(workspace, ['hip current'], { split: 'dev' });
  const finish = (...ids) =>
    ids.forEach((id) => editAnnotations(workspace, id, { add: [first], finished: true }));
  const learned = () => trainingDocuments(workspace, 'c').training.map(({ id }) => id);
  finish(4, 5, 6);
  expect(nextNote(workspace, 1)).toBe(1);
  finish(1);
  expect([nextNote(workspace, 1), learned()]).toEqual([null, [1, 4, 5]]);
  expect(describeTeaching(workspace, teachingStateOf(workspace, 1)).finished).toBe(3);
  finish(2, 3);
  expect([learned(), trainingDocuments(workspace, 'c').unused]).toEqual([[1, 4, 5], 2]);
});

test('the queue goes by doubt about the corpus’s own labels', async () => {
  const texts = ['arm one', 'leg two', 'hip six'];
  const workspace = await withNotes(texts);
  const layerId = ensureLayer(workspace, suggestionsOf(1));
  [{ label: 'other', confidence: 0.1 }, { confidence: 0.99 }, { confidence: 0.5 }].forEach((span, index) =>
    addSpans(workspace, layerId, { id: index + 1, text: texts[index] }, [{ ...first, ...span }]),
  );
  expect(nextNote(workspace, 1)).toBe(3);
});

test('suggestions go to an unlisted layer, once, and leave a person’s work as it was', async () => {
  const workspace = await withNotes(['She has fever and takes aspirin.', 'Arm is well.']);
  editAnnotations(workspace, 1, { add: [first] });
  const before = [readAnnotations(workspace, 1), listCorpora(workspace)];
  expect(await suggest(workspace, { corpus: 'c' }, { threads: 1 })).toEqual({ documents: 2 });
  const { suggestionLayerId } = describeTeaching(workspace, teachingStateOf(workspace, 1));
  expect(spansOf(workspace, suggestionLayerId, 1)).toContainEqual(
    expect.objectContaining({ start: 8, end: 13, label: 'problem' }),
  );
  expect([readAnnotations(workspace, 1), listCorpora(workspace)]).toEqual(before);
  expect(needsSuggestions(workspace, teachingStateOf(workspace, 1), 1)).toBe(false);
});

/** A state whose jobs the test ends itself. */
async function taught() {
  const workspace = await withNotes(Array.from({ length: 6 }, (_, index) => `arm ${index}`));
  const trainer = new DraftTrainer(workspace, (title, request) => addJob(workspace, title, request));
  updateTeaching(workspace, 1, { attemptedAt: 0 });
  function review() {
    trainer.wake();
    trainer.review(listJobs(workspace));
    return listJobs(workspace).filter(({ kind }) => kind === 'train');
  }
  return {
    workspace,
    trainer,
    review,
    statuses: () => review().map(({ status }) => status),
    state: () => describeTeaching(workspace, teachingStateOf(workspace, 1)),
    finish: (...ids) => ids.forEach((id) => editAnnotations(workspace, id, { add: [first], finished: true })),
    complete({ id, request }, trainingDocuments) {
      const estimate = request.estimate ? { folds: 3 } : null;
      const summary = { createdAt: `job ${id}`, labels: ['site'], trainingDocuments, estimate };
      saveBundle(workspace, 'model', request.name, summary, { meta: {}, arrays: {} });
      finishJob(workspace, id, { status: 'done', result: null, error: null });
    },
  };
}

test('finished notes set off one training at a time, whose draft is no model until it is saved', async () => {
  const { workspace, review, statuses, state, finish, complete } = await taught();
  finish(1, 2);
  expect(statuses()).toEqual([]);
  finish(3);
  const [job] = review();
  finish(4);
  expect(statuses()).toEqual(['queued']);
  complete(job, 3);
  const [again] = review();
  expect([state().draft, listBundles(workspace, 'model')]).toMatchObject([{ notes: 3, upToDate: false }, []]);

  saveDraft(workspace, 1, 'mine');
  complete(again, 4);
  expect([statuses(), state().draft]).toMatchObject([['done'], { notes: 4, upToDate: true, savedAs: null }]);
  expect(() => saveDraft(workspace, 1, 'mine')).toThrow('already exists');
  deleteCorpus(workspace, 'c');
  expect(listBundles(workspace, 'draft')).toEqual([]);
  expect(listBundles(workspace, 'model')).toMatchObject([
    { name: 'mine', summary: { trainingDocuments: 3 } },
  ]);
});

test('a model that was kept before the estimate ended is still the kept one afterwards', async () => {
  const { workspace, trainer, review, state, finish, complete } = await taught();
  finish(1, 2);
  trainer.train(teachingStateOf(workspace, 1));
  const [estimating, learning] = review();
  complete(learning, 2);
  review();
  saveDraft(workspace, 1, 'mine');
  complete(estimating, 2);
  review();
  expect(state()).toMatchObject({ draft: { savedAs: 'mine', upToDate: true }, estimate: { upToDate: true } });
  expect(listBundles(workspace, 'model').map(({ name }) => name)).toEqual(['mine']);
});

test('retraining starts again after it was cut off, but not after it failed or was switched off', async () => {
  const { workspace, trainer, review, statuses, finish } = await taught();
  finish(1, 2, 3);
  claimJob(workspace, review()[0].id, NO_SUCH_PROCESS);
  expect([statuses(), statuses()]).toEqual([['queued', 'interrupted'], ['queued']]);
  finishJob(workspace, review()[0].id, { status: 'failed', result: null, error: null });
  expect(statuses()).toEqual(['failed']);
  finish(4);
  review();
  updateTeaching(workspace, 1, { retrains: 0 });
  trainer.stopRetraining(teachingStateOf(workspace, 1));
  finish(5);
  expect(statuses()).toEqual(['cancelled']);
});

test('Train replaces a training that is out of date, and its estimate says when it is so itself', async () => {
  const { workspace, trainer, review, statuses, state, finish, complete } = await taught();
  const train = () => trainer.train(teachingStateOf(workspace, 1));
  expect(train).toThrow('nothing to learn from');
  finish(1, 2, 3);
  review();
  finish(4);
  train();
  train();
  const jobs = review();
  expect(jobs.map(({ request }) => request.estimate)).toEqual([true, false]);
  for (const job of jobs) complete(job, 4);
  expect([statuses(), state().estimate]).toEqual([
    ['done', 'done'],
    { notes: 4, upToDate: true, result: { folds: 3 } },
  ]);
  editAnnotations(workspace, 1, { remove: [first], add: [{ ...first, end: 5 }] });
  expect(state()).toMatchObject({ draft: { upToDate: false }, estimate: { upToDate: false } });
});
