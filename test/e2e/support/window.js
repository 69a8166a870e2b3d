import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { _electron } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { canSandbox, findBrowser, hasDisplay } from '../../../build/desktop.ts';
import { installedElectron } from '../../../build/setup/electron.ts';
import { testRuntime } from '../../../build/setup/test-runtime.ts';
import { projectRoot, scratchFolder } from '../../support/shared.js';

export const PATIENCE_MS = 60_000;

/** A suite that is skipped, with the reason, when something it needs is missing. In CI that is a failure. */
function describeUnlessMissing(name, missing, suite) {
  const reason = hasDisplay() ? missing : 'there is no display. Install Xvfb: apt-get install xvfb xauth';
  if (!reason) return describe(name, { timeout: 2 * PATIENCE_MS }, suite);
  if (process.env.CI === 'true') return it(name, () => expect.unreachable(`Cannot run: ${reason}`));
  console.warn(`Skipped "${name}": ${reason}`);
  return describe.skip(name, suite);
}

/** The version that users get, where it has been downloaded. */
const electron = installedElectron() ?? testRuntime.binary;

function missingForElectron() {
  if (!existsSync(electron)) return 'there is no Electron. With internet access: npx install-electron';
  if (process.platform !== 'linux') return null;
  const libraries = spawnSync('ldd', [electron], { encoding: 'utf8' }).stdout ?? '';
  return libraries.includes('not found')
    ? 'Electron lacks libraries. Install them: apt-get install libgtk-3-0 libnss3 libasound2 libgbm1 libxss1'
    : null;
}

export function describeInElectron(name, suite) {
  return describeUnlessMissing(name, missingForElectron(), suite);
}

export function describeInBrowser(name, suite) {
  const missing = 'there is no Chrome, Edge or Chromium. Install one: apt-get install chromium';
  return describeUnlessMissing(name, findBrowser() ? null : missing, suite);
}

/** Collects uncaught errors and breaches of the content security policy. */
export function watchForErrors(page) {
  const errors = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  return errors;
}

/** Starts the app as on a first run, in a home folder of its own. */
export async function launchElectron() {
  const home = scratchFolder();
  const app = await _electron.launch({
    executablePath: electron,
    args: [projectRoot, '--disable-gpu', ...(canSandbox ? [] : ['--no-sandbox'])],
    env: { ...process.env, CHARTMARK_HOME: home },
  });
  const page = await app.firstWindow();
  const errors = watchForErrors(page);
  await page.getByRole('button', { name: 'Try the samples' }).waitFor();

  /** The system's file dialog cannot be driven, so it is told what the user picks next. */
  function willPick(path) {
    return app.evaluate(({ dialog }, picked) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [picked] });
      dialog.showSaveDialog = async () => ({ canceled: false, filePath: picked });
    }, path);
  }
  return { app, page, home, errors, willPick };
}
