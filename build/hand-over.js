import { spawn } from 'node:child_process';

/**
 * Runs a program in this one's place: it gets the terminal and the signals, and its exit status becomes ours.
 * @param {string} program
 * @param {string[]} programArguments
 * @param {import('node:child_process').SpawnOptions} [options]
 */
export function handOver(program, programArguments, options = {}) {
  // Where the system can replace this process, even a kill -9 reaches the program. Node 20 and Windows cannot.
  if (process.execve && process.platform !== 'win32') {
    if (options.cwd) process.chdir(String(options.cwd));
    const variables = Object.entries(options.env ?? process.env).filter(([, value]) => value !== undefined);
    process.execve(program, [program, ...programArguments], Object.fromEntries(variables));
  }
  const child = spawn(program, programArguments, { stdio: 'inherit', ...options });
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
    process.on(signal, () => child.kill(signal));
  }
  child.on('exit', (status) => process.exit(status ?? 1));
}
