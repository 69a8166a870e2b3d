// The command line, run in the test's own process: a new one would take half a second to start. Tests of what only a
// process shows, such as its permissions, its environment or its signals, use `chartmark` from processes.js.
import { Console } from 'node:console';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { vi } from 'vitest';
import { writeFiles } from './notes.js';

const { loadAgain } = createRequire(import.meta.url)('./load-again.js');
let previous = Promise.resolve();

function capture(stream, chunks) {
  return vi.spyOn(stream, 'write').mockImplementation((chunk, ...rest) => {
    chunks.push(Buffer.from(chunk));
    if (typeof rest.at(-1) === 'function') queueMicrotask(rest.at(-1));
    return true;
  });
}

async function runNow(words, { CHARTMARK_WORKSPACE, CHARTMARK_PASSPHRASE }) {
  const passphrase = CHARTMARK_PASSPHRASE
    ? ['--passphrase-file', join(writeFiles({ passphrase: CHARTMARK_PASSPHRASE }), 'passphrase')]
    : [];
  const stdout = [];
  const stderr = [];
  const { argv } = process;
  const listeners = process.stdout.listeners('error');
  const captures = [capture(process.stdout, stdout), capture(process.stderr, stderr)];
  vi.stubEnv('CHARTMARK_WORKSPACE', CHARTMARK_WORKSPACE);
  vi.stubGlobal('console', new Console(process.stdout, process.stderr));
  process.argv = [process.execPath, 'chartmark', ...passphrase, ...words];
  try {
    await loadAgain(new URL('../../electron/cli/main.ts', import.meta.url));
    const status = process.exitCode ?? 0;
    return { status, stdout: Buffer.concat(stdout).toString(), stderr: Buffer.concat(stderr).toString() };
  } finally {
    process.argv = argv;
    process.exitCode = undefined;
    for (const listener of process.stdout.listeners('error'))
      if (!listeners.includes(listener)) process.stdout.off('error', listener);
    for (const spy of captures) spy.mockRestore();
    vi.unstubAllEnvs();
    vi.unstubAllGlobals();
  }
}

/** Commands share the process's output, so they take turns. */
export function runCommand(words, variables = {}) {
  const result = previous.then(() => runNow(words, variables));
  previous = result.catch(() => {});
  return result;
}
