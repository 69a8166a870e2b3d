import { readdirSync } from 'node:fs';
import sharp from 'sharp';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { annotatedScan, fileNotes, pageOf } from '../support/scanned-notes.js';
import { scratchFolder } from '../support/shared.js';
import { newWorkspace } from '../support/workspace.js';
import { expectAccessible } from './support/accessible.js';
import { boxedWords, clickWord } from './support/scans.js';
import { settle } from './support/settle.js';
import {
  eventually,
  goTo,
  highlights,
  openWorkspace,
  press,
  readReport,
  submitDialog,
} from './support/steps.js';
import { describeInElectron, launchElectron } from './support/window.js';

const visits = Array.from(
  { length: 26 },
  (_, at) => `Day ${at + 1}: slept well, and walked to the garden.`,
).join('\n');
const note = annotatedScan(
  'fax',
  [
    `Seen for [[{asthma}]] and a [[dry\ncough]]. {Denies} [[fever]].\n${visits}\nHas [[gout]] in one toe.`,
    'Medications:\n[[warfarin|drug]] [[{5} mg|dosage]] [[daily|frequency]]\n[[aspirin|drug]] [[81 mg|dosage]]',
  ],
  { patient: '17' },
);
note.pages.push({ page: pageOf('', { unread: [[60, 80, 500, 200]] }), number: 3, start: note.text.length });

async function draw(page) {
  for (const { box } of page.words) [box[0], box[1]] = [box[0] + 60, box[1] + 60];
  const words = page.words.map(
    ({ start, end, box: [left, top] }) =>
      `<text x="${left}" y="${top + 15}">${page.text.slice(start, end)}</text>`,
  );
  const svg = `<svg width="${page.width}" height="${page.height}" font-family="monospace" font-size="16.6">${words.join('')}</svg>`;
  page.image = await sharp(Buffer.from(svg)).flatten({ background: 'white' }).png().toBuffer();
}

describeInElectron('checking a scan', () => {
  let window, page;
  const [first, second] = note.pages.map((placed) => placed.page);
  const pageShown = () => page.getByLabel('Page shown').locator('option:checked').innerText();
  const status = (name) => page.getByRole('status', { name }).innerText();
  const rows = (name) => page.getByRole('listbox', { name }).getByRole('option');

  beforeAll(async () => {
    await Promise.all(note.pages.map((placed) => draw(placed.page)));
    const workspace = newWorkspace();
    fileNotes(workspace, 'faxes', [note]);
    window = await launchElectron();
    page = window.page;
    await openWorkspace(page, workspace.access.path);
  });
  afterEach(() => expect(window.errors).toEqual([]));
  afterAll(() => window?.app.close());

  it('marks doubtful words in the text and on the page, and boxes the chosen entity', async () => {
    await eventually(() => boxedWords(page, first, 'doubtful')).toEqual(['asthma', 'Denies']);
    expect(
      await page.getByRole('document', { name: 'Note text' }).locator('.doubtful').allInnerTexts(),
    ).toEqual(['asthma', 'Denies', '5']);
    expect(await highlights(page)).toContain('<problem · absent · doubtful>');
    await page.locator('mark', { hasText: 'cough' }).click();
    await eventually(() => boxedWords(page, first, 'chosen')).toEqual(['dry', 'cough.']);
    await expectAccessible(page);
  });

  it('scrolls and turns to each entity, at any zoom', async () => {
    for (let step = 0; step < 3; step++) await press(page, 'Zoom in');
    for (let step = 0; step < 2; step++) await press(page, 'Next entity');
    await eventually(() => boxedWords(page, first, 'chosen')).toEqual(['gout']);
    await press(page, 'Next entity');
    await eventually(() => boxedWords(page, second, 'chosen')).toEqual(['warfarin']);
    expect(await pageShown()).toBe('Page 2 of 3');
    await press(page, 'Fit');
  });

  it('finds a word that is clicked on the page', async () => {
    await clickWord(page, second, 'aspirin');
    await eventually(() => status('Current entity')).toContain('aspirin');
    expect(await page.locator('.found').allInnerTexts()).toEqual(['aspirin']);
    // The text may still be scrolling to that word, and a virtual list takes no clicks meanwhile.
    await eventually(async () => {
      await settle(page);
      await page.locator('.doubtful', { hasText: 'Denies' }).click();
      await settle(page);
      return boxedWords(page, first, 'found');
    }).toEqual(['Denies']);
  });

  it('can be hidden, and leads to a page that could not be read', async () => {
    await press(page, 'Hide page');
    await page.getByRole('region', { name: 'Scanned page' }).waitFor({ state: 'detached' });
    await press(page, '1 part not read');
    await page.getByText('This page could not be read').waitFor();
    await page.getByText('Not read', { exact: true }).waitFor();
    expect(await pageShown()).toBe('Page 3 of 3 (not read)');
  });

  it('saves the pages', async () => {
    const out = scratchFolder();
    await press(page, 'More for this record');
    await page.getByRole('menuitem', { name: 'Save scanned pages…' }).click();
    await submitDialog(page, { Folder: out }, 'Save');
    expect((await readReport(page)).figures).toMatchObject({ Pages: '3', 'Doubtful words': '3' });
    expect(readdirSync(out)).toContain('fax-page-3.png');
  });

  it('selects a clicked word in the editor', async () => {
    await press(page, 'Annotate');
    await page.getByRole('article', { name: 'Annotation editor' }).waitFor();
    await clickWord(page, first, 'Denies');
    await eventually(() => page.locator('.selected').allInnerTexts()).toEqual(['Denies']);
    await page.keyboard.press('ArrowRight');
    await eventually(() => boxedWords(page, first, 'chosen')).toEqual(['fever.']);
    await expectAccessible(page);
    await press(page, 'Stop annotating');
  });

  it('lists what is doubtful, until it is marked as right', async () => {
    await goTo(page, 'Entities');
    await page.getByLabel('Only doubtful').check();
    await eventually(() => rows('Entities').allInnerTexts()).toEqual(
      ['asthma', 'fever', '5 mg'].map((text) => expect.stringMatching(`^${text}\\s+Doubtful`)),
    );
    await rows('Entities').nth(1).click();
    await eventually(() => status('Current doubtful word')).toBe('Read as Denies');
    await eventually(() => boxedWords(page, first, 'chosen')).toEqual(['fever.']);
    await press(page, 'Mark as right');
    await eventually(() => rows('Entities').count()).toBe(2);

    await page.getByRole('tab', { name: 'Medications' }).click();
    await eventually(() => rows('Medications').allInnerTexts()).toEqual([
      expect.stringMatching(/^warfarin.*Doubtful dosage/s),
    ]);
    await rows('Medications').click();
    await eventually(() => status('Current doubtful word')).toBe('Read as 5');
    await press(page, 'Previous doubtful word');
    await eventually(() => boxedWords(page, first, 'found')).toEqual(['asthma']);
    await press(page, 'Next doubtful word');
    await eventually(() => boxedWords(page, second, 'found')).toEqual(['5']);
    await expectAccessible(page);
    await press(page, 'Mark as right');
    await page.getByText('No drug passes these filters').waitFor();
    await press(page, 'Take back');
    await eventually(() => rows('Medications').count()).toBe(1);
  });
});
