import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { root, type Step } from './step.ts';

const tfjsNode = join(root, 'node_modules/@tensorflow/tfjs-node');
const library = join(root, '.tools/tensorflow');
const TIME_LIMIT_MS = 10 * 60_000;

function succeeds(program: string, programArguments: string[], cwd = root): boolean {
  return spawnSync(program, programArguments, { cwd, stdio: 'ignore', timeout: TIME_LIMIT_MS }).status === 0;
}

function buildAgainstCondaForge(): boolean {
  if (process.platform !== 'linux') return false;
  const channel = ['--override-channels', '-c', 'conda-forge'];
  // Later versions need a newer libstdc++ than Debian 12 has.
  const create = ['create', '-y', '-p', library, ...channel, 'libtensorflow=2.15.0=cpu*'];
  if (!existsSync(join(library, 'lib/libtensorflow.so')) && !succeeds('micromamba', create)) return false;
  mkdirSync(join(tfjsNode, 'lib/napi-v8'), { recursive: true });
  return succeeds(
    'g++',
    [
      ...['-std=c++17', '-O2', '-shared', '-fPIC', '-DNAPI_VERSION=8'],
      `-I${join(root, `node_modules/node/node_modules/node-linux-${process.arch}/include/node`)}`,
      `-I${join(library, 'include')}`,
      ...['binding/tfjs_backend.cc', 'binding/tfjs_binding.cc'],
      ...[`-L${join(library, 'lib')}`, '-ltensorflow', '-ltensorflow_framework'],
      // Relative, so that the checkout can be moved.
      '-Wl,-rpath,$ORIGIN/../../../../../.tools/tensorflow/lib',
      ...['-o', 'lib/napi-v8/tfjs_binding.node'],
    ],
    tfjsNode,
  );
}

function runOwnInstaller(): boolean {
  return succeeds(process.execPath, ['scripts/install.js'], tfjsNode);
}

/** Never fails: without the native library the engine runs on WebAssembly. */
export const nativeTensorFlow: Step = {
  doing: 'native TensorFlow (first run only)',
  inputs: ['build/setup/tensorflow.ts'],
  stamp: 'node_modules/.tensorflow-tried',
  run() {
    if (buildAgainstCondaForge() || runOwnInstaller()) return;
    console.error(
      'Native TensorFlow could not be installed, so Chartmark will use WebAssembly, which is slower.\n' +
        'To try again, with micromamba and g++ or with internet access: npm run setup',
    );
  },
};
