// `npm test`. Arguments go to Vitest.
import { join } from 'node:path';
import { handOver } from './hand-over.js';
import { setUpEngine } from './setup/engine.ts';
import { root } from './setup/step.ts';

await setUpEngine();
handOver(process.execPath, [join(root, 'node_modules/vitest/vitest.mjs'), 'run', ...process.argv.slice(2)]);
