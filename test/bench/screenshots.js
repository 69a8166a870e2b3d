// Takes the pictures of `docs/images` on the sample notes, in the real window.
// Needs a display (or xvfb-run), and the window and its Electron as `npm test` leaves them.
import { mkdirSync, mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { _electron } from 'playwright-core';
import { canSandbox } from '../../build/desktop.ts';
import { installedElectron } from '../../build/setup/electron.ts';
import { root } from '../../build/setup/step.ts';
import { testRuntime } from '../../build/setup/test-runtime.ts';
import { jobRequest } from '../../electron/contract/jobs.ts';
import { Workspace } from '../../electron/engine/store/workspace.ts';
import { performHere } from '../../electron/engine/workflows/jobs/perform.ts';

const PASSPHRASE = 'invented notes only';
using home = mkdtempDisposableSync(join(tmpdir(), 'chartmark-pictures-'));
const [folder, notes] = ['Chartmark workspace', 'notes'].map((name) => join(home.path, name));

/** The sample notes without their annotations, to teach from. */
async function prepare() {
  mkdirSync(notes);
  for (const line of readFileSync(join(root, 'resources/samples/notes.jsonl'), 'utf8').trim().split('\n')) {
    const { id, text } = JSON.parse(line);
    writeFileSync(join(notes, `${id}.txt`), text);
  }
  using workspace = Workspace.create(folder, PASSPHRASE);
  await performHere(workspace, jobRequest.parse({ kind: 'import', corpus: 'clinic', paths: [notes] }));
}

await prepare();
const app = await _electron.launch({
  executablePath: installedElectron() ?? testRuntime.binary,
  args: [root, '--disable-gpu', ...(canSandbox ? [] : ['--no-sandbox'])],
  env: { ...process.env, CHARTMARK_HOME: home.path },
});
const page = await app.firstWindow();
const press = (name, scope = page) => scope.getByRole('button', { name, exact: true }).click();
const goTo = (screen) => press(screen, page.getByRole('navigation', { name: 'Screens' }));

async function picture(name) {
  await page.mouse.move(0, 0);
  await page.waitForTimeout(1500);
  await page.screenshot({ path: join(root, `docs/images/${name}.png`) });
}

await page.getByRole('button', { name: 'Try the samples' }).click();
await page.getByText(/entities in 22 records/).waitFor();
await page.getByText('discharge-summary-heart-failure').first().click();
await page.locator('mark', { hasText: 'orthopnea' }).first().click();
await picture('records');

await goTo('Entities');
await page.getByRole('tab', { name: 'Medications' }).click();
await picture('medications');

await press('Switch workspace');
await page.getByRole('button', { name: 'Open a workspace' }).click();
await page.getByLabel('Folder', { exact: true }).fill(folder);
await page.getByLabel('Passphrase', { exact: true }).fill(PASSPHRASE);
await press('Open workspace');
await goTo('Teach');
await press('Add problem');
await press('Add treatment');
await page.getByRole('tab', { name: 'Annotate' }).click();
await page.getByRole('button', { name: 'Accept all' }).waitFor();
await page.locator('mark').first().click();
for (let accepted = 0; accepted < 5; accepted++) await page.keyboard.press('Enter');
await picture('teach');
await app.close();
