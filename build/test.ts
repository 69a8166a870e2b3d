// `npm test`. Arguments go to Vitest.
import { join } from 'node:path';
import { findProgram, hasDisplay } from './desktop.ts';
import { handOver } from './hand-over.js';
import { setUpEngine } from './setup/engine.ts';
import { root, runIfStale } from './setup/step.ts';
import { fetchTestRuntime } from './setup/test-runtime.ts';
import { windowBundles } from './setup/window.ts';

await setUpEngine();
await runIfStale(windowBundles);
fetchTestRuntime();

const vitest = [join(root, 'node_modules/vitest/vitest.mjs'), 'run', ...process.argv.slice(2)];
const xvfb = !hasDisplay() && findProgram('xauth') && findProgram('xvfb-run');
if (xvfb)
  handOver(xvfb, ['--auto-servernum', '--server-args=-screen 0 1440x960x24', process.execPath, ...vitest]);
else handOver(process.execPath, vitest);
