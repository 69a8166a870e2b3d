import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { offlineNodeFlags } from '../../../electron/contract/offline-node.ts';
import { projectRoot, scratchFolder } from '../../support/shared.js';

const FILTER = '/proc/self/coredump_filter';

test.skipIf(!existsSync(FILTER)).each(['electron/cli/main.ts', 'electron/engine/service/main.ts'])(
  '%s and the processes that it starts leave their memory out of core dumps',
  async (script) => {
    const program = `
      import { execFileSync } from 'node:child_process';
      process.argv = [process.execPath, '--version'];
      await import(${JSON.stringify(join(projectRoot, script))});
      execFileSync('cat', ['${FILTER}'], { stdio: 'inherit' });
      process.exit();`;
    const child = spawn(process.execPath, [...offlineNodeFlags, '--input-type=module', '--eval', program], {
      env: { ...process.env, CHARTMARK_HOME: scratchFolder() },
    });
    const [printed] = await Promise.all([text(child.stdout), once(child, 'exit')]);
    expect(printed).toMatch(/^00000000$/m);
  },
);
