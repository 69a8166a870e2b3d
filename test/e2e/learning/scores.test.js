import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { readAnnotations } from '../../../electron/engine/store/annotation/annotations.ts';
import { editAnnotations } from '../../../electron/engine/workflows/annotation/edit.ts';
import { writeFiles } from '../../support/notes.js';
import { newWorkspace, run, TINY } from '../../support/workspace.js';
import { expectAccessible } from '../support/accessible.js';
import { regularNotes } from '../support/notes.js';
import { eventually, goTo, openWorkspace, press } from '../support/steps.js';
import { describeInElectron, launchElectron } from '../support/window.js';

// Each test starts where the one before it ended.
describeInElectron('the window shows no wrong score', () => {
  let window, page, workspace;
  const optionsOf = (label) => page.getByLabel(label, { exact: true }).locator('option').allInnerTexts();
  const scores = () => page.getByRole('main').getByRole('table').first().innerText();

  beforeAll(async () => {
    workspace = newWorkspace();
    const bring = (corpus, folder, split) =>
      run(workspace, { kind: 'import', corpus, split, paths: [folder] });
    await bring('clinic', regularNotes(12).folder, 'train');
    await bring('clinic', writeFiles({ 'begun.txt': 'Gout again.' }));
    const other = { 'x.txt': 'Gout at last.', 'x.ann': 'T1\tproblem 0 4\tGout\n' };
    await bring('clinic', writeFiles(other), 'test');
    await bring('ward', writeFiles({ ...other, 'x.txt': 'Gout, not seen before.' }));
    editAnnotations(workspace, 13, { add: [{ start: 0, end: 4, label: 'problem' }] });
    const strategy = { recipe: 'stacked-crf', settings: { ...TINY, batchSize: 4 } };
    await run(workspace, { kind: 'train', corpus: 'clinic', name: 'mine', ...strategy });
    const plan = {
      name: 'trial',
      corpus: 'clinic',
      seeds: 1,
      folds: 2,
      arms: [{ name: 'tiny', ...strategy }],
    };
    window = await launchElectron();
    page = window.page;
    await openWorkspace(page, workspace.access.path);
    await goTo(page, 'Errors');
    await page.getByText('Nothing to compare yet').waitFor();
    await run(workspace, { kind: 'experiment', plan });
    await run(workspace, { kind: 'evaluate', corpus: 'clinic', model: 'mine', split: 'train' });
    await run(workspace, { kind: 'extract', corpus: 'clinic', model: 'mine', split: 'train' });
  }, 300_000);
  afterEach(() => expect(window.errors).toEqual([]));
  afterAll(() => window?.app.close());

  it('offers only comparisons that can work, and scores the same after a renaming', async () => {
    await page.getByText('Over the 12 notes that both cover.').waitFor();
    await eventually(() => optionsOf('Candidate')).toEqual(['Found by mine', 'trial: tiny']);
    await eventually(() => optionsOf('Records')).toEqual(['All records (14)', 'The train split (12)']);
    const before = await scores();

    await goTo(page, 'Teach');
    await page.getByLabel('Name of problem').fill('problems');
    await page.keyboard.press('Enter');
    await page.getByLabel('Name of problems').waitFor();
    await goTo(page, 'Errors');
    await eventually(scores).toBe(before.replace('problem', 'problems'));
    await expectAccessible(page);
  });

  it('says when annotations have changed since an experiment or an evaluation', async () => {
    editAnnotations(workspace, 1, { remove: readAnnotations(workspace, 1).spans.slice(1) });
    await goTo(page, 'Models');
    await page
      .getByRole('table', { name: 'Evaluations' })
      .getByText('Annotations have changed since.')
      .waitFor();
    await goTo(page, 'Experiments');
    await page.getByText('Its scores are for the annotations as they were.').waitFor();
    await press(page, 'Use tiny');
    await page.getByText('Training on all of the notes').waitFor();
    await expectAccessible(page);
    await goTo(page, 'Records');
    await goTo(page, 'Experiments');
    await page.getByText('“trial tiny” is now the model').waitFor();
  });
});
