// `npm run pack`: the app as a folder under release/, for this system.
import { existsSync } from 'node:fs';
import { build, type Configuration } from 'electron-builder';
import { electronBinary, electronFolder, installedElectron } from './setup/electron.ts';
import { setUpEngine } from './setup/engine.ts';
import { root, runIfStale } from './setup/step.ts';
import { fetchTestRuntime, testRuntime } from './setup/test-runtime.ts';
import { windowBundles } from './setup/window.ts';

function onTestRuntime(): Configuration {
  fetchTestRuntime();
  if (!existsSync(testRuntime.binary)) {
    console.error('Packaging needs Electron. With internet access: npx install-electron');
    process.exit(1);
  }
  console.error(
    'Electron could not be downloaded. Making a TEST BUILD on an old version: do not distribute it.',
  );
  return {
    productName: 'Chartmark Test Build',
    executableName: 'chartmark-test-build',
    directories: { output: 'release/test-build' },
    electronDist: testRuntime.folder,
    electronVersion: testRuntime.version,
    // That version has no such fuse.
    beforePack: ({ packager }) => void delete packager.config.electronFuses?.grantFileProtocolExtraPrivileges,
  };
}

await setUpEngine();
await runIfStale(windowBundles);
await runIfStale(electronBinary);
await build({
  projectDir: root,
  dir: true,
  publish: 'never',
  config: installedElectron() ? { electronDist: electronFolder } : onTestRuntime(),
});
