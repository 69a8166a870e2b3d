// The npm packages that the engine loads. It runs on its own Node, so they go beside it and not into the asar.
import { existsSync, globSync, readFileSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { root } from '../setup/step.ts';

export interface LockedPackage {
  version: string;
  integrity?: string;
  license?: string;
  dependencies?: Record<string, string>;
  optionalDependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
}

/** The kernels come compiled, and of Node only the program is taken. */
const NOT_LOADED = ['assemblyscript', 'node'];

/** By folder, as in "node_modules/zod". */
export function lockedPackages(): Record<string, LockedPackage> {
  return JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8')).packages;
}

export function enginePackages(): string[] {
  const locked = lockedPackages();
  function find(name: string, from: string): string | undefined {
    const path = `${from && `${from}/`}node_modules/${name}`;
    if (path in locked) return path;
    return from ? find(name, from.slice(0, Math.max(0, from.lastIndexOf('/node_modules/')))) : undefined;
  }

  // A set's iterator also visits what is added along the way.
  const needed = new Set(['']);
  for (const from of needed) {
    const { dependencies, optionalDependencies, peerDependencies } = locked[from];
    for (const name of Object.keys({ ...dependencies, ...optionalDependencies, ...peerDependencies })) {
      const path = NOT_LOADED.includes(name) ? undefined : find(name, from);
      if (path && existsSync(join(root, path))) needed.add(path);
    }
  }
  return [...needed].slice(1).sort();
}

/** Tells the files of a package that can never be loaded on this system. */
export function deadWeight(): (path: string) => boolean {
  const { platform, arch } = process;
  const others = (pattern: string, own: string): string[] =>
    globSync(`node_modules/${pattern}`, { cwd: root })
      .map((path) => join(root, path))
      .filter((path) => !path.endsWith(sep + own));
  const foreignBinaries = new Set([
    ...others('tesseract.js-core/tesseract-core*.js', 'tesseract-core-relaxedsimd-lstm.js'),
    ...others('tesseract.js-core/tesseract-core*.wasm', 'tesseract-core-relaxedsimd-lstm.wasm'),
    ...others('@tesseract.js-data/eng/4*', '4.0.0_best_int'),
    ...others('onnxruntime-node/bin/*/*/*', join(platform, arch)),
    ...others('webgpu/dist/*-*', `${platform}-${platform === 'darwin' ? 'universal' : arch}`),
    ...others('better-sqlite3-multiple-ciphers/prebuilds/*', `${platform}-${arch}.node`),
  ]);
  // Nested packages have their own entries in the lock file.
  return (path) =>
    basename(path) === 'node_modules' || /\.(map|d\.[cm]?ts)$/.test(path) || foreignBinaries.has(path);
}
