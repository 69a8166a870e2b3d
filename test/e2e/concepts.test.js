import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { notesFile } from '../support/ward-notes.js';
import { expectAccessible } from './support/accessible.js';
import {
  createWorkspace,
  dropFiles,
  eventually,
  goTo,
  press,
  readReport,
  submitDialog,
} from './support/steps.js';
import { describeInElectron, launchElectron } from './support/window.js';

const NOTES = [
  [
    'first',
    'A',
    'She has [[heart failure]] and [[diabeetus]]. Her [[CHF]] is stable. The [[diabeetus]] is not.',
  ],
  ['second', 'B', 'He has [[diabeetus]], [[zonk]] and [[gout]]. No [[CHF]].'],
  ['third', 'C', 'Known [[gout]] and [[wibbles]].'],
];

describeInElectron('concepts', () => {
  let window, page;
  const rowsOf = (name) => page.getByRole('listbox', { name }).getByRole('option').allInnerTexts();
  const rowsLike = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));
  const openTab = (name) => page.getByRole('tab', { name }).click();
  const candidate = (name) =>
    page.getByRole('group', { name: 'Choose a concept' }).getByRole('button', { name });

  beforeAll(async () => {
    window = await launchElectron();
    page = window.page;
    await createWorkspace(page);
    await dropFiles(page, [notesFile(NOTES)]);
    await submitDialog(page, { Corpus: 'ward' }, 'Import');
    await readReport(page);
    await goTo(page, 'Entities');
  });
  afterEach(() => expect(window.errors).toEqual([]));
  afterAll(() => window?.app.close());

  it('finds a concept by another of its names, unless only the words are wanted', async () => {
    await page.getByLabel('Filter by text').fill('chf');
    await eventually(() => rowsOf('Entities')).toEqual(
      rowsLike(/^heart failure/, /^CHF.*Heart failure/s, /^CHF/),
    );
    await page.getByLabel('Also find Heart failure').uncheck();
    await eventually(() => rowsOf('Entities')).toEqual(rowsLike(/^CHF/, /^CHF/));
    await press(page, 'Clear filters');
  });

  it('works through the queue by keyboard, and takes choices back', async () => {
    await openTab('To link');
    await eventually(() => rowsOf('Wordings')).toEqual(rowsLike(/^diabeetus.*3/s, /^wibbles/, /^zonk/));
    const key = await candidate(/^Diabetes mellitus/)
      .first()
      .getAttribute('aria-keyshortcuts');
    await expectAccessible(page);
    await page.getByRole('listbox', { name: 'Wordings' }).press(key);
    await eventually(() => rowsOf('Wordings')).toEqual(rowsLike(/^wibbles/, /^zonk/));
    await page.keyboard.press('/');
    await page.keyboard.type('tremor');
    await candidate(/^Tremor/)
      .first()
      .waitFor();
    await page.keyboard.press('Enter');
    await page.getByText('Every “wibbles” as a problem now has: Tremor').waitFor();
    await page.keyboard.press('0');
    await page.getByText('now has: No concept').waitFor();
    await page.getByText('No entity of this layer is unlinked or doubtful.').waitFor();
    await page.keyboard.press('ControlOrMeta+z');
    await eventually(() => rowsOf('Wordings')).toEqual(rowsLike(/^zonk/));
    await press(page, 'Choices made…');
    await page.getByRole('cell', { name: /^Tremor/ }).waitFor();
    await expectAccessible(page);
    await press(page, 'Undo the choice for “wibbles” as a problem');
    await page.getByRole('cell', { name: /^Tremor/ }).waitFor({ state: 'detached' });
    await press(page, 'Done');
    await eventually(() => rowsOf('Wordings')).toHaveLength(2);
  });

  it("groups the entities, and a patient's, by concept", async () => {
    await openTab('Concepts');
    await eventually(() => rowsOf('Concepts')).toEqual(
      rowsLike(/^Diabetes mellitus\sdiabeetus\s3.*2/s, /^Heart failure\schf · heart failure\s3.*2/s, /^Gout/),
    );
    await expectAccessible(page);
    await page.getByRole('option', { name: /^Heart failure/ }).click();
    await press(page, 'Show its patients');
    await eventually(() => rowsOf('Patients')).toEqual(rowsLike(/^A/));
    await page.getByLabel('Group by concept').check();
    await page.getByRole('row', { name: /^Heart failure chf 2 of 2/ }).waitFor();
    await expectAccessible(page);
    await press(page, 'Clear filters');
  });

  it('changes one mention in the reader, and all like it in the editor', async () => {
    await goTo(page, 'Records');
    await page.getByRole('option', { name: /^second/ }).click();
    await page.locator('mark', { hasText: 'gout' }).click();
    const shown = page.getByRole('group', { name: 'Concept of this entity' });
    await shown.getByText('100% match in core').waitFor();
    await press(page, 'Change concept…');
    await page.getByLabel('Search concepts').fill('pseudogout');
    await candidate(/^Pseudogout|as “pseudogout”/i)
      .first()
      .waitFor();
    await expectAccessible(page);
    await candidate('No concept').click();
    await shown.getByText('Chosen for this mention').waitFor();

    await page.getByRole('option', { name: /^third/ }).click();
    await press(page, 'Annotate');
    await page
      .getByRole('article', { name: 'Annotation editor' })
      .locator('mark', { hasText: 'gout' })
      .click();
    const selection = page.getByRole('status', { name: 'Selection' });
    await selection.getByText('Gout', { exact: true }).waitFor();
    await page.keyboard.press('/');
    await page.getByLabel('Every mention of “gout”').check();
    await page.getByLabel('Search concepts').fill('asthma');
    await candidate(/^Asthma/)
      .first()
      .click();
    await selection.getByText('Asthma').waitFor();

    await goTo(page, 'Entities');
    await openTab('Concepts');
    await eventually(() => rowsOf('Concepts')).toEqual(rowsLike(/^Diabetes/, /^Heart/, /^Asthma\sgout\s1/));
  });

  it('links again as a job where very many notes have the wording', async () => {
    await dropFiles(page, [
      notesFile(Array.from({ length: 320 }, (_, at) => [`n${at}`, 'N', `Day ${at}: [[zonk]].`])),
    ]);
    await submitDialog(page, { Corpus: 'many' }, 'Import');
    await readReport(page);
    await goTo(page, 'Entities');
    await openTab('To link');
    await eventually(() => rowsOf('Wordings')).toEqual(rowsLike(/^zonk.*320/s));
    await page.getByLabel('Search concepts').fill('vertigo');
    await candidate(/^Vertigo/)
      .first()
      .click();
    await page.getByText('now has: Vertigo').waitFor();
    await openTab('Concepts');
    await eventually(() => rowsOf('Concepts')).toEqual(rowsLike(/^Vertigo\szonk\s320/));
  });
});
