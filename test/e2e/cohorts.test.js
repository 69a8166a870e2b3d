// A new user's way from the samples to an exported cohort, by what is on the screen alone.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { scratchFolder } from '../support/shared.js';
import { expectAccessible } from './support/accessible.js';
import { eventually, goTo, press, readReport, submitDialog, waitFor } from './support/steps.js';
import { describeInElectron, launchElectron } from './support/window.js';

describeInElectron('cohorts', () => {
  let window, page;
  const folder = scratchFolder();
  const group = (name, scope = page) => scope.getByRole('group', { name, exact: true }).first();
  const picker = (list, scope = page) =>
    group(list, scope)
      .getByRole('combobox', { name: `Add to “${list}”` })
      .last();
  const patients = () => page.getByRole('listbox', { name: 'Patients' }).getByRole('option').allInnerTexts();
  const steps = () => page.getByRole('table', { name: 'Attrition' }).getByRole('rowheader').allInnerTexts();
  const counted = (words) => waitFor(page.getByRole('heading', { name: words, exact: true }));

  async function add(field, words, name) {
    await field.fill(words);
    await field.press('Enter');
    await group(name).waitFor();
  }

  async function choose(item) {
    await press(page, 'More for this cohort');
    await page.getByRole('menuitem', { name: item }).click();
  }

  beforeAll(async () => {
    window = await launchElectron();
    page = window.page;
    await page.getByRole('button', { name: 'Try the samples' }).click();
    await goTo(page, 'Cohorts');
    await waitFor(page.getByRole('button', { name: 'Show entities' }));
    await page.getByText('Who is in your cohort?').waitFor();
  });
  afterEach(() => expect(window.errors).toEqual([]));
  afterAll(() => window?.app.close());

  it('offers concepts with their patients, and counts as criteria are added', async () => {
    await expectAccessible(page);
    await picker('All of').pressSequentially('diab');
    const option = page.getByRole('option', { name: /^Type 2 diabetes mellitus.*5 patients$/ });
    await option.waitFor();
    await expectAccessible(page);
    await option.click();
    await counted('5 of 11 patients');
    await add(picker('All of'), 'Glucophage', 'Metformin');
    await counted('4 of 11 patients');
    await add(picker('All of'), 'hba1c', 'Hemoglobin A1c');
    await group('Hemoglobin A1c').getByLabel('Lower bound', { exact: true }).fill('9');
    await counted('3 of 11 patients');
    await add(picker('None of'), 'CKD', 'Chronic kidney disease');
    await counted('2 of 11 patients');
    expect(await steps()).toEqual([
      'All patients',
      'With Type 2 diabetes mellitus',
      'With Metformin',
      'With Hemoglobin A1c above 9%',
      'Without Chronic kidney disease',
    ]);
    await eventually(patients).toEqual(['SAMPLE-08', 'SAMPLE-09']);
  });

  it('exports it', async () => {
    await press(page, 'Export…');
    await window.willPick(join(folder, 'cohort.csv'));
    await press(page, 'Browse…');
    await expectAccessible(page);
    await submitDialog(page, {}, 'Export');
    expect((await readReport(page)).figures).toMatchObject({ Patients: '2' });
    expect(parse(readFileSync(join(folder, 'cohort.csv')), { columns: true, bom: true })).toMatchObject([
      { patient: 'SAMPLE-08', Metformin: '1', 'Hemoglobin A1c above 9%: last value': '9.8' },
      { patient: 'SAMPLE-09', 'Chronic kidney disease': '0' },
    ]);
  });

  it('opens the note behind the evidence, and closes it for another patient', async () => {
    await page
      .getByRole('region', { name: 'Patient SAMPLE-08' })
      .getByRole('button', { name: /Glucophage/ })
      .first()
      .click();
    const note = page.getByRole('document', { name: 'Note text' });
    await eventually(() => note.innerText()).toContain('annual review');
    await expectAccessible(page);
    await page.getByRole('listbox', { name: 'Patients' }).press('ArrowDown');
    await note.waitFor({ state: 'detached' });
    await page
      .getByRole('region', { name: 'Patient SAMPLE-09' })
      .getByText('86 mmol/mol', { exact: true })
      .waitFor();
  });

  it('saves it, in the workspace and as a file, and asks before dropping a change', async () => {
    await press(page, 'Save…');
    await submitDialog(page, { Name: 'Poor control' }, 'Save');
    await page.getByRole('button', { name: 'Saved' }).waitFor();
    await window.willPick(join(folder, 'cohort.json'));
    await choose('Save the criteria to a file…');
    await page.getByText('The criteria were saved to').waitFor();
    expect(JSON.parse(readFileSync(join(folder, 'cohort.json'))).all[2]).toMatchObject({
      concept: 'hemoglobin-a1c',
      above: 9,
    });

    await group('Metformin').getByText('Conditions').click();
    await group('Metformin').getByLabel('Stopped').check();
    await counted('3 of 11 patients');
    await expectAccessible(page);
    await choose('New cohort');
    await submitDialog(page, {}, 'Discard changes');
    await page.getByText('Who is in your cohort?').waitFor();
    await page.getByLabel('Cohort', { exact: true }).selectOption('Poor control');
    await counted('2 of 11 patients');
  });

  it('builds a group, and an event within days of another', async () => {
    await choose('New cohort');
    await press(group('All of'), 'Add a group');
    await add(picker('At least one of', group('All of')), 'heart failure', 'Heart failure');
    await add(picker('At least one of', group('All of')), 'hypoglycemia', 'Hypoglycemia');
    await counted('3 of 11 patients');
    await group('Hypoglycemia').getByText('Conditions').click();
    await add(page.getByRole('combobox', { name: 'The other event' }), 'insulin', 'Insulin');
    await page.getByLabel('Fewest days').fill('15');
    await counted('2 of 11 patients');
    expect((await steps())[1]).toBe('With Heart failure or (Hypoglycemia, 15 to 30 days after Insulin)');
    await expectAccessible(page);
  });

  it('opens a file, and says which of its criteria is unknown', async () => {
    const cohort = { corpus: 'theirs', all: [{ concept: 'CHF' }], none: [{ concept: 'asthmma' }] };
    writeFileSync(join(folder, 'theirs.json'), JSON.stringify(cohort));
    await window.willPick(join(folder, 'theirs.json'));
    await choose('Open from a file…');
    await submitDialog(page, {}, 'Discard changes');
    await group('asthmma').getByText('The nearest are: Asthma').waitFor();
    await page.getByText('This cohort was made for the corpus “theirs”').waitFor();
    await press(page, 'Remove asthmma');
    await counted('2 of 11 patients');
  });
});
