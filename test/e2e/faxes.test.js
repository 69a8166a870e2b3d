import sharp from 'sharp';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { faxOf } from '../bench/scans/faxes.js';
import { filesHolding } from '../support/disk.js';
import { chartmark } from '../support/processes.js';
import { parseLines } from '../support/workspace.js';
import { folderWith } from '../unit/formats/support.js';
import {
  createWorkspace,
  eventually,
  importFolder,
  PASSPHRASE,
  press,
  submitDialog,
  waitFor,
} from './support/steps.js';
import { describeInElectron, launchElectron } from './support/window.js';

const LETTER = `Dear colleague,
Thank you for sending this retired gardener, whom I saw in the clinic today.
She has lived with rheumatoid arthritis for nine years, and her hands are stiff each morning.${'\n'.repeat(30)}
On her way home last week she was found to have atrial fibrillation at the pharmacy.
She takes metoprolol 25 mg twice a day, and will return in the spring.`;

describeInElectron('a fax', () => {
  let window, page;
  const box = () => page.locator('[data-box=chosen]');
  const call = (name, input) =>
    page.evaluate(async (words) => (await globalThis.chartmark.call(...words)).value, [name, input]);

  /** Reads what the screen shows inside the box, so that the stored boxes are not checked against themselves. */
  async function wordsInBox() {
    const shot = await page.screenshot({ clip: await box().boundingBox() });
    const margins = { top: 100, bottom: 100, left: 100, right: 100, background: 'white' };
    const { stdout } = await chartmark([
      'tag',
      folderWith({ 'box.png': await sharp(shot).extend(margins).toBuffer() }),
    ]);
    return parseLines(stdout)[0].text.trim();
  }

  beforeAll(async () => {
    window = await launchElectron();
    page = window.page;
    await createWorkspace(page);
    await importFolder(window, folderWith({ 'letter.tif': (await faxOf(LETTER, 1)).bytes }), {
      Corpus: 'faxes',
    });
  });
  afterEach(() => expect(window.errors).toEqual([]));
  afterAll(() => window?.app.close());

  it('shows an extracted entity boxed on the words that it was read from', async () => {
    await press(page, 'Extract…');
    await submitDialog(page, {}, 'Extract');
    await waitFor(page.getByRole('button', { name: 'Show entities' }));
    await press(page, 'Show entities');
    await page.getByRole('option', { name: /^atrial fibrillation/ }).click();
    await box().waitFor();
    for (let step = 0; step < 3; step++) await press(page, 'Zoom in');
    await eventually(async () => (await box().boundingBox()).width).toBeGreaterThan(150);
    expect(await wordsInBox()).toBe('atrial fibrillation');
  });

  it('keeps its page through a change of passphrase, and leaves no readable copy on the disk', async () => {
    const { pages } = await call('scans.ofNote', { documentId: 1 });
    const shown = () => call('scans.page', { documentId: 1, pageId: pages[0].pageId });
    const { image } = await shown();
    await call('workspace.changePassphrase', { passphrase: PASSPHRASE, newPassphrase: 'five quieter wards' });
    expect(
      (
        await call('workspace.open', {
          path: (await call('workspace.status', {})).open.path,
          passphrase: 'five quieter wards',
        })
      ).open,
    ).toBeTruthy();
    expect((await shown()).image).toBe(image);

    const excerpt = image.slice(4000, 4040);
    for (const form of [excerpt, atob(excerpt)]) expect(filesHolding(window.home, form)).toEqual([]);
  });
});
