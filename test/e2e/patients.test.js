import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { cda, hl7 } from '../support/formats/patient-files.js';
import { folderWith } from '../unit/formats/support.js';
import { expectAccessible } from './support/accessible.js';
import { createWorkspace, eventually, press, readReport, submitDialog } from './support/steps.js';
import { describeInElectron, launchElectron } from './support/window.js';

describeInElectron('patients in the window', () => {
  let window, page;

  beforeAll(async () => {
    window = await launchElectron();
    page = window.page;
    await createWorkspace(page);
  });
  afterEach(() => expect(window.errors).toEqual([]));
  afterAll(() => window?.app.close());

  const listed = () => page.getByRole('listbox', { name: 'Records' }).locator('.about').allInnerTexts();

  it('takes the patient from a path, after showing what the pattern gives', async () => {
    const folder = folderWith({
      '0085/letter.txt': 'Her ankle is swollen.',
      'a.hl7': hl7('a', '71^^^ASHBY^MR'),
      'b.xml': cda('b', 'root="2.999.7" extension="71"'),
    });
    await page.getByRole('button', { name: /^Import( records)?…$/ }).click();
    await window.willPick(folder);
    await press(page, 'Choose a folder…');
    await page.getByText('Take the patient from').click();
    await page.getByLabel('Pattern of the paths').fill('*.txt');
    await page.getByText('must have {patient} once').waitFor();
    await page.getByLabel('Pattern of the paths').fill('{patient}/*.txt');
    await page.getByText('It fits 1 of the first 3 files.').waitFor();
    await expectAccessible(page);
    await submitDialog(page, { Corpus: 'c' }, 'Import');
    expect((await readReport(page)).text).toContain('more than one authority');
    await eventually(listed).toEqual([
      'Patient 0085',
      'Patient 71@ASHBY · 2023-01-02 · Ultrasound',
      'Patient 71@2.999.7',
    ]);
  });

  it('makes two names one authority, and finds the patient by id, date and type', async () => {
    await page.getByRole('button', { name: 'More for this corpus' }).click();
    await page.getByText('Authorities of patients’ ids…').click();
    await page.getByLabel('2.999.7', { exact: true }).waitFor();
    await expectAccessible(page);
    await submitDialog(page, { '2.999.7': 'The same as ASHBY' }, 'Save');
    await eventually(listed).toEqual(['Patient 0085', 'Patient 71 · 2023-01-02 · Ultrasound', 'Patient 71']);
    await page.getByLabel('Search records').fill('71 2023-01 ultra wheeze');
    await eventually(listed).toEqual(['Patient 71 · 2023-01-02 · Ultrasound']);
  });
});
