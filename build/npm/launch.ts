// Starts the npm package's command line, with no network. Unlike a checkout's, it downloads nothing.
import { join } from 'node:path';
import { offlineEnvironment, offlineNodeFlags } from '../../electron/contract/offline-node.ts';
import { handOver } from '../hand-over.js';
import { kernels } from '../setup/kernels.ts';
import { root, runIfStale } from '../setup/step.ts';

await runIfStale(kernels);
handOver(
  process.execPath,
  [...offlineNodeFlags, join(root, 'electron/cli/main.ts'), ...process.argv.slice(2)],
  {
    env: offlineEnvironment(process.env),
  },
);
