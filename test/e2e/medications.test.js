import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { fromBrackets } from '../../electron/engine/clinical/brackets.ts';
import { folderWith } from '../unit/formats/support.js';
import { expectAccessible } from './support/accessible.js';
import { createWorkspace, eventually, goTo, importFolder, press } from './support/steps.js';
import { describeInElectron, launchElectron } from './support/window.js';

const { text, spans } = fromBrackets(
  'Discharge medications:\n' +
    '1. [[sertraline|drug]] ([[ZOLOFT|drug]]) [[50 mg|dosage]] [[daily|frequency]]\n' +
    '2. [[Medrol|drug]] [[16 mg|dosage]] for [[4 days|duration]], then [[8 mg|dosage]] for [[4 days|duration]]\n' +
    '3. Stop [[naproxen|drug]] because of [[gastritis]].\n\nHer [[depression]] is better.',
);

describeInElectron('the Medications table', () => {
  let window, page;
  const rows = () => page.getByRole('listbox', { name: 'Medications' }).getByRole('option');

  beforeAll(async () => {
    window = await launchElectron();
    page = window.page;
    await createWorkspace(page);
    const entities = spans.map((span) => ({ ...span, text: text.slice(span.start, span.end) }));
    await importFolder(window, folderWith({ 'notes.jsonl': JSON.stringify({ id: 'a', text, entities }) }), {
      Corpus: 'ward',
    });
    await goTo(page, 'Entities');
    await page.getByRole('tab', { name: 'Medications' }).click();
  });
  afterEach(() => expect(window.errors).toEqual([]));
  afterAll(() => window?.app.close());

  it('has a row for each drug, with its other name, steps, status and heading', async () => {
    await eventually(() => rows().allInnerTexts()).toEqual([
      expect.stringMatching(/sertraline\s+50 mg\s+daily.*Also named ZOLOFT · Under “Discharge medications”/s),
      expect.stringContaining('Steps: 16 mg, 4 days; then 8 mg, 4 days'),
      expect.stringMatching(/naproxen\s+a\s+Stopped/),
    ]);
  });

  it('corrects an entry, takes the correction back, and logs the change', async () => {
    await rows().first().click();
    await press(page, 'Correct this entry…');
    const dialog = page.getByRole('dialog');
    await dialog.getByRole('group', { name: 'reason' }).getByRole('checkbox').last().check();
    await dialog.getByRole('group', { name: 'frequency' }).getByRole('checkbox').uncheck();
    const undo = dialog.getByRole('button', { name: 'Undo correction of daily' });
    await undo.waitFor();
    await expectAccessible(page);
    await undo.click();
    await eventually(() =>
      dialog.getByRole('group', { name: 'frequency' }).getByRole('checkbox').isChecked(),
    ).toBe(true);
    await press(dialog, 'Done');
    await eventually(() => rows().first().innerText()).toMatch(/50 mg\s+daily\s+depression.*Corrected here/s);
    await expectAccessible(page);

    await goTo(page, 'Workspace');
    await page.getByRole('tab', { name: 'Audit log' }).click();
    await eventually(() => page.getByText('A medication entry').count()).toBeGreaterThan(0);
  });
});
