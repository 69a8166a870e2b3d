// Starts the engine as the window does, and times calls to it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { Caller, unwrap } from '../../../electron/contract/channel.ts';
import { offlineEnvironment, offlineNodeFlags } from '../../../electron/contract/offline-node.ts';
import { root } from '../measure.js';

const REPORT_USAGE = `data:text/javascript,const send = process.send.bind(process);
  process.send = (message, done) => send({ ...message, usage: process.resourceUsage() }, done);`;

export function startEngine(home) {
  const child = spawn(
    process.execPath,
    [...offlineNodeFlags, '--import', REPORT_USAGE, join(root, 'electron/engine/service/main.ts')],
    {
      env: offlineEnvironment({ ...process.env, CHARTMARK_HOME: home }),
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    },
  );
  const caller = new Caller((request) => child.send(request));
  let [used, megabytes] = [0, 0];
  child.on('message', ({ usage, ...message }) => {
    [used, megabytes] = [(usage.userCPUTime + usage.systemCPUTime) / 1000, usage.maxRSS / 1024];
    if (!('event' in message)) caller.receive(message);
  });
  child.on('exit', () => caller.failAll({ code: 'engine-stopped', message: 'The engine stopped.' }));
  return {
    call: async (name, input) => unwrap(await caller.call(name, input)),
    /** In milliseconds. The processor time is the engine's. */
    async timed(work) {
      const [started, before] = [performance.now(), used];
      const result = await work();
      return { result, wall: performance.now() - started, processor: used - before };
    },
    peakMegabytes: () => megabytes,
    async [Symbol.asyncDispose]() {
      child.disconnect();
      await once(child, 'exit');
    },
  };
}
