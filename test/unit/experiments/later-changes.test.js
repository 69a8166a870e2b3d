// Each test starts where the one before it ended.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { readAnnotations } from '../../../electron/engine/store/annotation/annotations.ts';
import { addLabel, changeLabel, mergeLabel } from '../../../electron/engine/store/annotation/labels.ts';
import { listBundles } from '../../../electron/engine/store/bundles.ts';
import { annotationsOf, findLayer } from '../../../electron/engine/store/layers.ts';
import { editAnnotations } from '../../../electron/engine/workflows/annotation/edit.ts';
import { deleteNamed, erasureOf } from '../../../electron/engine/workflows/deletion/deletion.ts';
import { experimentResults } from '../../../electron/engine/workflows/experiments/results.ts';
import { findModel, listEmbeddings } from '../../../electron/engine/workflows/models/catalogue.ts';
import { overlapsWith } from '../../../electron/engine/workflows/scoring/comparable.ts';
import { compare } from '../../../electron/engine/workflows/scoring/comparison.ts';
import { isOutdated } from '../../../electron/engine/workflows/scoring/scored-annotations.ts';
import { spansOfSource } from '../../../electron/engine/workflows/scoring/span-sources.ts';
import { inventedNotes } from '../../support/notes.js';
import { scratchFolder } from '../../support/shared.js';
import { attempt, newWorkspace, run } from '../../support/workspace.js';
import { bring, defaults, headings, vectors } from './support.js';

const workspace = newWorkspace();
const testNotes = inventedNotes(5, 3);
const plan = {
  ...{ name: 'fixed', corpus: 'c', seeds: 1, defaults: { ...defaults, embedding: 'v' } },
  embeddings: [vectors('v', 'other')],
  sources: [{ name: 's', corpus: 'other' }],
  arms: [{ name: 'transfer', from: 's', embedding: 'v' }],
};
const arm = { experiment: 'fixed', arm: 'transfer' };
const annotations = (corpusId) => ({ layerId: findLayer(workspace, annotationsOf(corpusId)) });
const against = (candidate) => compare(workspace, { reference: annotations(1), candidate, split: 'test' });
const rename = (name, newName, corpusId = 1) => changeLabel(workspace, corpusId, name, { newName });
const evaluate = (model) => run(workspace, { kind: 'evaluate', corpus: 'c', model });
const adopt = (experiment, name) =>
  run(workspace, { kind: 'experiment-adopt', experiment, arm: 'transfer', name });
const firstTestNote = () => headings(workspace, 'c').find(({ split }) => split === 'test').id;
let found, before, evaluation;

async function report() {
  const out = join(scratchFolder(), 'report.html');
  const { warnings } = await run(workspace, { kind: 'experiment-report', experiment: 'fixed', out });
  return { warnings, html: readFileSync(out, 'utf8') };
}

beforeAll(async () => {
  await bring(workspace, 'c', inventedNotes(20, 1), 'train');
  await bring(workspace, 'c', inventedNotes(2, 2), 'dev');
  await bring(workspace, 'c', testNotes, 'test');
  await bring(workspace, 'second', testNotes);
  await bring(workspace, 'other', inventedNotes(20, 4));
  await run(workspace, { kind: 'experiment', plan });
  await run(workspace, { kind: 'experiment', plan: { ...plan, name: 'folded', folds: 2 } });
  found = {
    layerId: (await run(workspace, { kind: 'extract', corpus: 'c', model: 's', split: 'test' })).layerId,
  };
  evaluation = await evaluate('s');
  before = experimentResults(workspace, 'fixed').arms[0].scores;
  expect(Math.min(evaluation.f1, before.f1)).toBeGreaterThan(50);
}, 300_000);

it('knows in which splits a comparison can work', () => {
  const candidates = [found, arm, { ...arm, experiment: 'folded' }, annotations(2), annotations(3)];
  expect(overlapsWith(workspace, { ...annotations(1), candidates }).map(({ splits }) => splits)).toEqual([
    ['test'],
    ['test'],
    ['train', 'dev'],
    ['test'],
    [],
  ]);
});

it('changes no score when labels are renamed, even to a name that another had', async () => {
  rename('problem', 'complaint');
  rename('complaint', 'finding');
  rename('problem', 'illness', 2);
  expect(against(annotations(2)).scores.f1).toBe(100);
  rename('treatment', 'problem');
  const again = await evaluate('s');
  expect([again.f1, again.labels.finding, again.labels.problem, again.warnings]).toEqual([
    evaluation.f1,
    evaluation.labels.problem,
    evaluation.labels.treatment,
    [],
  ]);
  expect([against(found).scores.f1, against(annotations(2)).scores.f1]).toEqual([evaluation.f1, 100]);
  expect(against(arm)).toMatchObject({ scores: { f1: expect.closeTo(before.f1, 9) }, warnings: [] });
  expect(new Set(spansOfSource(workspace, arm, firstTestNote()).map(({ label }) => label))).toEqual(
    new Set(['finding', 'problem']),
  );
  expect(experimentResults(workspace, 'fixed')).toMatchObject({
    annotationsChanged: false,
    arms: [{ scores: { labels: { finding: before.labels.problem, problem: before.labels.treatment } } }],
  });
  expect([isOutdated(workspace, evaluation.jobId), (await report()).warnings]).toEqual([false, []]);
});

it('hands over an arm’s model though its embedding and source were deleted, and their names given again', async () => {
  deleteNamed(workspace, 'embedding', 'v');
  deleteNamed(workspace, 'model', 's');
  expect(listEmbeddings(workspace).map(({ name }) => name)).not.toContain('v');
  expect(erasureOf(workspace, { kind: 'corpus', name: 'other' }).learners.map(({ name }) => name)).toEqual([
    'folded',
    'fixed',
  ]);
  await run(workspace, { kind: 'embed-train', ...vectors('v', 'c') });
  await adopt('fixed', 'kept');
  expect(findModel(workspace, 'kept').summary.labels).toEqual(['finding', 'problem']);
  expect((await evaluate('kept')).f1).toBeCloseTo(before.f1, 9);
});

it('trains a cross-validated arm on all of the notes outside the test split', async () => {
  expect(await adopt('folded', 'whole')).toMatchObject({ retrained: true });
  expect(findModel(workspace, 'whole').summary).toMatchObject({
    trainingDocuments: 22,
    from: { model: 's' },
    settings: { refit: true },
  });
  expect(await evaluate('whole')).toMatchObject({ f1: expect.toSatisfy((f1) => f1 > 50), warnings: [] });
});

it('adds runs after a renaming, and scores them all alike though a note is corrected meanwhile', async () => {
  const id = firstTestNote();
  const { spans } = readAnnotations(workspace, id);
  const more = { name: 'added', corpus: 'c', seeds: 1, defaults, arms: [{ name: 'a', from: 'kept' }] };
  await run(workspace, { kind: 'experiment', plan: more });
  rename('finding', 'sign');
  const twin = { ...more, arms: [{ name: 'b', from: 'kept' }] };
  const { status } = await attempt(
    workspace,
    { kind: 'experiment', plan: twin },
    {
      onState: ({ progress }) =>
        progress?.stage.startsWith('Looking for test notes') &&
        editAnnotations(workspace, id, {
          remove: spans.map((span) => ({ ...span, label: span.label.replace('finding', 'sign') })),
        }),
    },
  );
  const { arms, annotationsChanged } = experimentResults(workspace, 'added');
  expect([status, annotationsChanged, arms[1].scores.labels]).toEqual(['done', true, arms[0].scores.labels]);
  expect(Object.keys(arms[1].scores.labels)).toEqual(['problem', 'sign']);
});

it('says that annotations have changed, and keeps new errors out of a report of old scores', async () => {
  const { html, warnings } = await report();
  expect(warnings).toEqual([expect.stringContaining('Annotations have changed')]);
  expect(html).toContain('Annotations have changed');
  expect(html).not.toContain('Confusion matrix');
  expect(against(arm).warnings).toEqual([expect.stringContaining('Annotations have changed')]);
  expect(isOutdated(workspace, evaluation.jobId)).toBe(true);
});

it('follows a merger too', () => {
  const { scores } = against(arm);
  addLabel(workspace, 1, 'thing');
  for (const name of ['sign', 'problem']) mergeLabel(workspace, 1, name, 'thing');
  expect(Object.keys(against(arm).scores.labels)).toEqual(['thing']);
  expect(against(arm).scores.f1).toBeGreaterThanOrEqual(scores.f1);
});

it('lets go of what was deleted with the last experiment that read it', () => {
  deleteNamed(workspace, 'experiment', 'fixed');
  expect(listBundles(workspace, 'ingredient')).toHaveLength(2);
  deleteNamed(workspace, 'experiment', 'folded');
  expect([listBundles(workspace, 'ingredient'), workspace.problems()]).toEqual([[], []]);
});
