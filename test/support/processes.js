import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { Caller, unwrap } from '../../electron/contract/channel.ts';
import { offlineEnvironment, offlineNodeFlags } from '../../electron/contract/offline-node.ts';
import { projectRoot, scratchFolder } from './shared.js';

const rememberKeys = `--import=${new URL('./remembered-keys.js', import.meta.url)}`;

/** Node's arguments for one of the program's scripts. */
export const offline = (script) => [...offlineNodeFlags, rememberKeys, join(projectRoot, script)];

const environment = (extra) =>
  offlineEnvironment({
    ...process.env,
    CHARTMARK_WORKSPACE: undefined,
    CHARTMARK_PASSPHRASE: undefined,
    ...extra,
  });

/** Runs the command line as it is installed. */
export function chartmark(words, variables = {}) {
  return new Promise((resolve) => {
    execFile(
      process.execPath,
      [...offline('electron/cli/main.ts'), ...words],
      { env: environment(variables) },
      (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}

/** Starts the engine as the window does, or through a program that then becomes it. */
export function startEngine(variables = {}, through = []) {
  const env = environment({ CHARTMARK_HOME: scratchFolder(), ...variables });
  const [program, ...words] = [...through, process.execPath, ...offline('electron/engine/service/main.ts')];
  const child = spawn(program, words, {
    env,
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  const caller = new Caller((request) => child.send(request));
  child.on('message', (message) => 'event' in message || caller.receive(message));
  return {
    call: async (name, input) => unwrap(await caller.call(name, input)),
    async [Symbol.asyncDispose]() {
      child.disconnect();
      await once(child, 'exit');
    },
  };
}
