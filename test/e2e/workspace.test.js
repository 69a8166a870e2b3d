import { readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { readAnnotations } from '../../electron/engine/store/annotation/annotations.ts';
import { listJobs } from '../../electron/engine/store/jobs.ts';
import { addLabel } from '../../electron/engine/store/annotation/labels.ts';
import { unlockWorkspace } from '../../electron/engine/store/keys/unlock.ts';
import { writeFiles } from '../support/notes.js';
import { scratchFolder } from '../support/shared.js';
import { newWorkspace, run } from '../support/workspace.js';
import { expectAccessible } from './support/accessible.js';
import { clickOn, type, untilSaved } from './support/annotating.js';
import {
  eventually,
  goTo,
  highlights,
  PASSPHRASE,
  press,
  readReport,
  submitDialog,
  waitFor,
} from './support/steps.js';
import { describeInElectron, launchElectron } from './support/window.js';

const TABLE = `id,patient,text
a,0042,She has pneumonia and walks a quokka.
b,0077,He denies nausea. We will see him again in the spring clinic with fresh bloods.
`;
const NEW_PASSPHRASE = 'five louder wards';

// Each test starts where the one before it ended.
describeInElectron('looking after a workspace, through the window', () => {
  let window, page, dialog, workspace, recoveryKey;
  const inbox = writeFiles({ 'letters.csv': TABLE });
  const folder = scratchFolder();
  const openTab = (name) => page.getByRole('tab', { name }).click();

  async function submit(fields, verb) {
    await dialog.waitFor();
    await expectAccessible(page);
    await submitDialog(page, fields, verb);
  }

  async function chooseForCorpus(name) {
    await press(page, 'More for this corpus');
    await page.getByRole('menuitem', { name }).click();
  }

  async function unlock(secret) {
    await page.getByLabel('Passphrase').fill(secret);
    await press(page, 'Unlock');
  }

  beforeAll(async () => {
    // A file that has only just been written is left to settle.
    utimesSync(join(inbox, 'letters.csv'), 1, 1);
    workspace = newWorkspace(PASSPHRASE);
    await run(workspace, { kind: 'import', corpus: 'copy', paths: [inbox] });
    await run(workspace, {
      kind: 'embed-train',
      name: 'words',
      method: 'word2vec',
      corpora: ['copy'],
      settings: { width: 8, epochs: 1, minCount: 1 },
    });
    addLabel(workspace, 1, 'animal');
    window = await launchElectron();
    page = window.page;
    dialog = page.getByRole('dialog');
    await page.getByRole('button', { name: 'Open a workspace' }).click();
    await dialog.getByLabel('Folder').fill(workspace.access.path);
    await dialog.getByLabel('Passphrase').fill(PASSPHRASE);
    await press(dialog, 'Open workspace');
  });
  afterEach(() => expect(window.errors).toEqual([]));
  afterAll(() => window?.app.close());

  it('makes a recovery key, whose sheet alone goes on paper', async () => {
    await goTo(page, 'Workspace');
    await page.getByText('There is no recovery key').waitFor();
    await expectAccessible(page);
    await press(page, 'Make a recovery key…');
    await dialog.getByLabel('Also save it in a file').check();
    await submit({ Passphrase: PASSPHRASE, 'Save as': join(folder, 'key.txt') }, 'Make key');
    await waitFor(dialog.getByRole('button', { name: 'Print…' }));
    await expectAccessible(page);
    const sheet = readFileSync(join(folder, 'key.txt'), 'utf8');
    [recoveryKey] = sheet.match(/(\w{4}-){7}\w{4}/);
    await page.emulateMedia({ media: 'print' });
    expect((await page.locator('body').innerText()).trim()).toBe(sheet.trim());
    await page.emulateMedia({ media: null });
    await press(dialog, 'Done');
    await page.getByText(/^Made on/).waitFor();
  });

  it('watches a folder, and goes on with it while locked by idleness', async () => {
    await page.clock.install();
    await page.getByLabel('Idle minutes before locking').fill('2');
    await openTab('Watched folders');
    await press(page, 'Watch a folder…');
    await window.willPick(inbox);
    await press(dialog, 'Choose a folder…');
    await dialog.getByRole('table').waitFor();
    await submit({ Corpus: 'ward' }, 'Watch');
    await page.getByText('Into ward, with starter.').waitFor();
    await page.clock.fastForward('02:00');
    await page.getByText('Locked. Its jobs and watched folders go on').waitFor();
    await eventually(() => listJobs(workspace)[0]).toMatchObject({ kind: 'ingest', status: 'done' });
    await unlock('not the right one');
    expect(await page.getByRole('alert').innerText()).toMatch(/passphrase/);
    await expectAccessible(page);
    await unlock(PASSPHRASE);
    await page.getByText('Last looked at').waitFor();
    await page.getByText(/^2 records imported; \d+ entities found/).waitFor();
    await expectAccessible(page);
  });

  it('locks at the first key after its timers have stood still for too long', async () => {
    await page.clock.setSystemTime((await page.evaluate(() => Date.now())) + 3 * 60_000);
    await page.keyboard.press('Shift');
    await expect(page.getByText('Locked. Its jobs and watched folders go on').innerText()).resolves.toMatch(
      /^Locked/,
    );
    await unlock(PASSPHRASE);
    await page.getByText('Last looked at').waitFor();
  });

  it('saves one corpus’s results and merges them into another', async () => {
    const file = join(folder, 'shard.chartmark-results');
    await goTo(page, 'Records');
    await chooseForCorpus('Save results for merging…');
    await submit({ 'Save as': file }, 'Save');
    await readReport(page);
    await page.getByLabel('Corpus', { exact: true }).selectOption('copy');
    await chooseForCorpus('Merge results…');
    await window.willPick(file);
    await press(dialog, 'Choose files…');
    await submit({}, 'Merge');
    expect((await readReport(page)).figures).toMatchObject({ 'Records merged': '2', Model: 'starter' });
    await eventually(() => highlights(page)).toContain('pneumonia');
  });

  it('locks with the screen, keeps an unsaved edit, and opens by the recovery key at the same note', async () => {
    await page.getByLabel('Search records').fill('quokka');
    await press(page, 'Annotate');
    await untilSaved(page);
    workspace
      .sql("CREATE TRIGGER refuse BEFORE INSERT ON spans BEGIN SELECT RAISE(ABORT, 'no room'); END")
      .run();
    await clickOn(page, 'quokka');
    await type(page, 'a');
    await page.getByText('Not saved: 1 change').waitFor();
    await window.app.evaluate(({ powerMonitor }) => powerMonitor.emit('lock-screen'));
    await page.getByRole('button', { name: 'Unlock' }).waitFor();
    expect(await page.content()).not.toMatch(/quokka|nausea/);

    workspace.sql('DROP TRIGGER refuse').run();
    await unlock(recoveryKey);
    await submit(
      { 'New passphrase': NEW_PASSPHRASE, 'New passphrase again': NEW_PASSPHRASE },
      'Change passphrase',
    );
    await readReport(page);
    await untilSaved(page);
    await eventually(() => highlights(page)).toContain('quokka');
    expect(await page.getByLabel('Search records').inputValue()).toBe('quokka');
    using reopened = unlockWorkspace(workspace.access.path, NEW_PASSPHRASE);
    expect(readAnnotations(reopened, 1).spans).toMatchObject([{ label: 'animal' }]);
  });

  it('backs up, deletes a patient after naming what learned from them, and checks', async () => {
    await goTo(page, 'Workspace');
    await openTab('Safekeeping');
    await press(page, 'Back up…');
    await submit({ 'Save as': join(folder, 'ward.chartmark-backup') }, 'Back up');
    expect((await readReport(page)).figures.Encrypted).toBe('Yes');
    await page.getByRole('main').getByText('ward.chartmark-backup').waitFor();

    await press(page, 'Delete a patient…');
    await submit({ 'Patient id': '0042' }, 'Find their notes');
    await dialog.getByText('Their 2 records in copy, ward').waitFor();
    expect(await dialog.getByRole('listitem').allInnerTexts()).toEqual(['The embedding words']);
    await submit({}, 'Delete patient');
    expect((await readReport(page)).text).toContain('2 records deleted');
    await press(page, 'Check integrity');
    await waitFor(dialog.getByText('no problem was found'));
    await expectAccessible(page);
    expect((await readReport(page)).figures.Records).toBe('2');
  });

  it('filters the audit log, exports it and verifies it against the export', async () => {
    const out = join(folder, 'audit.jsonl');
    await openTab('Audit log');
    await page.getByLabel('Action').selectOption('deleted');
    await eventually(() => page.locator('tbody tr').allInnerTexts()).toEqual([
      expect.stringMatching(/deleted.*0042$/s),
    ]);
    await expectAccessible(page);
    await press(page, 'Export…');
    await submit({ Format: 'JSON Lines, to verify against later', 'Save as': out }, 'Export');
    await readReport(page);
    await press(page, 'Verify');
    await window.willPick(out);
    await press(dialog, 'Compare with an export…');
    await waitFor(dialog.getByText('It still begins with the entries of'));
    await submit({}, 'Done');
  });

  it('restores the backup with the new passphrase, and the patient is in it', async () => {
    await press(page, 'Close workspace');
    await page.getByRole('button', { name: 'Restore a backup' }).click();
    await dialog.getByLabel('Backup file').fill(join(folder, 'ward.chartmark-backup'));
    await dialog.getByLabel('Passphrase').waitFor();
    await submit({ Folder: join(folder, 'restored'), Passphrase: NEW_PASSPHRASE }, 'Restore');
    await waitFor(page.getByText('Patient 0042'));
  });
});
