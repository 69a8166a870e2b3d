import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { filing, mdm, oru } from '../support/versions.js';
import { expectAccessible } from './support/accessible.js';
import { eventually, highlights, openWorkspace, press } from './support/steps.js';
import { describeInElectron, launchElectron } from './support/window.js';

describeInElectron('versions of records', () => {
  let window, page;

  beforeAll(async () => {
    const { bring, workspace } = filing();
    await bring({
      'letter.txt': 'Gout and a limp.',
      'letter.ann': 'T1\tproblem 0 4\tGout\nT2\tproblem 11 15\tlimp\n',
    });
    await bring({ 'letter.txt': 'Old gout and a limp.' });
    await bring({ 'monday/visit.txt': 'Seen today. A rash on one shin. Review in a week.' });
    await bring({ 'friday/visit.txt': 'Seen today. A rash on both shins. Review in a week.' });
    await bring({
      'feed.hl7': mdm('T02', { text: 'A polyp was removed.' }) + mdm('T11', {}) + oru({ text: 'A stone.' }),
    });
    window = await launchElectron();
    page = window.page;
    await openWorkspace(page, workspace.access.path);
  });
  afterEach(() => expect(window.errors).toEqual([]));
  afterAll(() => window?.app.close());

  const text = () => page.getByRole('document', { name: 'Note text' }).textContent();
  const listed = () => page.getByRole('listbox', { name: 'Records' }).locator('strong').allInnerTexts();

  it('opens an earlier version with the annotation that stayed with it', async () => {
    await eventually(listed).toEqual(['letter', 'visit', 'visit~2', 'K1']);
    await eventually(() => highlights(page)).toEqual(['limp', '<problem>']);
    await page.getByLabel('Version', { exact: true }).selectOption({ index: 1 });
    await page.getByText('It has 1 annotation that the newest version has not.').waitFor();
    await eventually(() => highlights(page)).toEqual(['Gout', '<problem>', 'limp', '<problem>']);
    await expectAccessible(page);
  });

  it('links two records that may be versions, and parts them again', async () => {
    await press(page, 'Compare…');
    const dialog = page.getByRole('dialog');
    await eventually(() => dialog.locator('mark').allInnerTexts()).toEqual(['one shin.', 'both shins.']);
    await expectAccessible(page);
    await press(dialog.getByRole('region', { name: 'Record visit~2' }), 'This one replaces the other');
    await dialog.getByText('Nothing is left to decide.').waitFor();
    await press(dialog, 'Done');
    await eventually(listed).toEqual(['letter', 'visit', 'K1']);

    await page.getByRole('option', { name: /^visit/ }).click();
    await eventually(text).toContain('both shins');
    await page.getByLabel('Version', { exact: true }).selectOption({ index: 1 });
    await press(page, 'Keep both');
    await eventually(listed).toEqual(['letter', 'visit~2', 'visit', 'K1']);
  });

  it('lists a withdrawn record, and restores it', async () => {
    await press(page, 'More for this corpus');
    await page.getByRole('menuitem', { name: 'Replaced and withdrawn records…' }).click();
    await page.getByRole('button', { name: 'D1~withdrawn-1' }).waitFor();
    await expectAccessible(page);
    await press(page, 'D1~withdrawn-1');
    await eventually(text).toContain('A polyp');
    await page.getByText('Its sender has withdrawn this record').waitFor();
    await press(page, 'Restore this version');
    await eventually(listed).toContain('D1');
  });
});
