// What a package is called and where it is made. One that is built on the tests' Electron says so everywhere.
import { join } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { electronFolder, installedElectron } from '../setup/electron.ts';
import { root } from '../setup/step.ts';
import { testRuntime } from '../setup/test-runtime.ts';

export interface Edition {
  isTestBuild: boolean;
  /** In file and package names. */
  name: string;
  productName: string;
  electron: { folder: string; version: string };
  /** Where the installers go. */
  output: string;
  /** Where electron-builder leaves the app as a Linux folder. */
  linuxFolder: string;
}

/** On Linux, where "chartmark" is the command. */
export const WINDOW_PROGRAM = 'chartmark-window';

export function currentRulebook(): Edition {
  const isTestBuild = !installedElectron();
  const name = isTestBuild ? 'chartmark-test-build' : 'chartmark';
  const output = join(root, 'release', name);
  return {
    isTestBuild,
    name,
    productName: isTestBuild ? 'Chartmark Test Build' : manifest.productName,
    electron: isTestBuild
      ? testRuntime
      : { folder: electronFolder, version: manifest.devDependencies.electron },
    output,
    linuxFolder: join(output, process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`),
  };
}

/** What the names of the released files begin with. */
export function stemOf({ name }: Edition): string {
  const system = { win32: 'windows', darwin: 'macos' }[process.platform as string] ?? process.platform;
  return `${name}-${manifest.version}-${system}-${process.arch}`;
}
