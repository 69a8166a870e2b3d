import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, type Step } from './step.ts';

const electronPackage = join(root, 'node_modules/electron');
const ANSWER_LIMIT_MS = 5000;
const DOWNLOAD_LIMIT_MS = 10 * 60_000;

export const electronFolder = join(electronPackage, 'dist');

/** Electron's own binary, or null where it has not been downloaded. */
export function installedElectron(): string | null {
  const pathFile = join(electronPackage, 'path.txt');
  if (!existsSync(pathFile)) return null;
  const binary = join(electronFolder, readFileSync(pathFile, 'utf8'));
  return existsSync(binary) ? binary : null;
}

/** A firewall that drops packets would otherwise hold up the installer for minutes. */
async function downloadHostAnswers(): Promise<boolean> {
  const { ELECTRON_MIRROR, npm_config_electron_mirror, ELECTRON_GET_USE_PROXY } = process.env;
  if (ELECTRON_MIRROR || npm_config_electron_mirror || ELECTRON_GET_USE_PROXY) return true;
  const signal = AbortSignal.timeout(ANSWER_LIMIT_MS);
  return fetch('https://github.com/electron/electron/releases', { method: 'HEAD', signal }).then(
    (response) => response.ok,
    () => false,
  );
}

/** Never fails: without the binary the window opens in an installed browser. */
export const electronBinary: Step = {
  doing: 'Electron (first run only)',
  inputs: ['build/setup/electron.ts'],
  stamp: 'node_modules/.electron-tried',
  async run() {
    if (installedElectron() || !(await downloadHostAnswers())) return;
    spawnSync(process.execPath, [join(electronPackage, 'install.js')], {
      stdio: 'ignore',
      timeout: DOWNLOAD_LIMIT_MS,
    });
  },
};
