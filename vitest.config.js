import { globSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vitest/config';

/** Debian's Chromium brings a Vulkan loader and SwiftShader, a GPU in software. */
const CHROMIUM = '/usr/lib/chromium';
const swiftShader = {
  VK_DRIVER_FILES: process.env.VK_DRIVER_FILES ?? `${CHROMIUM}/vk_swiftshader_icd.json`,
  LD_LIBRARY_PATH: [process.env.LD_LIBRARY_PATH, CHROMIUM].filter(Boolean).join(delimiter),
};

/** A mocked module would stay mocked for the next file, so these tests get a process each. */
const mocking = globSync('test/unit/**/*.test.js', { cwd: import.meta.dirname })
  .filter((file) => readFileSync(join(import.meta.dirname, file), 'utf8').includes('vi.mock('))
  .map((file) => file.replaceAll('\\', '/'));

/** Each folder of tests is a project. `npm test` runs those named `unit…`, and `npm run test:all` runs them all. */
const suite = (name, settings) => ({
  extends: true,
  test: { name, include: [`test/${name}/**/*.test.js`], ...settings },
});

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Exports leave a checksum in the account's data folder, which must not be the developer's own.
    env: { CHARTMARK_HOME: join(import.meta.dirname, 'dist/test-home') },
    // One more than two cores, since tests spend some of their time waiting.
    maxWorkers: 3,
    // A shared server would apply the `external` setting of `unit` to the other projects, and defeat their mocks.
    sharedViteServer: false,
    projects: [
      suite('unit', {
        exclude: ['test/unit/state/**', ...mocking],
        isolate: false,
        setupFiles: ['test/support/before-each-file.js'],
        // Node loads the engine itself, as it does for users, and from its compile cache.
        server: { deps: { external: [/\/electron\/.*\.ts$/, /remembered-keys/] } },
      }),
      suite('unit-mocked', { include: mocking }),
      {
        extends: true,
        plugins: [svelte({ configFile: false })],
        test: {
          name: 'unit-state',
          include: ['test/unit/state/*.test.js'],
          environment: './test/unit/state/support/environment.js',
        },
        resolve: { conditions: ['browser'] },
      },
      suite('e2e'),
      suite('gpu', { env: swiftShader }),
      suite('kill'),
      suite('office'),
      suite('scans'),
      // These build and install packages, so they run last and one at a time.
      suite('package', {
        testTimeout: 600_000,
        hookTimeout: 1_200_000,
        maxWorkers: 1,
        sequence: { groupOrder: 1 },
      }),
    ],
  },
});
