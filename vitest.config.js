import { delimiter, join } from 'node:path';
import { defineConfig } from 'vitest/config';

/** Debian's Chromium brings a Vulkan loader and SwiftShader, a GPU in software. */
const CHROMIUM = '/usr/lib/chromium';
const swiftShader = {
  VK_DRIVER_FILES: process.env.VK_DRIVER_FILES ?? `${CHROMIUM}/vk_swiftshader_icd.json`,
  LD_LIBRARY_PATH: [process.env.LD_LIBRARY_PATH, CHROMIUM].filter(Boolean).join(delimiter),
};

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Exports leave a checksum in the account's data folder, which must not be the developer's own.
    env: { CHARTMARK_HOME: join(import.meta.dirname, 'dist/test-home') },
    // One more than two cores, since the interface tests spend much of their time waiting.
    maxWorkers: 3,
    projects: [
      { extends: true, test: { name: 'cpu', include: ['test/**/*.test.{js,ts}'], exclude: ['test/gpu/**'] } },
      { extends: true, test: { name: 'gpu', include: ['test/gpu/*.test.js'], env: swiftShader } },
    ],
  },
});
