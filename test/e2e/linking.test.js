import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { writeFiles } from '../support/notes.js';
import { expectAccessible } from './support/accessible.js';
import { createWorkspace, dropFiles, press, readReport, submitDialog } from './support/steps.js';
import { describeInElectron, launchElectron } from './support/window.js';

const coded = (id) =>
  `${id}|t|Ward round\n${id}|a|She has dropsy and gout.\n${id}\t19\t25\tdropsy\tproblem\tW7\n`;

describeInElectron('linking', () => {
  let window, page;
  const folder = writeFiles({
    'old.pubtator': coded(10001),
    'new.pubtator': coded(10002).replace('gout', 'acne'),
  });

  beforeAll(async () => {
    window = await launchElectron();
    page = window.page;
    await createWorkspace(page);
    for (const name of ['old', 'new']) {
      await dropFiles(page, [join(folder, `${name}.pubtator`)]);
      await submitDialog(page, { Corpus: name }, 'Import');
      await readReport(page);
    }
  });
  afterEach(() => expect(window.errors).toEqual([]));
  afterAll(() => window?.app.close());

  async function openDialog() {
    await press(page, 'More for this corpus');
    await page.getByRole('menuitem', { name: 'Link to concepts…' }).click();
    await page.getByLabel(/^core/).waitFor();
  }

  it("learns another corpus's codes, scores them, and remembers the choice", async () => {
    await openDialog();
    await page.getByLabel(/^old/).check();
    await expectAccessible(page);
    await submitDialog(page, {}, 'Link');
    await page.getByText('the linker is right for 100.0%').waitFor();
    expect((await readReport(page)).figures).toMatchObject({ Entities: '1', 'With a given code': '1' });
    await openDialog();
    expect(await page.getByLabel(/^old/).isChecked()).toBe(true);
    await page.keyboard.press('Escape');
  });

  it("exports the file's code", async () => {
    await press(page, 'Export…');
    await submitDialog(page, { Format: 'PubTator', 'Save as': join(folder, 'out.txt') }, 'Export');
    await readReport(page);
    expect(readFileSync(join(folder, 'out.txt'), 'utf8')).toContain('\tdropsy\tproblem\tW7\n');
  });
});
