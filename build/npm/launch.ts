// Starts the npm package's command line, sealed. Unlike a checkout's, it downloads nothing.
import { join } from 'node:path';
import { sealedEnvironment, sealedNodeFlags } from '../../electron/contract/sealed-node.ts';
import { handOver } from '../hand-over.js';
import { kernels } from '../setup/kernels.ts';
import { root, runIfStale } from '../setup/step.ts';

await runIfStale(kernels);
handOver(
  process.execPath,
  [...sealedNodeFlags, join(root, 'electron/cli/main.ts'), ...process.argv.slice(2)],
  {
    env: sealedEnvironment(process.env),
  },
);
