// Adds to what electron-builder has laid out: the engine's Node, packages and libraries, the command and the notices.
import {
  copyFileSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import type { AfterPackContext } from 'electron-builder';
import { root } from '../setup/step.ts';
import { writeCommand } from './command.ts';
import type { Edition } from './edition.ts';
import { deadWeight, enginePackages } from './engine-packages.ts';
import { CONDA_PREFIX, condaLibraries } from './native-libraries.ts';
import { writeNotices } from './notices.ts';

/** A hard link saves copying most of a gigabyte. Not where the file is then signed, which would change the original. */
function placeFile(source: string, target: string): void {
  if (process.platform !== 'linux') return copyFileSync(source, target);
  try {
    linkSync(source, target);
  } catch {
    // It is on another disk, or another user's.
    copyFileSync(source, target);
  }
}

function placeFolder(source: string, target: string, isLeftOut: (path: string) => boolean): void {
  mkdirSync(target, { recursive: true });
  for (const entry of readdirSync(source, { withFileTypes: true })) {
    const from = join(source, entry.name);
    const to = join(target, entry.name);
    if (isLeftOut(from)) continue;
    if (entry.isDirectory()) placeFolder(from, to, isLeftOut);
    // A Windows installer carries no links, so there the file that is linked to is copied.
    else if (entry.isSymbolicLink() && process.platform !== 'win32') symlinkSync(readlinkSync(from), to);
    else placeFile(from, to);
  }
}

function addEngineParts(engine: string): void {
  const isLeftOut = deadWeight();
  for (const path of enginePackages()) placeFolder(join(root, path), join(engine, path), isLeftOut);
  for (const path of [
    `node_modules/node/bin/${process.platform === 'win32' ? 'node.exe' : 'node'}`,
    ...condaLibraries().map((name) => `${CONDA_PREFIX}/lib/${name}`),
  ]) {
    mkdirSync(dirname(join(engine, path)), { recursive: true });
    placeFile(realpathSync(join(root, path)), join(engine, path));
  }
  // As an extra resource it would be left out of the asar, which needs it too.
  copyFileSync(join(root, 'package.json'), join(engine, 'package.json'));
}

export function afterPack(edition: Edition, { packager, appOutDir }: AfterPackContext): void {
  const resources = packager.getResourcesDir(appOutDir);
  // Electron comes with an app of its own, and the tests' with a pointer to the checkout.
  for (const name of ['default_app.asar', 'app'])
    rmSync(join(resources, name), { recursive: true, force: true });
  addEngineParts(join(resources, 'engine'));
  writeCommand(resources);
  writeNotices(edition, resources);
  if (process.platform === 'linux') symlinkSync('resources/bin/chartmark', join(appOutDir, 'chartmark'));
  // electron-builder leaves it out of a Mac app.
  const chromium = 'LICENSES.chromium.html';
  if (process.platform === 'darwin')
    copyFileSync(join(edition.electron.folder, chromium), join(resources, chromium));
}
