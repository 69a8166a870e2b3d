import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { gainAccess } from '../../electron/engine/store/keys/unlock.ts';
import { writeFiles } from '../support/notes.js';
import { chartmark } from '../support/processes.js';
import { expectAccessible } from './support/accessible.js';
import { goTo, PASSPHRASE, press, submitDialog } from './support/steps.js';
import { describeInElectron, launchElectron } from './support/window.js';

const [SECOND, THIRD] = ['five louder wards', 'six quiet corridors'];

// Each test starts where the one before it ended.
describeInElectron('from the samples to a workspace whose secrets change', () => {
  let window, page, dialog;
  const folder = writeFiles({ 'third.txt': THIRD });
  const path = join(folder, 'own');
  const shownKey = async () => (await dialog.locator('pre').innerText()).match(/(\w{4}-){7}\w{4}/)[0];

  async function unlock(secret) {
    await page.getByLabel('Passphrase').fill(secret);
    await press(page, 'Unlock');
  }

  beforeAll(async () => {
    window = await launchElectron();
    page = window.page;
    dialog = page.getByRole('dialog');
  });
  afterEach(() => expect(window.errors).toEqual([]));
  afterAll(() => window?.app.close());

  it('offers a real workspace in place of importing into the samples, and goes on with the import there', async () => {
    await page.getByRole('button', { name: 'Try the samples' }).click();
    await press(page, 'Import…');
    await dialog.getByText('The sample workspace is not encrypted').waitFor();
    await expectAccessible(page);
    await press(dialog, 'Create a workspace…');
    await submitDialog(
      page,
      { Folder: path, Passphrase: PASSPHRASE, 'Passphrase again': PASSPHRASE },
      'Create workspace',
    );
    await dialog.getByRole('heading', { name: 'Import records' }).waitFor();
    await press(dialog, 'Cancel');
    await page.getByText('No records yet').waitFor();
  });

  it('replaces the recovery key with the passphrase, and keeps the sheet for the unlocking if it locks meanwhile', async () => {
    await goTo(page, 'Workspace');
    await press(page, 'Make a recovery key…');
    await submitDialog(page, { Passphrase: PASSPHRASE }, 'Make key');
    const first = await shownKey();
    await press(dialog, 'Done');
    await press(page, 'Change the passphrase…');
    await dialog.getByLabel('Replace the recovery key too').check();
    await expectAccessible(page);
    await submitDialog(
      page,
      { Passphrase: PASSPHRASE, 'New passphrase': SECOND, 'New passphrase again': SECOND },
      'Change passphrase',
    );
    await window.app.evaluate(({ powerMonitor }) => powerMonitor.emit('lock-screen'));
    await page.getByText('to see its new recovery key').waitFor();
    await unlock(SECOND);
    expect(gainAccess(path, await shownKey()).by).toBe('recovery key');
    expect(() => gainAccess(path, first)).toThrow('nor the newest recovery key');
    await press(dialog, 'Done');
  });

  it('locks when a command changes the passphrase', async () => {
    const words = ['passphrase', '--workspace', path, '--new-passphrase-file', join(folder, 'third.txt')];
    expect((await chartmark(words, { CHARTMARK_PASSPHRASE: SECOND })).stdout).toContain('still works');
    await page.getByText('Another program has changed the passphrase').waitFor();
    await unlock(THIRD);
    await page.getByText(/^Made on/).waitFor();
  });
});
