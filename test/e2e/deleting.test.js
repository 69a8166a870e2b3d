import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { writeFiles } from '../support/notes.js';
import { scratchFolder } from '../support/shared.js';
import { newWorkspace, run } from '../support/workspace.js';
import { expectAccessible } from './support/accessible.js';
import {
  eventually,
  goTo,
  importFolder,
  openWorkspace,
  press,
  readReport,
  submitDialog,
} from './support/steps.js';
import { describeInElectron, launchElectron } from './support/window.js';

const TABLE = `id,patient,text
r1,0420,He has gout and takes allopurinol.
r2,04201,She has asthma and takes salbutamol.
r3,0555,He has a rash on both hands.
r4,,She has asthma and takes salbutamol.
`;

// Each test starts where the one before it ended.
describeInElectron('deleting for good, through the window', () => {
  let window, page, dialog;
  const inbox = writeFiles({ 'letters.csv': TABLE });
  const importAgain = async () => (await importFolder(window, inbox, { Corpus: 'ward' })).figures;

  async function submit(fields, verb) {
    await dialog.getByRole('button', { name: verb, exact: true }).waitFor();
    await expectAccessible(page);
    await submitDialog(page, fields, verb);
  }

  async function openTab(name) {
    await goTo(page, 'Workspace');
    await page.getByRole('tab', { name }).click();
  }

  beforeAll(async () => {
    const workspace = newWorkspace();
    await run(workspace, { kind: 'import', corpus: 'ward', paths: [inbox] });
    await run(workspace, {
      kind: 'export',
      corpus: 'ward',
      format: 'jsonl',
      out: join(scratchFolder(), 'all.jsonl'),
    });
    window = await launchElectron();
    page = window.page;
    dialog = page.getByRole('dialog');
    await openWorkspace(page, workspace.access.path);
  });
  afterEach(() => expect(window.errors).toEqual([]));
  afterAll(() => window?.app.close());

  it('deletes a record and a patient, and an import skips both', async () => {
    await page.getByRole('heading', { name: 'r1' }).waitFor();
    await press(page, 'More for this record');
    await page.getByRole('menuitem', { name: 'Delete record…' }).click();
    await submit({}, 'Delete record');
    expect((await readReport(page)).text).toContain('1 record deleted');
    await page.getByRole('heading', { name: 'r2' }).waitFor();

    await openTab('Safekeeping');
    await press(page, 'Delete a patient…');
    await submit({ 'Patient id': '04201' }, 'Find their notes');
    await dialog.getByText('1 record has no patient id').waitFor();
    expect(await dialog.getByRole('listitem').allInnerTexts()).toEqual(['r4 in ward']);
    await submit({}, 'Delete patient');
    await readReport(page);
    expect(await importAgain()).toMatchObject({ 'Records imported': '0', 'Skipped as deleted': '2' });
  });

  it('allows the patient again', async () => {
    await openTab('Safekeeping');
    await press(page, 'Deleted patients and records…');
    await dialog.getByRole('group', { name: 'Patient 04201' }).waitFor();
    await press(dialog.getByRole('group', { name: 'Patient 04201' }), 'Allow again');
    await eventually(() => dialog.locator('strong').allInnerTexts()).toEqual(['Record r1 of ward']);
    await submit({}, 'Done');
    expect(await importAgain()).toMatchObject({ 'Records imported': '1', 'Skipped as deleted': '1' });
  });

  it('deletes an earlier version alone', async () => {
    writeFiles({ 'letters.csv': TABLE.replace('both hands', 'one hand') }, inbox);
    await importAgain();
    await press(page, 'More for this corpus');
    await page.getByRole('menuitem', { name: 'Replaced and withdrawn records…' }).click();
    await dialog.getByRole('button', { name: 'r3~replaced-1' }).click();
    await page.getByRole('document', { name: 'Note text' }).getByText('both hands').waitFor();
    await press(page, 'More for this record');
    await page.getByRole('menuitem', { name: 'Delete this version…' }).click();
    await dialog.getByText('r3~replaced-1').waitFor();
    await submit({}, 'Delete record');
    await readReport(page);
    await page.getByText('one hand').first().waitFor();
  });

  it('shows and exports who saw one patient', async () => {
    const out = join(scratchFolder(), 'seen.csv');
    await openTab('Audit log');
    await page.getByText('0420, 04201, 0555').first().waitFor();
    await page.getByLabel('Exact patient id').fill('0420');
    const column = async (at) => new Set(await page.locator(`tbody td:nth-child(${at})`).allInnerTexts());
    await eventually(() => column(7)).toEqual(new Set(['0420']));
    expect(await column(4)).toEqual(new Set(['deleted', 'viewed', 'exported']));
    await press(page, 'Export…');
    await submit({ 'Save as': out }, 'Export');
    await readReport(page);
    expect(readFileSync(out, 'utf8')).toMatch(/exported.*,0420,/);
    expect(readFileSync(out, 'utf8')).not.toMatch(/\b(?:04201|0555)\b/);
  });
});
