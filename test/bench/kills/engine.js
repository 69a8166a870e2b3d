// The engine in a process group of its own, so that it is killed with everything that it started.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Caller, unwrap } from '../../../electron/contract/channel.ts';
import { offlineEnvironment, offlineNodeFlags } from '../../../electron/contract/offline-node.ts';
import { root } from '../measure.js';

export async function until(check) {
  while (!check()) await setTimeout(2);
}

export function startEngine(home) {
  const child = spawn(
    process.execPath,
    [...offlineNodeFlags, join(root, 'electron/engine/service/main.ts')],
    {
      env: offlineEnvironment({ ...process.env, CHARTMARK_HOME: home }),
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
      detached: true,
    },
  );
  child.stderr.pipe(process.stderr, { end: false });
  const caller = new Caller((request) => child.send(request, () => {}));
  child.on('message', (message) => 'event' in message || caller.receive(message));
  // Its children share its standard error, so this waits for them too.
  const closed = once(child, 'close').then(() =>
    caller.failAll({ code: 'engine-stopped', message: 'Killed.' }),
  );
  let isKilled = false;
  return {
    call: async (name, input) => unwrap(await caller.call(name, input)),
    async [Symbol.asyncDispose]() {
      if (!isKilled) process.kill(-child.pid, 'SIGKILL');
      isKilled = true;
      await closed;
    },
  };
}
