import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { installFolder } from '../../common/paths.ts';

export const PAGE_BYTES = 65_536;
export const MAX_PAGES = 65_536;

/**
 * WebAssembly's vectors are 128 bits wide. With these flags V8 joins them in pairs where the processor has AVX2,
 * which more than doubles a product's speed. The option is experimental, so it is on only while our own kernels
 * compile, all at once, and the tests check the code that comes out. Without it they are slower, and the same.
 */
const WIDE_VECTORS: [on: string, off: string][] = [
  ['--experimental-wasm-revectorize', '--no-experimental-wasm-revectorize'],
  ['--no-liftoff', '--liftoff'],
  // Inlining reads what Liftoff's code has counted.
  ['--no-wasm-inlining', '--wasm-inlining'],
  ['--no-wasm-lazy-compilation', '--wasm-lazy-compilation'],
];

export function compileKernel(name: string): WebAssembly.Module {
  const bytes = readFileSync(join(installFolder, `dist/kernels/${name}.wasm`));
  const flags = process.arch === 'x64' ? WIDE_VECTORS : [];
  for (const [on] of flags) setFlagsFromString(on);
  try {
    return new WebAssembly.Module(bytes);
  } finally {
    for (const [, off] of flags) setFlagsFromString(off);
  }
}

export function kernelMemory(pages: number): WebAssembly.Memory {
  return new WebAssembly.Memory({ initial: pages, maximum: MAX_PAGES, shared: true });
}
