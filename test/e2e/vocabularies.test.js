import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { writeFiles } from '../support/notes.js';
import { athenaFiles } from '../support/formats/vocabulary-files.js';
import { newWorkspace } from '../support/workspace.js';
import { expectAccessible } from './support/accessible.js';
import { eventually, figuresIn, goTo, openWorkspace, press, submitDialog, waitFor } from './support/steps.js';
import { describeInElectron, launchElectron } from './support/window.js';

describeInElectron('the Vocabularies screen', () => {
  let window, page;
  const concept = () => page.getByRole('region', { name: 'Concept' });
  const shown = () => concept().getByRole('heading', { level: 3 }).innerText();
  const listed = (name) => concept().getByRole('list', { name });

  async function choose(files) {
    await window.willPick(writeFiles(files));
    await press(page, 'Choose a folder…');
  }

  beforeAll(async () => {
    window = await launchElectron();
    page = window.page;
    await openWorkspace(page, newWorkspace().access.path);
    await goTo(page, 'Vocabularies');
  });
  afterEach(() => expect(window.errors).toEqual([]));
  afterAll(() => window?.app.close());

  it('browses the built-in vocabulary', async () => {
    await page.getByLabel('Search concepts').fill('glucophage');
    await eventually(shown).toBe('Metformin');
    expect(await listed('Other names').innerText()).toContain('Glucophage (brand)');
    await expectAccessible(page);
  });

  it('says why files cannot be imported, and imports the chosen sources', async () => {
    await press(page, 'Import a vocabulary…');
    const dialog = page.getByRole('dialog');
    await choose({ 'notes.csv': 'id,text\n1,Seen.\n' });
    expect(await dialog.getByRole('alert').innerText()).toContain('needs a row of column names');
    await choose(athenaFiles);
    await dialog.getByLabel('RxNorm').uncheck();
    await dialog.getByLabel('Spanish').check();
    await expectAccessible(page);
    await submitDialog(page, { Name: 'omop' }, 'Import');
    await waitFor(page.getByRole('heading', { name: 'omop', exact: true }));
    await page.getByRole('tab', { name: 'Contents' }).click();
    expect(await figuresIn(page.getByRole('main'))).toMatchObject({
      Concepts: '5',
      Sources: 'SNOMED, ICD10CM',
      Languages: 'English, Spanish',
    });
    await expectAccessible(page);
  });

  it('follows children, and the same concept into another vocabulary', async () => {
    await page.getByRole('tab', { name: 'Concepts' }).click();
    await eventually(shown).toBe('Heart disease');
    await press(listed('Children'), 'Heart failure');
    await press(listed('Children'), 'Heart failure, unspecified');
    await eventually(() => figuresIn(concept())).toMatchObject({ 'Standard in OMOP': 'No; it maps to 2' });
    await page.getByLabel('Search concepts').fill('I50');
    await press(listed('In other vocabularies'), 'Heart failure');
    await page.getByRole('heading', { name: 'core', exact: true }).waitFor();
    await eventually(shown).toBe('Heart failure');
  });

  it('deletes it', async () => {
    const vocabularies = page.getByRole('listbox', { name: 'Vocabularies' }).getByRole('option');
    await vocabularies.filter({ hasText: 'omop' }).click();
    await press(page, 'More for this vocabulary');
    await page.getByRole('menuitem', { name: 'Delete vocabulary…' }).click();
    await press(page.getByRole('dialog'), 'Delete vocabulary');
    await eventually(() => vocabularies.count()).toBe(1);
  });
});
