import { beforeAll, expect, test, vi } from 'vitest';
import { Random } from '../../../electron/engine/common/random.ts';
import { Network } from '../../../electron/engine/taggers/network.ts';
import { listModels } from '../../../electron/engine/workflows/models/catalogue.ts';
import { foldsOf } from '../../../electron/engine/workflows/training/estimate.ts';
import { trainingDocuments } from '../../../electron/engine/workflows/selection.ts';
import { unlabelledSentences } from '../../../electron/engine/workflows/training/training-material.ts';
import { bratFolder, inventedNotes, writeFiles } from '../../support/notes.js';
import { newWorkspace, run, TINY } from '../../support/workspace.js';

const workspace = newWorkspace();
const bring = (corpus, path, split) => run(workspace, { kind: 'import', corpus, split, paths: [path] });
const train = (name, settings, fields) =>
  run(workspace, {
    kind: 'train',
    name,
    corpus: 'few',
    recipe: 'stacked-crf',
    embedding: 'v',
    settings: { ...TINY, ...settings },
    ...fields,
  });

beforeAll(async () => {
  await bring('few', bratFolder(inventedNotes(3, 1)));
  await bring('few', writeFiles({ 'unread.txt': 'He takes heparin at home.' }));
  await bring('few', writeFiles({ 'held.txt': 'A test note.' }), 'test');
  await bring('few', writeFiles({ 'tuning.txt': 'A dev note.' }), 'dev');
  await bring('many', bratFolder(inventedNotes(60, 2)));
  const settings = { width: 16, minCount: 1, epochs: 30 };
  await run(workspace, { kind: 'embed-train', name: 'v', method: 'word2vec', corpora: ['many'], settings });
});

test.each([
  [10, 5, [8, 4, 2]],
  [11, 5, [8, 4, 2]],
  [2, 2, [1]],
])('%i notes make %i folds, each trained on %j notes that it is not scored on', (notes, count, sizes) => {
  const points = foldsOf(notes, new Random(0));
  expect(points.map((folds) => folds.map(({ trained }) => trained.length))).toEqual(
    sizes.map((size) => Array(count).fill(size)),
  );
  for (const folds of points) {
    expect(folds.flatMap(({ scored }) => scored).sort((a, b) => a - b)).toEqual([...Array(notes).keys()]);
    expect(folds.every(({ trained, scored }) => new Set(trained).isDisjointFrom(new Set(scored)))).toBe(true);
  }
});

test('an estimate scores every annotation once, in processes of its own', async () => {
  const [{ text, spans }] = inventedNotes(1, 3);
  await bring('alike', bratFolder(['a', 'b', 'c'].map((id) => ({ id, text: `${text} ${id}`, spans }))));
  const fields = { corpus: 'alike', estimate: true, threads: 2 };
  const { estimate, warnings } = await train('estimated', { epochs: 12, batchSize: 2 }, fields);
  const gold = 3 * spans.length;
  expect(estimate).toMatchObject({
    folds: 3,
    scores: { gold },
    curve: [{ notes: 1 }, { notes: 2, f1: estimate.scores.f1 }],
  });
  expect(estimate.scores.f1).toBeGreaterThan(60);
  expect(warnings).toEqual([]);
});

test('an estimate is not scored on notes that the source model or another corpus has', async () => {
  const notes = inventedNotes(3, 4);
  await bring('part', bratFolder(notes.slice(0, 2)));
  await bring('whole', bratFolder(notes));
  const fields = { corpus: 'whole', estimate: true };
  const partly = await train('partly', { epochs: 1 }, { ...fields, alongside: ['part'] });
  expect(partly.estimate).toMatchObject({ folds: 1, scores: { gold: notes[2].spans.length } });
  expect(partly.warnings).toContainEqual(expect.stringContaining('2 of these 3 notes'));
  const again = await train('again', { epochs: 1 }, { ...fields, from: 'partly' });
  expect(again.estimate).toBe(null);
  expect(again.warnings).toContainEqual(expect.stringContaining('all of these notes'));
});

test('a corpus with more than 200 labels is refused before any training', async () => {
  const spans = Array.from({ length: 201 }, (_, at) => ({
    start: 6 * at,
    end: 6 * at + 5,
    label: `kind${at}`,
  }));
  await bring('varied', bratFolder([{ id: 'a', text: 'cough '.repeat(201), spans }]));
  await expect(train('varied', {}, { corpus: 'varied' })).rejects.toThrow(
    '201 labels, and a model can learn at most 200',
  );
});

test('one note with a single example of a new label trains, but has no estimate', async () => {
  await bring(
    'one',
    bratFolder([{ id: 'a', text: 'Took aspirin.', spans: [{ start: 5, end: 12, label: 'novel' }] }]),
  );
  expect(await train('one', { epochs: 30 }, { corpus: 'one', estimate: true })).toMatchObject({
    labels: ['novel'],
    estimate: null,
    warnings: [expect.stringContaining('at least two annotated notes')],
  });
});

test('self-training reads unannotated notes, and never dev or test notes', async () => {
  const { sentences } = unlabelledSentences(
    workspace,
    'few',
    trainingDocuments(workspace, 'few').training,
    [],
    0,
  );
  expect(sentences.map((tokens) => tokens.map(({ text }) => text).join(' '))).toEqual([
    'He takes heparin at home .',
  ]);

  using learn = vi.spyOn(Network.prototype, 'learn');
  await train('taught', { selfTraining: 1, batchSize: 1, epochs: 17 });
  const examples = learn.mock.calls.flatMap(([batch]) => batch.examples);
  const timesRead = examples.filter(({ words }) => words.join(' ') === 'He takes heparin at home .').length;
  const annotated = inventedNotes(3, 1).flatMap(({ text }) => text.match(/He takes heparin/g) ?? []).length;
  expect(timesRead).toBeGreaterThan(17 * annotated);
});

test('a loss that is not a number stops the run and saves nothing', async () => {
  using learn = vi.spyOn(Network.prototype, 'learn').mockResolvedValue(NaN);
  await expect(train('broken')).rejects.toMatchObject({ code: 'training-failed' });
  expect(learn).toHaveBeenCalledOnce();
  expect(listModels(workspace).map(({ name }) => name)).not.toContain('broken');
});
