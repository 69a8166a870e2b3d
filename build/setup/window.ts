import { join } from 'node:path';
import type { InlineConfig } from 'vite';
import { root, type Step } from './step.ts';

// The oldest Electron that the bundles run on is the tests': Node 18 and Chrome 114.
const NODE_TARGET = 'node18';
const CHROME_TARGET = 'chrome114';

/** Each bundle lists the packages inside it, with their licences, for the bill of materials. */
export const BUNDLED_PACKAGES = '.vite/packages.json';
const license = { fileName: BUNDLED_PACKAGES };

const common: InlineConfig = { configFile: false, envDir: false, logLevel: 'warn', mode: 'production' };

/** A sandboxed preload can only be CommonJS, in one file. */
function electronScript(name: 'main' | 'preload'): InlineConfig {
  return {
    ...common,
    root,
    ssr: { noExternal: true },
    build: {
      ssr: `electron/${name}/${name}.ts`,
      outDir: `dist/${name}`,
      target: NODE_TARGET,
      license,
      rolldownOptions: { external: ['electron'], output: { format: 'cjs', entryFileNames: `${name}.cjs` } },
    },
  };
}

export const windowBundles: Step = {
  doing: 'the window',
  inputs: [
    'renderer/**',
    'docs/**',
    'electron/{main,preload,contract,self-test}/**',
    'resources/icons/icon.svg',
    'build/setup/window.ts',
    'package-lock.json',
  ],
  stamp: 'dist/renderer/.built-from',
  async run() {
    const { build } = await import('vite');
    const { svelte } = await import('@sveltejs/vite-plugin-svelte');
    await build(electronScript('main'));
    await build(electronScript('preload'));
    await build({
      ...common,
      root: join(root, 'renderer'),
      plugins: [svelte({ configFile: false })],
      build: {
        outDir: join(root, 'dist/renderer'),
        emptyOutDir: true,
        target: CHROME_TARGET,
        license,
        // The content security policy allows no data: URLs.
        assetsInlineLimit: 0,
        modulePreload: false,
        reportCompressedSize: false,
        chunkSizeWarningLimit: 2000,
        rolldownOptions: { checks: { pluginTimings: false } },
      },
    });
  },
};
