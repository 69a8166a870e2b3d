// `npm run chartmark`: the command line of a checkout.
import { join } from 'node:path';
import { offlineEnvironment, offlineNodeFlags, takePassphrase } from '../electron/contract/offline-node.ts';
import { handOver } from './hand-over.js';
import { setUpEngine } from './setup/engine.ts';
import { root } from './setup/step.ts';

// Setting up may start a compiler or an installer.
const CHARTMARK_PASSPHRASE = takePassphrase(process.env);
await setUpEngine();
handOver(
  process.execPath,
  [...offlineNodeFlags, join(root, 'electron/cli/main.ts'), ...process.argv.slice(2)],
  {
    // npm moves to the project's root; paths are meant from where the user typed them.
    cwd: process.env.INIT_CWD,
    env: offlineEnvironment({ ...process.env, CHARTMARK_PASSPHRASE }),
  },
);
