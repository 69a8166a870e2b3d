import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { scratchFolder } from '../support/shared.js';
import {
  createWorkspace,
  eventually,
  goTo,
  highlights,
  press,
  readReport,
  submitDialog,
  waitFor,
} from './support/steps.js';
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
describeInElectron('from a table to patients, through the window', () => {
  let window, page, dialog;
  const folder = scratchFolder();
  const rowsOf = (name) => page.getByRole('listbox', { name }).getByRole('option');
  const choose = (label, option) => page.getByLabel(label, { exact: true }).selectOption({ label: option });

  async function extractWith(model) {
    await goTo(page, 'Records');
    await page
      .getByRole('button', { name: /^Extract/ })
      .first()
      .click();
    await submitDialog(page, { Model: model }, 'Extract');
    await goTo(page, 'Entities');
    await waitFor(page.getByLabel('Layer').getByRole('option', { name: model }).locator('..'));
  }

  beforeAll(async () => {
    window = await launchElectron();
    page = window.page;
    dialog = page.getByRole('dialog');
    await createWorkspace(page);
  });
  afterEach(() => expect(window.errors).toEqual([]));
  afterAll(() => window?.app.close());

  it('previews a table, asks about its dates and takes a corrected column', async () => {
    writeFileSync(join(folder, 'letters.csv'), TABLE);
    await press(page, 'Import records…');
    await window.willPick(join(folder, 'letters.csv'));
    await press(page, 'Choose files…');
    await dialog.getByText('could be day-first or month-first').waitFor();
    await submitDialog(page, { 'Note id': 'Ref', 'Dates such as 03/04': '3 April' }, 'Import');
    expect((await readReport(page)).figures['Records imported']).toBe('5');
    await page.getByText('2024-04-03 · Patient 0042').waitFor();
  });

  it('shows the cue of an assertion, and takes a correction and its undoing', async () => {
    await extractWith('starter');
    await rowsOf('Entities').filter({ hasText: 'nausea' }).click();
    await page.getByText('Because of “denies”').waitFor();
    await choose('Assertion of this entity', 'Possible');
    await eventually(() => highlights(page)).toEqual(['nausea', '<problem · possible>']);
    await press(page, 'Undo correction');
    await eventually(() => highlights(page)).toEqual(['nausea', '<problem · absent>']);
  });

  it('finds the patients with pneumonia present, shows one over time and exports them', async () => {
    await page.getByRole('tab', { name: 'Patients' }).click();
    await page.getByLabel('Filter by text').fill('pneumonia');
    await eventually(() => rowsOf('Patients').count()).toBe(3);
    await choose('Assertion', 'Present');
    await choose('Section', 'Not in Family history');
    await eventually(() => rowsOf('Patients').count()).toBe(1);
    await page.getByLabel('Show all their entities').check();
    await eventually(() =>
      page.getByRole('region', { name: 'Patient 0042' }).locator('strong').allInnerTexts(),
    ).toEqual(['2024-01-02', '2024-04-03']);
    await press(page, 'Export…');
    await submitDialog(page, { 'Save as': join(folder, 'patients.csv') }, 'Export');
    await readReport(page);
    expect(parse(readFileSync(join(folder, 'patients.csv')), { columns: true, bom: true })).toMatchObject([
      { patient: '0042', evidence: expect.stringContaining('001, 2024-04-03, present') },
    ]);
  });

  it("tries a site's own cue, and applies it to what was extracted", async () => {
    await goTo(page, 'Rules');
    const decided = page.getByRole('table', { name: 'What the rules decide' }).getByRole('cell');
    await page.getByLabel('Try the rules on a text').fill('She disavows [[headache]].');
    await eventually(() => decided.allInnerTexts()).toEqual(['Present', '', '']);
    await press(page, 'Add a group');
    await page.getByLabel('Phrases', { exact: true }).first().fill('disavows');
    await eventually(() => decided.allInnerTexts()).toEqual(['Absent', 'disavows', '']);
    await press(page, 'Save and apply');
    await waitFor(page.getByText('1 assertion changed'));
    await goTo(page, 'Entities');
    await eventually(() => rowsOf('Entities').filter({ hasText: 'headache' }).innerText()).toContain(
      'Absent',
    );
  });

  it('lists a drug with its fields', async () => {
    await extractWith('starter-medication');
    await page.getByLabel('Layer').selectOption({ index: 0 });
    await page.getByRole('tab', { name: 'Medications' }).click();
    await eventually(() => rowsOf('Medications').allInnerTexts()).toEqual([
      expect.stringMatching(/amoxicillin\s+500 mg\s+three times daily/),
    ]);
  });
});
