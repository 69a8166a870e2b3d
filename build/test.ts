// `npm test` and `npm run test:all`. Arguments go to Vitest. Unless they name files or projects, the unit tests run.
import { join } from 'node:path';
import { parseCLI } from 'vitest/node';
import { findProgram, hasDisplay } from './desktop.ts';
import { handOver } from './hand-over.js';
import { setUpEngine } from './setup/engine.ts';
import { root, runIfStale } from './setup/step.ts';
import { fetchTestRuntime } from './setup/test-runtime.ts';
import { windowBundles } from './setup/window.ts';

const words = process.argv.slice(2);
const { filter, options } = parseCLI(['vitest', 'run', ...words]);
const isUnitOnly = !options.project && filter.every((name) => name.includes('test/unit'));

await setUpEngine();
if (isUnitOnly) words.push('--project=unit*');
else {
  await runIfStale(windowBundles);
  fetchTestRuntime();
}

const vitest = [join(root, 'node_modules/vitest/vitest.mjs'), 'run', ...words];
const xvfb = !isUnitOnly && !hasDisplay() && findProgram('xauth') && findProgram('xvfb-run');
if (xvfb)
  handOver(xvfb, ['--auto-servernum', '--server-args=-screen 0 1440x960x24', process.execPath, ...vitest]);
else handOver(process.execPath, vitest);
