import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { ASTHMA, NAME, reviewing } from '../support/review.js';
import { annotatedScan, fileNotes } from '../support/scanned-notes.js';
import { scratchFolder } from '../support/shared.js';
import { expectAccessible } from './support/accessible.js';
import { noteIn, type } from './support/annotating.js';
import { activate, openScreen, pressOn, typeInto } from './support/keyboard.js';
import { eventually, openWorkspace, press, readReport } from './support/steps.js';
import { describeInElectron, launchElectron } from './support/window.js';

const visits = (id) => [
  [`${id}-new`, id, '2024-03-01', `${id} has [[asthma|problem]]. She is well.`],
  [`${id}-old`, id, '2023-03-01', `${id} had no [[asthma|problem]] then.`],
];

describeInElectron('chart review, by keyboard', () => {
  let window, page, order;
  const decision = () => page.getByRole('region', { name: 'Decision' });
  const progress = () => page.getByRole('region', { name: 'Progress' }).innerText();
  const listed = (name) => page.getByRole('listbox', { name }).getByRole('option').allInnerTexts();

  /** Nothing can be decided before the patient's chart is on screen. */
  async function at(id) {
    await decision()
      .getByRole('heading', { name: `Patient ${id}` })
      .waitFor();
    await decision().getByRole('button', { name: 'Exclude', disabled: false }).waitFor();
  }

  beforeAll(async () => {
    const review = await reviewing(['A', 'B', 'C', 'D', 'E'].flatMap(visits), ASTHMA);
    const fax = annotatedScan('fax', ['Has asthma, and [[gout|problem]].'], { patient: 'F' });
    const [{ page: sheet }] = fax.pages;
    const create = { width: sheet.width, height: sheet.height, channels: 3, background: 'white' };
    sheet.image = await sharp({ create }).png().toBuffer();
    fileNotes(review.workspace, 'notes', [fax]);
    order = await review.order();
    window = await launchElectron();
    page = window.page;
    await openWorkspace(page, review.workspace.access.path);
    await page.getByRole('navigation', { name: 'Screens' }).waitFor();
  });
  afterEach(() => expect(window.errors).toEqual([]));
  afterAll(() => window?.app.close());

  it('draws a sample, and steps through evidence and notes', async () => {
    await openScreen(page, 'Cohorts');
    await page.getByRole('option', { name: NAME }).waitFor({ state: 'attached' });
    await typeInto(page, 'Cohort', NAME);
    await activate(page, 'Review');
    await activate(page, 'Sample…');
    await typeInto(page.getByRole('dialog'), 'Patients', '4');
    await type(page, 'Enter');
    await eventually(progress).toContain('0 of 4 reviewed, in a random sample of the 5 found');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await at(order[0]);
    await expectAccessible(page);

    const shows = (words) => eventually(() => noteIn(page).innerText()).toContain(`${order[0]} ${words}`);
    await shows('has asthma');
    await type(page, 'j');
    await shows('had no asthma');
    await type(page, 'n');
    await shows('has asthma');
  });

  it('includes, skips, comments, excludes and undoes', async () => {
    await type(page, 'i');
    await at(order[1]);
    await type(page, 's');
    await at(order[2]);
    await type(page, 'c');
    await page.keyboard.type('Is it her sister?');
    await type(page, 'Enter', 'e');
    await eventually(progress).toMatch(/Precision 50\.0% \(1 of 2;.*Not a random sample/s);
    await at(order[3]);
    await type(page, 'u');
    await at(order[1]);
    await type(page, 'e');
    await eventually(progress).toContain('4 of 4 reviewed');
    await type(page, 'z');
    await eventually(progress).toContain('3 of 4 reviewed');
    await at(order[1]);
    await type(page, 'i');
    await eventually(() => listed('To review')).toEqual(
      ['Included', 'Included', 'Excluded', 'Unsure'].map((verdict, place) => `${order[place]}\n${verdict}`),
    );
    expect(await progress()).toContain('Precision 66.7% (2 of 3; 95% interval 20.8 to 93.9%)');
    expect(await progress()).not.toContain('Not a random sample');
  });

  it('shows missed words beside their scan, and adds the patient', async () => {
    await type(page, 'l');
    await at('F');
    await eventually(() => noteIn(page).locator('.found').allInnerTexts()).toEqual(['asthma']);
    await page.getByRole('region', { name: 'Scanned page' }).waitFor();
    await expectAccessible(page);
    await type(page, 'i');
    await eventually(() => listed('Possible misses')).toEqual(['F\nAdded']);
  });

  it('exports the reviewed cohort', async () => {
    const out = join(scratchFolder(), 'cohort.csv');
    await activate(page, 'Export…');
    await typeInto(page.getByRole('dialog'), 'Save as', out);
    await activate(page.getByRole('dialog'), 'Export');
    await readReport(page);
    const patients = readFileSync(out, 'utf8')
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => line[0]);
    expect(patients).toEqual([...order.toSpliced(2, 1), 'F'].sort());
  });

  it('decides nothing under Help, and says when a correction takes the patient away', async () => {
    await type(page, 'l', 'l');
    await at(order[0]);
    await type(page, 'F1');
    await page.getByRole('button', { name: 'Close Help' }).waitFor();
    await page.evaluate(() => document.activeElement.blur());
    await type(page, 'e');
    await press(page, 'Close Help');
    await pressOn(page.getByLabel('Assertion of this entity'), 'ArrowDown');
    await page.getByText(`${order[0]} is no longer in this list.`).waitFor();
    expect(await progress()).toContain('(1 excluded, 2 added)');
  });
});
