import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { sampleNotes } from '../../electron/engine/workflows/import/samples.ts';
import { newWorkspace } from '../support/workspace.js';
import { expectAccessible } from './support/accessible.js';
import { hugeNote, tangledNote } from './support/notes.js';
import {
  dropFiles,
  eventually,
  goTo,
  highlights,
  importFolder,
  openWorkspace,
  press,
  readReport,
  submitDialog,
} from './support/steps.js';
import { describeInElectron, launchElectron } from './support/window.js';

describeInElectron('the first run, and reading notes', () => {
  const workspace = newWorkspace();
  let window, page;

  beforeAll(async () => {
    window = await launchElectron();
    page = window.page;
  });
  afterEach(() => expect(window.errors).toEqual([]));
  afterAll(() => window?.app.close());

  it('shows the starter model’s entities in a sample note after one click', async () => {
    await page.getByRole('button', { name: 'Try the samples' }).click();
    await eventually(() => page.getByLabel('Layer').locator('option:checked').innerText()).toBe(
      'Found by starter',
    );
    await eventually(() => highlights(page)).toEqual(expect.arrayContaining(['<problem>', '<treatment>']));

    const id = await page.getByRole('article').getByRole('heading').innerText();
    const sample = sampleNotes().find((note) => note.id === id).text;
    const shown = await page.getByRole('document', { name: 'Note text' }).textContent();
    expect(shown.slice(0, 500)).toBe(sample.slice(0, 500));
    expect(await page.getByRole('region', { name: 'Workspace' }).innerText()).toContain('Not encrypted');

    await page.getByRole('article').locator('mark').first().hover();
    expect(await page.getByRole('tooltip').innerText()).toMatch(/\d+% confidence/);
    await expectAccessible(page);
  });

  it('imports a dropped folder, and draws nested and broken entities on the right words', async () => {
    await press(page, 'Switch workspace');
    await openWorkspace(page, workspace.access.path);
    await page.getByText('No records yet').waitFor();
    await dropFiles(page, [tangledNote()]);
    await page.getByRole('dialog').getByText('This workspace is not encrypted').waitFor();
    await submitDialog(page, { Corpus: 'tangled' }, 'Import');
    await readReport(page);
    await eventually(() => highlights(page)).toEqual([
      'left ',
      'knee',
      '<site>',
      ' pain',
      '<problem>',
      'Heart',
      '<problem 1/2>',
      'enlarged',
      '<problem 2/2>',
    ]);

    await page.getByRole('checkbox', { name: 'problem 2' }).uncheck();
    expect(await highlights(page)).toEqual(['knee', '<site>']);
    await page.getByRole('checkbox', { name: 'problem 2' }).check();
    await page.getByRole('document', { name: 'Note text' }).press('ArrowLeft');
    expect(await page.getByRole('status', { name: 'Current entity' }).innerText()).toContain(
      'Heart … enlarged',
    );
  });

  it('says what CoNLL could not hold', async () => {
    await press(page, 'Export…');
    await submitDialog(page, { Format: 'CoNLL', 'Save as': join(window.home, 'tangled.conll') }, 'Export');
    expect((await readReport(page)).text).toMatch(/could not hold[^]*overlap/);
  });

  it('reaches the last of 100,000 entities in a 5 MB line, drawing only what is in view', async () => {
    await importFolder(window, hugeNote(), { Corpus: 'huge' });
    await goTo(page, 'Entities');
    await page.getByRole('checkbox', { name: 'problem 99,999' }).uncheck();
    await page.getByRole('option', { name: /^Troponin/ }).click();
    await eventually(() => page.locator('mark.current').allInnerTexts()).toEqual(['Troponin']);
    const inView = (mark) =>
      mark.getBoundingClientRect().bottom < innerHeight && mark.getBoundingClientRect().top > 0;
    await eventually(() => page.locator('mark.current').evaluate(inView)).toBe(true);
    expect(await page.locator('mark').count()).toBeLessThan(1000);
  });

  it('survives the engine’s death, and opens the workspace again', async () => {
    await window.app.evaluate(() => {
      const isEngine = (handle) => handle.spawnargs?.at(-1).endsWith('main.ts');
      process._getActiveHandles().find(isEngine).kill('SIGKILL');
    });
    await page.getByText('engine stopped unexpectedly').waitFor();
    await openWorkspace(page, workspace.access.path);
    await eventually(() =>
      page.getByLabel('Corpus', { exact: true }).locator('option').allInnerTexts(),
    ).toContain('tangled');
  });
});
