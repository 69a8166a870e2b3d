// `npm start`: the window in Electron, or else in an installed browser, or else the samples in the terminal.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { keepMemoryOutOfCoreDumps } from '../electron/contract/core-dumps.ts';
import { takePassphrase } from '../electron/contract/offline-node.ts';
import { canSandbox, findBrowser, hasDisplay } from './desktop.ts';
import { handOver } from './hand-over.js';
import { electronBinary, installedElectron } from './setup/electron.ts';
import { setUpEngine } from './setup/engine.ts';
import { root, runIfStale } from './setup/step.ts';
import { windowBundles } from './setup/window.ts';

/** Electron that fails this soon never showed a window: a library or its sandbox is missing. */
const START_UP_MS = 10_000;

async function ranInElectron(): Promise<boolean> {
  await runIfStale(electronBinary);
  const electron = installedElectron();
  if (!electron) {
    console.error(
      'Electron could not be downloaded. To try again, with internet access: npx install-electron',
    );
    return false;
  }
  const started = Date.now();
  const child = spawn(electron, canSandbox ? [root] : [root, '--no-sandbox'], {
    stdio: 'inherit',
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
  });
  const [status] = await once(child, 'exit').catch(() => [1]);
  if (status === 0 || Date.now() - started > START_UP_MS) {
    process.exitCode = status ?? 1;
    return true;
  }
  console.error('Electron did not start on this machine.');
  return false;
}

async function ranInBrowser(): Promise<boolean> {
  const browser = findBrowser();
  if (!browser) {
    console.error(
      'No Chrome, Edge or Chromium was found. Install one (on Debian: apt-get install chromium).',
    );
    return false;
  }
  console.error(`Opening Chartmark in ${browser}. Close its window to stop.`);
  const { openInBrowser } = await import('./browser-host/host.ts');
  const window = await openInBrowser(browser).catch((error: Error) => {
    console.error(`The browser did not start: ${error.message.split('\n')[0]}`);
  });
  await window?.closed;
  return Boolean(window);
}

async function ranInWindow(): Promise<boolean> {
  if (!hasDisplay()) {
    console.error('There is no display (DISPLAY is not set), so the window cannot open.');
    return false;
  }
  await runIfStale(windowBundles);
  return (await ranInElectron()) || (await ranInBrowser());
}

function tagSamplesInTerminal(): void {
  const words = ['tag', 'resources/samples', '--format', 'csv'];
  console.error(
    `Tagging the sample notes here instead, with:\n\n  npm run -s chartmark -- ${words.join(' ')}\n`,
  );
  handOver(process.execPath, [join(root, 'build/chartmark.ts'), ...words], {
    env: { ...process.env, INIT_CWD: root },
  });
}

takePassphrase(process.env);
keepMemoryOutOfCoreDumps();
await setUpEngine();
if (!(await ranInWindow())) tagSamplesInTerminal();
