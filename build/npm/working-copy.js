// Node runs no TypeScript below node_modules, and an installed package may be read-only. So on its first run the
// npm package copies its source to the user's cache folder, laid out as a checkout. No note ever goes there.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import envPaths from 'env-paths';

export const LAUNCH_SCRIPT = 'build/npm/launch.ts';

const installed = fileURLToPath(new URL('../..', import.meta.url));
const manifestFile = join(installed, 'package.json');

/**
 * Wherever npm has put it. An optional one may be missing.
 * @param {string} name
 */
export function findDependency(name) {
  const folders = createRequire(manifestFile).resolve.paths(name) ?? [];
  return folders.map((folder) => join(folder, name)).find(fs.existsSync);
}

/**
 * @param {string} folder
 * @param {string} path
 */
function link(folder, path) {
  fs.mkdirSync(dirname(path), { recursive: true });
  // The one kind of link that Windows lets every user make.
  fs.symlinkSync(folder, path, 'junction');
}

/** @param {string} copy */
function layOut(copy) {
  for (const name of ['package.json', 'build', 'electron']) {
    fs.cpSync(join(installed, name), join(copy, name), { recursive: true });
  }
  link(join(installed, 'resources'), join(copy, 'resources'));
  for (const [name, folder] of dependencies()) link(folder, join(copy, 'node_modules', name));
}

/** @returns {[name: string, folder: string][]} */
function dependencies() {
  const manifest = JSON.parse(fs.readFileSync(manifestFile, 'utf8'));
  return Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies }).flatMap((name) => {
    const folder = findDependency(name);
    return folder ? [[name, folder]] : [];
  });
}

/**
 * The folder of the copy, which is made again after each installation.
 * @param {string} node
 */
export function workingCopy(node) {
  const installation = JSON.stringify([installed, fs.statSync(manifestFile).ctimeMs, dependencies()]);
  const name = `engine-${createHash('sha256').update(installation).digest('hex').slice(0, 16)}`;
  const copy = join(envPaths('chartmark', { suffix: '' }).cache, name);
  if (fs.existsSync(copy)) return copy;

  // It takes its name only when whole, since a command may be stopped, or several started at once.
  fs.mkdirSync(dirname(copy), { recursive: true });
  const draft = fs.mkdtempSync(`${copy}-`);
  try {
    layOut(draft);
    // Any command compiles the kernels.
    execFileSync(node, [join(draft, LAUNCH_SCRIPT), '--version'], {
      env: { ...process.env, CHARTMARK_PASSPHRASE: undefined },
      stdio: ['ignore', 'ignore', 'inherit'],
    });
    fs.renameSync(draft, copy);
  } catch (error) {
    fs.rmSync(draft, { recursive: true, force: true });
    if (!fs.existsSync(copy)) throw error;
  }
  return copy;
}
