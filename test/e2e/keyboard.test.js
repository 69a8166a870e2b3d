import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { scratchFolder } from '../support/shared.js';
import { expectAccessible } from './support/accessible.js';
import { type } from './support/annotating.js';
import { activate, openScreen, pressOn, typeInto, untilFocused } from './support/keyboard.js';
import { eventually, figuresIn, highlights, PASSPHRASE, waitFor } from './support/steps.js';
import { describeInElectron, launchElectron } from './support/window.js';

const TABLE = `Chest clinic, spring

Ref;MRN;Date;Comment;Letter
001;0042;03/04/2024;checked;She has pneumonia. Started amoxicillin 500 mg three times daily.
002;0042;02/01/2024;checked;She denies nausea.
003;0077;05/04/2024;checked;There is no pneumonia.
004;0099;06/04/2024;checked;"Family history:
Her father had pneumonia."
005;0101;07/04/2024;checked;She disavows headache.
`;

// Each test starts where the one before it ended.
describeInElectron('from a table to patients, by keyboard alone', () => {
  let window, page, dialog;
  const folder = scratchFolder();
  const named = (role, name) => page.getByRole(role, { name, exact: true });
  const rowsOf = (name) => named('listbox', name).getByRole('option');
  const chooseTab = (...keys) => pressOn(page.getByRole('tab', { selected: true }), ...keys);

  async function extractWith(model, key) {
    await openScreen(page, 'Records');
    await activate(page, 'Extract…');
    await pressOn(dialog.getByLabel('Model', { exact: true }), key);
    expect(await dialog.getByLabel('Model', { exact: true }).locator('option:checked').innerText()).toBe(
      model,
    );
    await activate(dialog, 'Extract');
    await untilFocused(named('button', 'Extract…'));
    await openScreen(page, 'Entities');
    await waitFor(page.getByLabel('Layer').getByRole('option', { name: model }).locator('..'));
  }

  async function readReport() {
    await waitFor(dialog.getByRole('button', { name: 'Done' }));
    const figures = await figuresIn(dialog);
    await expectAccessible(page);
    await untilFocused(named('button', 'Done'));
    await type(page, 'Enter');
    return figures;
  }

  beforeAll(async () => {
    window = await launchElectron();
    page = window.page;
    dialog = page.getByRole('dialog');
  });
  afterEach(() => expect(window.errors).toEqual([]));
  afterAll(() => window?.app.close());

  it('searches the manual and follows its links, with no workspace open', async () => {
    await expectAccessible(page);
    await activate(page, 'Help');
    await untilFocused(named('heading', 'First run'));
    await pressOn(named('link', 'Importing'), 'Enter');
    await untilFocused(named('heading', 'Importing'));
    await activate(page, 'Back');
    await eventually(() =>
      named('article', 'User guide')
        .getByRole('img')
        .first()
        .evaluate((image) => image.naturalWidth),
    ).toBeGreaterThan(0);
    await typeInto(page, 'Search the manual', 'model files');
    await activate(named('navigation', 'Search results'), /tokens and scores › Model files/);
    await expectAccessible(page);
    await type(page, 'Escape');
    await untilFocused(named('button', 'Help'));
  });

  it('creates a workspace, and loses nothing that was typed to a look at Help', async () => {
    await activate(page, /^Create a workspace/);
    await typeInto(dialog, 'Passphrase', PASSPHRASE);
    await expectAccessible(page);
    await type(page, 'F1');
    await untilFocused(named('heading', 'First run'));
    await type(page, 'Escape');
    await untilFocused(dialog.getByLabel('Passphrase', { exact: true }));
    await typeInto(dialog, 'Passphrase again', PASSPHRASE);
    await type(page, 'Enter');
    await untilFocused(named('heading', 'Records'));
    await expectAccessible(page);
  });

  it('previews a table, asks about its dates and takes a corrected column', async () => {
    writeFileSync(join(folder, 'letters.csv'), TABLE);
    await activate(page, 'Import records…');
    await window.willPick(join(folder, 'letters.csv'));
    await activate(dialog, 'Choose files…');
    await dialog.getByText('could be day-first or month-first').waitFor();
    await expectAccessible(page);
    await typeInto(dialog, 'Note id', 'Ref');
    await typeInto(dialog, 'Dates such as 03/04', '3');
    await activate(dialog, 'Import');
    expect((await readReport())['Records imported']).toBe('5');
    await page.getByText('2024-04-03 · Patient 0042').waitFor();
  });

  it('comes back to a menu’s button from the dialog that it opened', async () => {
    await activate(page, 'More for this corpus');
    await untilFocused(named('menuitem', 'Labels…'));
    await expectAccessible(page);
    await type(page, 'ArrowDown', 'Enter');
    await named('button', 'Show report').last().waitFor();
    await expectAccessible(page);
    await type(page, 'Escape');
    await untilFocused(named('button', 'More for this corpus'));
  });

  it('shows the cue of an assertion, and takes a correction and its undoing', async () => {
    await extractWith('starter', 'Home');
    await rowsOf('Entities').first().waitFor();
    await expectAccessible(page);
    await openScreen(page, 'Records');
    await pressOn(named('listbox', 'Records'), 'ArrowDown');
    await eventually(() => highlights(page)).toContain('nausea');
    await pressOn(named('document', 'Note text'), 'ArrowRight');
    await page.getByText('Because of “denies”').waitFor();
    await pressOn(page.getByLabel('Assertion of this entity'), 'ArrowDown', 'ArrowDown', 'ArrowUp');
    await eventually(() => highlights(page)).toEqual(['nausea', '<problem · possible>']);
    await activate(page, 'Undo correction');
    await eventually(() => highlights(page)).toEqual(['nausea', '<problem · absent>']);
  });

  it('finds the patients with pneumonia present, shows one over time and exports them', async () => {
    await openScreen(page, 'Entities');
    await chooseTab('End', 'ArrowLeft');
    await typeInto(page, 'Filter by text', 'pneumonia');
    await pressOn(page.getByLabel('Only what is present and active'), 'Space');
    await eventually(() => rowsOf('Patients').count()).toBe(3);
    await typeInto(page, 'Assertion', 'Present');
    await typeInto(page, 'Section', 'Not in Family history');
    await eventually(() => rowsOf('Patients').count()).toBe(1);
    await pressOn(page.getByLabel('Show all their entities'), 'Space');
    await eventually(() => named('region', 'Patient 0042').locator('strong').allInnerTexts()).toEqual([
      '2024-01-02',
      '2024-04-03',
    ]);
    await activate(named('region', 'Patient 0042'), /^nausea/);
    await page.getByText('Because of “denies”').waitFor();
    await expectAccessible(page);

    // The filters outlast a look at Help.
    await window.app.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].webContents.send('chartmark:event', { event: 'help' }),
    );
    await untilFocused(
      named('article', 'User guide').getByRole('heading', { name: 'Entities', exact: true }),
    );
    await type(page, 'Escape');
    await activate(page, 'Export…');
    await typeInto(dialog, 'Save as', join(folder, 'patients.csv'));
    await expectAccessible(page);
    await type(page, 'Enter');
    await readReport();
    await untilFocused(named('button', 'Export…'));
    expect(parse(readFileSync(join(folder, 'patients.csv')), { columns: true, bom: true })).toMatchObject([
      { patient: '0042', evidence: expect.stringContaining('001, 2024-04-03, present') },
    ]);
    await activate(page, 'Clear filters');
    await chooseTab('Home');
  });

  it("tries a site's own cue, and applies it to what was extracted", async () => {
    await openScreen(page, 'Rules');
    const decided = named('table', 'What the rules decide').getByRole('cell');
    await typeInto(page, 'Try the rules on a text', 'She disavows [[headache]].');
    await eventually(() => decided.allInnerTexts()).toEqual(['Present', '', '', '']);
    await activate(page, 'Add a group');
    await typeInto(page, 'Phrases', 'disavows');
    await eventually(() => decided.allInnerTexts()).toEqual(['Absent\n“disavows”', '', '', '']);
    await expectAccessible(page);
    await activate(page, 'Save and apply');
    await waitFor(page.getByText('1 entity changed'));
    for (const next of ['ArrowRight', 'ArrowRight', 'ArrowRight', 'End']) {
      await chooseTab(next);
      await expectAccessible(page);
    }
    await openScreen(page, 'Entities');
    await eventually(() => rowsOf('Entities').filter({ hasText: 'headache' }).innerText()).toContain(
      'Absent',
    );
  });

  it('lists a drug with its fields', async () => {
    await extractWith('starter-medication', 'End');
    await pressOn(page.getByLabel('Layer'), 'Home');
    await chooseTab('ArrowRight', 'ArrowRight');
    await eventually(() => rowsOf('Medications').allInnerTexts()).toEqual([
      expect.stringMatching(/amoxicillin\s+500 mg\s+three times daily/),
    ]);
    await pressOn(named('listbox', 'Medications'), 'ArrowDown');
    await eventually(() => page.locator('mark.current').allInnerTexts()).toEqual(['amoxicillin']);
    await expectAccessible(page);
  });
});
