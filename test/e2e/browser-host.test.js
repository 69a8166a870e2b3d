import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { openInBrowser } from '../../build/browser-host/host.ts';
import { findBrowser } from '../../build/desktop.ts';
import { writeFiles } from '../support/notes.js';
import { scratchFolder } from '../support/shared.js';
import { expectAccessible } from './support/accessible.js';
import { type } from './support/annotating.js';
import { activate, pressOn, typeInto } from './support/keyboard.js';
import { allRefused, reachOut, startLoopback } from './support/loopback.js';
import { regularNotes, tangledNote } from './support/notes.js';
import {
  createWorkspace,
  dropFiles,
  eventually,
  highlights,
  press,
  readReport,
  submitDialog,
} from './support/steps.js';
import { describeInBrowser, watchForErrors } from './support/window.js';

describeInBrowser('the window in an installed browser', () => {
  const home = scratchFolder();
  let page, closed, errors;

  const untilListed = (browser) =>
    eventually(() => browser.getByLabel('Current folder').inputValue()).not.toBe('');

  async function chooseInFileBrowser(title, folder) {
    const browser = page.getByRole('dialog', { name: title });
    await untilListed(browser);
    await browser.getByLabel('Current folder').fill(folder);
    await press(browser, 'Choose');
    await browser.waitFor({ state: 'detached' });
  }

  beforeAll(async () => {
    vi.stubEnv('CHARTMARK_HOME', home);
    ({ page, closed } = await openInBrowser(findBrowser()));
    errors = watchForErrors(page);
    await createWorkspace(page);
  });
  afterAll(async () => {
    await page?.close();
    await closed;
  });

  it('imports a dropped folder, ticked files and a picked folder, and exports to a picked file', async () => {
    await dropFiles(page, [tangledNote()]);
    await page.getByRole('dialog').waitFor();
    await press(page, 'Choose files…');
    const browser = page.getByRole('dialog', { name: 'Choose files' });
    await untilListed(browser);
    await typeInto(browser, 'Current folder', writeFiles({ 'ward/a.txt': 'Well.', 'ward/b.txt': 'Unwell.' }));
    await page.keyboard.press('Enter');
    await browser.getByRole('option', { name: 'ward', exact: true }).waitFor();
    await pressOn(browser.getByRole('listbox'), 'ArrowDown', 'Enter');
    await browser.getByRole('option', { name: 'a.txt' }).waitFor();
    await type(page, 'ArrowDown', 'Space', 'ArrowDown', 'Space');
    await expectAccessible(page);
    await activate(browser, 'Choose');
    await press(page, 'Choose a folder…');
    await chooseInFileBrowser('Choose a folder', regularNotes(2).folder);
    await submitDialog(page, { Corpus: 'ward' }, 'Import');
    expect((await readReport(page)).figures).toMatchObject({ 'Records imported': '5', Kept: '9' });

    await page.getByRole('option', { name: /^note-001/ }).click();
    await eventually(() => highlights(page)).toEqual([
      'fever',
      '<problem>',
      'heparin',
      '<treatment>',
      'blood cultures',
      '<test · planned>',
    ]);

    await press(page, 'Export…');
    await press(page, 'Browse…');
    await chooseInFileBrowser('Save as', home);
    await submitDialog(page, {}, 'Export');
    await readReport(page);
    expect(readFileSync(join(home, 'entities.csv'), 'utf8')).toContain('left knee pain');
    expect(errors).toEqual([]);
  });

  it('lets the page load nothing from outside', async () => {
    const loopback = await startLoopback();
    expect(await page.evaluate(reachOut, loopback.url)).toEqual(allRefused);
    loopback.close();
    expect(loopback.connections).toBe(0);
  });
});
