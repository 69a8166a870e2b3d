import { spawn } from 'node:child_process';

/**
 * Runs a program in this one's place: it gets the terminal and the signals, and its exit status becomes ours.
 * @param {string} program
 * @param {string[]} programArguments
 * @param {import('node:child_process').SpawnOptions} [options]
 */
export function handOver(program, programArguments, options = {}) {
  const child = spawn(program, programArguments, { stdio: 'inherit', ...options });
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
    process.on(signal, () => child.kill(signal));
  }
  child.on('exit', (status) => process.exit(status ?? 1));
}
