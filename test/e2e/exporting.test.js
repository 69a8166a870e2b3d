import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { writeFiles } from '../support/notes.js';
import { warfarinNotes } from '../support/warfarin-notes.js';
import { expectAccessible } from './support/accessible.js';
import { createWorkspace, dropFiles, goTo, press, readReport, submitDialog } from './support/steps.js';
import { describeInElectron, launchElectron } from './support/window.js';

describeInElectron('exporting', () => {
  let window, page;
  const folder = writeFiles({
    'mine.jsonl': 'My own.',
    'brat/stops.ann': 'My own.',
    'people.csv': 'mrn,person_id\nB,71\n',
    'sheet.txt': 'Chartmark recovery key\n',
  });
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  const question = () => page.getByRole('dialog', { name: 'Replace what is already there?' });

  beforeAll(async () => {
    window = await launchElectron();
    page = window.page;
    await createWorkspace(page);
    await dropFiles(page, [warfarinNotes()]);
    await submitDialog(page, { Corpus: 'ward' }, 'Import');
    await readReport(page);
    await goTo(page, 'Entities');
    await page.getByLabel('Filter by text').fill('vomiting');
  });
  afterEach(() => expect(window.errors).toEqual([]));
  afterAll(() => window?.app.close());

  it('counts patients and records first, and asks before it replaces a file', async () => {
    await press(page, 'Export…');
    await page.getByText('1 of 5 patients and 1 of 6 records').waitFor();
    await submitDialog(page, { Format: 'JSON Lines', 'Save as': join(folder, 'sheet.txt') }, 'Export');
    await page.getByText('is a recovery key, which is never replaced').waitFor();
    await page.getByLabel('Also save the records in which nothing matches').check();
    await page.getByText('5 patients and 6 records').waitFor();
    await page.getByLabel('Also save the records in which nothing matches').uncheck();
    await submitDialog(page, { 'Save as': join(folder, 'mine.jsonl') }, 'Export');
    await question().waitFor();
    await expectAccessible(page);
    await page.keyboard.press('Escape');
    await page.getByRole('alert').getByText('was kept').waitFor();
    expect(read('mine.jsonl')).toBe('My own.');
    await submitDialog(page, {}, 'Export');
    await press(question(), 'Replace');
    expect((await readReport(page)).figures).toMatchObject({ Patients: '1 of 5', Records: '1 of 6' });
    expect(JSON.parse(read('mine.jsonl')).id).toBe('stops');
  });

  it('asks before it replaces files in a folder', async () => {
    await press(page, 'Export…');
    await submitDialog(page, { Format: 'brat', 'Save in folder': join(folder, 'brat') }, 'Export');
    await press(page.getByRole('dialog'), 'Replace…');
    await question().waitFor();
    expect(read('brat/stops.ann')).toBe('My own.');
    await press(question(), 'Replace');
    await readReport(page);
    expect(read('brat/stops.ann')).toContain('vomiting');
  });

  it("takes the site's own person ids from a crosswalk", async () => {
    await press(page, 'Export…');
    await page.getByLabel('Format').selectOption('OMOP 5.4');
    await page.getByLabel('Use our own ids for the patients').check();
    await expectAccessible(page);
    const fields = { Crosswalk: join(folder, 'people.csv'), 'Save in folder': join(folder, 'omop') };
    await submitDialog(page, fields, 'Export');
    await readReport(page);
    expect(read('omop/NOTE.csv')).toMatch(/\n\d+,71,2024-03-01/);
  });
});
