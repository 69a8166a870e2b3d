import { globSync } from 'node:fs';
import { basename, join } from 'node:path';
import { root, type Step } from './step.ts';

const sources = 'electron/engine/**/*.as.ts';
const WASM_MAX_PAGES = 65_536;

const compilerFlags = [
  ...['--optimizeLevel', '3', '--shrinkLevel', '0', '--noAssert', '--runtime', 'stub', '--use', 'abort='],
  ...['--enable', 'simd,relaxed-simd,threads'],
  // The engine lays out one memory and hands it to every thread.
  ...['--importMemory', '--sharedMemory', '--maximumMemory', String(WASM_MAX_PAGES)],
];

/** Each `NAME.as.ts` becomes `dist/kernels/NAME.wasm`. */
export const kernels: Step = {
  doing: 'the WebAssembly kernels',
  inputs: [sources, 'build/setup/kernels.ts'],
  stamp: 'dist/kernels/.built',
  async run() {
    const compiler = await import('assemblyscript/asc');
    for (const source of globSync(sources, { cwd: root })) {
      const target = join('dist/kernels', `${basename(source, '.as.ts')}.wasm`);
      const command = [source, '--baseDir', root, '--outFile', target, ...compilerFlags];
      const { error } = await compiler.main(command, { stderr: process.stderr });
      if (error) throw error;
    }
  },
};
