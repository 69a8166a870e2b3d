import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { scratchFolder } from '../../support/shared.js';
import { newWorkspace, run } from '../../support/workspace.js';
import { expectAccessible } from '../support/accessible.js';
import { regularNotes } from '../support/notes.js';
import { settle } from '../support/settle.js';
import {
  eventually,
  goTo,
  highlights,
  openWorkspace,
  press,
  readReport,
  submitDialog,
  waitFor,
} from '../support/steps.js';
import { describeInElectron, launchElectron } from '../support/window.js';

// Each test starts where the one before it ended.
describeInElectron('an experiment, through the window', () => {
  let window, page, dialog;
  const rows = () => page.getByRole('table', { name: 'All arms' }).locator('tbody tr').allInnerTexts();

  beforeAll(async () => {
    window = await launchElectron();
    page = window.page;
    dialog = page.getByRole('dialog');
    const workspace = newWorkspace();
    await run(workspace, { kind: 'import', corpus: 'clinic', paths: [regularNotes(10).folder] });
    await openWorkspace(page, workspace.access.path);
  });
  afterEach(() => expect(window.errors).toEqual([]));
  afterAll(() => window?.app.close());

  it('is built from an arm and a grid, says what it will take, and fills in', async () => {
    await goTo(page, 'Experiments');
    await press(page, 'New experiment…');
    await dialog.getByText('From the built-in model').waitFor();
    await expectAccessible(page);

    await dialog.getByLabel('Template').selectOption({ label: 'None: my own arms' });
    const small = {
      Recipe: 'stacked-crf',
      Layers: 1,
      'Units per direction': 8,
      'Learning rate': 0.05,
      'Batch size': 4,
    };
    await press(dialog, 'Add an arm…');
    await submitDialog(page, { Name: 'brief', ...small, 'Most epochs': 1, 'Training notes': 1 }, 'Add');
    await press(dialog, 'Add a grid…');
    await dialog.getByLabel('Vary', { exact: true }).selectOption({ label: 'Most epochs' });
    await expectAccessible(page);
    await submitDialog(page, { Name: 'long', 'Most epochs: values': '12', ...small }, 'Add');
    await dialog.getByLabel('Folds').fill('2');
    await dialog.getByLabel('Seeds').fill('2');
    await waitFor(dialog.getByRole('status').getByText(/^8 runs of 2 arms\. About/));
    await submitDialog(page, { Name: 'first try' }, 'Run');

    await eventually(rows).toEqual([
      expect.stringMatching(/^brief\s+0 of 4/),
      expect.stringMatching(/^long\s+0 of 4/),
    ]);
    await eventually(rows).toEqual([
      expect.stringMatching(/4 of 4.*baseline/s),
      expect.stringMatching(/4 of 4.*±/s),
    ]);
    await waitFor(
      page.getByRole('list', { name: 'Findings' }).getByText(/^"long" is best on the validation notes/),
    );
    await page.getByRole('img', { name: 'Test F1 by seed' }).locator('canvas').waitFor();
    await page.getByText('Show the numbers').first().click();
    expect(await page.getByRole('table', { name: 'Test F1 by seed' }).innerText()).toMatch(
      /long\s+Mean\s+\d/,
    );
    await expectAccessible(page);

    await page.getByRole('tab', { name: 'Details' }).click();
    await page.getByRole('img', { name: 'F1 against tagging time' }).locator('canvas').waitFor();
    await expectAccessible(page);

    await page.getByRole('tab', { name: 'Results' }).click();
  });

  it('saves its report', async () => {
    const out = join(scratchFolder(), 'report.html');
    await press(page, 'Save report…');
    await expectAccessible(page);
    await submitDialog(page, { 'Save as': out }, 'Save');
    expect((await readReport(page)).text).toContain(out);
    expect(readFileSync(out, 'utf8')).toMatch(
      /<h1>first try<\/h1>.*2-fold cross-validation over 10 notes.*<svg/s,
    );
  });

  it('makes an arm the model to extract with', async () => {
    await press(page, 'Use long');
    await waitFor(page.getByText('“first try long” is now the model'));
    await goTo(page, 'Records');
    await settle(page);
    await page.getByRole('button', { name: /^Extract/ }).click();
    expect(await dialog.getByLabel('Model', { exact: true }).locator('option:checked').innerText()).toBe(
      'first try long',
    );
    await press(dialog, 'Cancel');
  });

  it('opens an error in its note, beside another arm', async () => {
    await goTo(page, 'Experiments');
    await press(page, 'Errors of brief');
    await waitFor(page.getByRole('table', { name: 'Confusion matrix' }));
    await expectAccessible(page);

    await page.getByRole('tab', { name: 'In the notes' }).click();
    await page.getByLabel('Kind of error').selectOption({ label: 'Misses' });
    await page.getByLabel('Label', { exact: true }).selectOption({ label: 'treatment' });
    const errors = page.getByRole('listbox', { name: 'Errors' }).getByRole('option');
    await eventually(async () => (await errors.allInnerTexts()).slice(0, 2)).toEqual(
      Array(2).fill(expect.stringMatching(/miss\s+treatment/)),
    );
    await errors.nth(1).click();
    const missed = await errors.nth(1).locator('strong').innerText();
    const [left, right] = ['Left side', 'Right side'].map((name) =>
      page.getByRole('region', { name, exact: true }),
    );
    await eventually(() => left.getByRole('status', { name: 'Current entity' }).innerText()).toContain(
      missed,
    );
    await eventually(() => right.getByRole('document').innerText()).toContain(missed);
    expect(await highlights(right)).not.toContain(missed);
    await left.getByRole('combobox').selectOption({ label: 'first try: long' });
    await eventually(() => left.getByRole('status', { name: 'Current entity' }).innerText()).toMatch(/\d+%/);
    await expectAccessible(page);
  });
});
