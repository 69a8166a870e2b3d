import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { root } from '../setup/step.ts';

export const CONDA_PREFIX = '.tools/tensorflow';
const binding = join(root, 'node_modules/@tensorflow/tfjs-node/lib/napi-v8/tfjs_binding.node');

export function hasNativeTensorFlow(): boolean {
  return existsSync(binding);
}

function librariesOf(program: string): string[] {
  return execFileSync('ldd', [program], { encoding: 'utf8' }).match(/(?<= => ).*(?= \(0x)/g) ?? [];
}

/** The names of the conda-forge libraries that TensorFlow loads. */
export function condaLibraries(): string[] {
  if (!hasNativeTensorFlow() || !existsSync(join(root, CONDA_PREFIX))) return [];
  // By then Node has loaded the system's copy of these, and a process takes only one.
  const alreadyLoaded = librariesOf(process.execPath).map((path) => basename(path));
  return librariesOf(binding)
    .filter((path) => path.includes(`/${CONDA_PREFIX}/lib/`))
    .map((path) => basename(path))
    .filter((name) => !alreadyLoaded.includes(name));
}
