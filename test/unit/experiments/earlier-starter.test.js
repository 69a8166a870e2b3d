import { beforeAll, expect, it } from 'vitest';
import { findModel } from '../../../electron/engine/workflows/models/catalogue.ts';
import { inventedNotes } from '../../support/notes.js';
import { newWorkspace, run } from '../../support/workspace.js';
import { bring } from './support.js';

const workspace = newWorkspace();
const arm = { name: 'auto', settings: { epochs: 1, refit: false } };
const plan = { name: 'earlier', corpus: 'c', seeds: 1, arms: [arm] };

beforeAll(async () => {
  await bring(workspace, 'c', inventedNotes(3, 1), 'train');
  await bring(workspace, 'c', inventedNotes(1, 2), 'dev');
  await bring(workspace, 'c', inventedNotes(1, 3), 'test');
  await run(workspace, { kind: 'experiment', plan, threads: 1 });
  workspace
    .sql("UPDATE runs SET result = json_set(result, '$.ingredients[0]', '2020-01-01T00:00:00Z')")
    .run();
});

it('hands over the model of a run that started from an earlier starter', async () => {
  await run(workspace, { kind: 'experiment-adopt', experiment: 'earlier', arm: 'auto', name: 'kept' });
  expect(findModel(workspace, 'kept').summary.labels).toEqual(['problem', 'treatment']);
});

it('does not add runs of the present starter to those, but still gives their results', async () => {
  await expect(run(workspace, { kind: 'experiment', plan: { ...plan, seeds: 2 } })).rejects.toThrow(
    'earlier version of the built-in model',
  );
  expect(await run(workspace, { kind: 'experiment', plan })).toMatchObject({ done: 1 });
});
