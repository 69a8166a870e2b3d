// electron-builder's `afterPack` hook. The engine runs on its own Node, so its packages go beside it as they
// are installed, and not into the asar.
import { cpSync, existsSync, globSync, readFileSync, rmSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import type { AfterPackContext } from 'electron-builder';
import { root } from '../setup/step.ts';

function productionPackages(): string[] {
  const lock: { packages: Record<string, { dev?: boolean }> } = JSON.parse(
    readFileSync(join(root, 'package-lock.json'), 'utf8'),
  );
  return Object.keys(lock.packages).filter(
    (path) => path !== '' && !lock.packages[path].dev && existsSync(join(root, path)),
  );
}

/** Three packages carry a binary for every system. Only this one's can ever load. */
function foreignBinaries(): Set<string> {
  const { platform, arch } = process;
  const others = (pattern: string, own: string): string[] =>
    globSync(`node_modules/${pattern}`, { cwd: root })
      .map((path) => join(root, path))
      .filter((path) => !path.endsWith(sep + own));
  return new Set([
    ...others('onnxruntime-node/bin/*/*/*', join(platform, arch)),
    ...others('webgpu/dist/*-*', `${platform}-${platform === 'darwin' ? 'universal' : arch}`),
    ...others('better-sqlite3-multiple-ciphers/prebuilds/*', `${platform}-${arch}.node`),
  ]);
}

export default function addEngineModules({ packager, appOutDir }: AfterPackContext): void {
  const resources = packager.getResourcesDir(appOutDir);
  // The tests' Electron comes with a pointer to the checkout.
  rmSync(join(resources, 'app'), { recursive: true, force: true });

  const tensorFlowLibraries = globSync('.tools/tensorflow/lib/*.so*', { cwd: root });
  const foreign = foreignBinaries();
  // As an extra resource, package.json would be left out of the asar, which needs it too.
  for (const path of ['package.json', ...productionPackages(), ...tensorFlowLibraries]) {
    cpSync(join(root, path), join(resources, 'engine', path), {
      recursive: true,
      verbatimSymlinks: true,
      // Nested packages have their own entries in the lock file.
      filter: (source) =>
        basename(source) !== 'node_modules' && !source.endsWith('.map') && !foreign.has(source),
    });
  }
}
