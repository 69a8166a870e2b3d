import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { warfarinNotes } from '../support/warfarin-notes.js';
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

describeInElectron('filtering entities', () => {
  let window, page;
  const rowsOf = (name) => page.getByRole('listbox', { name }).getByRole('option').allInnerTexts();
  const rowsLike = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));
  const openTab = (name) => page.getByRole('tab', { name }).click();

  beforeAll(async () => {
    window = await launchElectron();
    page = window.page;
    await createWorkspace(page);
    await dropFiles(page, [warfarinNotes()]);
    await submitDialog(page, { Corpus: 'ward' }, 'Import');
    await readReport(page);
    await goTo(page, 'Entities');
  });
  afterEach(() => expect(window.errors).toEqual([]));
  afterAll(() => window?.app.close());

  it('finds any of several whole words, and filters by time, status and heading', async () => {
    await page.getByLabel('Filter by text').fill('mi, heart att*');
    await eventually(() => rowsOf('Entities')).toEqual(rowsLike(/^Acute MI/, /^heart attack.*Historical/s));
    await page.getByLabel('Time').selectOption('This episode');
    await eventually(() => rowsOf('Entities')).toEqual(rowsLike(/^Acute MI/));
    await press(page, 'Clear filters');
    await page.getByLabel('Status', { exact: true }).selectOption('Stopped');
    await eventually(() => rowsOf('Entities')).toEqual(rowsLike(/^warfarin.*Stopped/s));
    await press(page, 'Clear filters');
    await page.getByLabel('Heading').fill('home');
    await eventually(() => rowsOf('Entities')).toEqual(rowsLike(/^Warfarin.*HOME MEDICATIONS/s));
    await expectAccessible(page);
    await press(page, 'Clear filters');
  });

  it('lists as patients only those who take a drug, and says whom that leaves out', async () => {
    await page.getByLabel('Filter by text').fill('warfarin');
    await openTab('Patients');
    await eventually(() => rowsOf('Patients')).toEqual(
      rowsLike(/^A/, /^B.*Last mention: warfarin, stopped/s),
    );
    await page.getByText('This leaves out 2 patients').waitFor();
    await page.getByRole('option', { name: /^B/ }).click();
    await page
      .getByRole('region', { name: 'Patient B' })
      .getByRole('button', { name: /Stopped/ })
      .waitFor();
    await expectAccessible(page);
    await page.getByLabel('Only what is present and active').uncheck();
    await eventually(() => rowsOf('Patients')).toHaveLength(4);
  });

  it('opens a note that holds the words in no entity', async () => {
    await page.getByText('1 note holds these words, but not in any entity.').waitFor();
    await press(page, 'Show the notes');
    await page.getByRole('option', { name: /^unmarked/ }).click();
    await expectAccessible(page);
    await press(page, 'Open in Records');
    await page.getByRole('heading', { name: 'Records', exact: true }).waitFor();
    await page.getByRole('article').getByRole('heading', { name: 'unmarked' }).waitFor();
  });

  it('says that some notes have not been extracted, and extracts them', async () => {
    await press(page, 'Extract…');
    await page.getByText('Share the work between computers').click();
    await submitDialog(page, { 'Number of shards': 2, Shard: 1 }, 'Extract');
    await press(page, 'Show entities');
    const notice = page.getByText(/of the 6 notes ha\w+ not been extracted/);
    await notice.waitFor();
    await press(page, 'Extract the rest…');
    await submitDialog(page, {}, 'Extract');
    await page.getByRole('main').getByText('in 6 records').waitFor();
    await eventually(() => notice.count()).toBe(0);
  });
});
