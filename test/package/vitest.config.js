// `npm run test:package`. These build and install packages, which takes too long for `npm test`.
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['test/package/*.check.js'], testTimeout: 600_000, hookTimeout: 1_200_000, maxWorkers: 1 },
});
