import { existsSync, rmSync } from 'node:fs';
import type { Configuration } from 'electron-builder';
import { setUpEngine } from '../setup/engine.ts';
import { root, runIfStale } from '../setup/step.ts';
import { fetchTestRuntime } from '../setup/test-runtime.ts';
import { windowBundles } from '../setup/window.ts';
import { afterPack } from './after-pack.ts';
import { currentRulebook, stemOf, type Edition } from './edition.ts';

/** Sets up all that goes into a package, on whichever Electron the checkout has. */
export async function prepareEdition(): Promise<Edition> {
  await setUpEngine();
  await runIfStale(windowBundles);
  const edition = currentRulebook();
  if (!edition.isTestBuild) return edition;
  fetchTestRuntime();
  if (!existsSync(edition.electron.folder)) {
    console.error('Packaging needs Electron. With internet access: npx install-electron');
    process.exit(1);
  }
  console.error(
    'The current Electron is not here. This is a TEST BUILD on an old one: do not distribute it.',
  );
  return edition;
}

/** What differs from one edition to the next. The rest is in electron-builder.yml. */
function configurationOf(edition: Edition): Configuration {
  const { name, productName, electron, output } = edition;
  return {
    productName,
    extraMetadata: { name, productName, desktopName: `${name}.desktop` },
    artifactName: `${stemOf(edition)}.\${ext}`,
    directories: { output },
    electronDist: electron.folder,
    electronVersion: electron.version,
    // Tells electron-builder to leave node_modules to `afterPack`.
    beforeBuild: async () => false,
    beforePack({ packager }) {
      // The tests' Electron has no such fuse.
      if (edition.isTestBuild) delete packager.config.electronFuses?.grantFileProtocolExtraPrivileges;
    },
    afterPack: (context) => afterPack(edition, context),
  };
}

export async function runBuilder(edition: Edition, { dir }: { dir: boolean }): Promise<void> {
  const { build } = await import('electron-builder');
  rmSync(edition.output, { recursive: true, force: true });
  await build({ projectDir: root, dir, publish: 'never', config: configurationOf(edition) });
}
