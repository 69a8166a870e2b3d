// The command line under conditions that a test cannot make in its own process.
import { execFile, spawnSync } from 'node:child_process';
import { test } from 'vitest';
import { offlineEnvironment } from '../../electron/contract/offline-node.ts';
import { offline } from './processes.js';

const hasNamespaces = spawnSync('unshare', ['--map-root-user', '--mount', 'true']).status === 0;
if (!hasNamespaces) console.warn('Skipped the tests of full and read-only disks: they need user namespaces.');
export const testWithOwnDisk = test.runIf(hasNamespaces);

/**
 * Runs a shell script with mounts of its own, which end with it. `chartmark` in it prints one line of JSON, and
 * those lines are returned. `unprivileged` before it makes file modes count, as they do not for root.
 */
export function runWithOwnMounts(script, variables) {
  const words = [process.execPath, ...offline('electron/cli/main.ts')];
  const functions = `
    chartmark() { $AS ${words.map((word) => `'${word}'`).join(' ')} --json "$@"; }
    unprivileged() { AS='unshare --user' "$@"; }`;
  return new Promise((resolve) => {
    execFile(
      'unshare',
      ['--map-root-user', '--mount', 'bash', '-c', `${functions}\n${script}`],
      { env: offlineEnvironment({ ...process.env, ...variables }) },
      (_, stdout, stderr) =>
        resolve({
          results: stdout
            .split('\n')
            .filter(Boolean)
            .map((line) => JSON.parse(line)),
          stderr,
        }),
    );
  });
}
