// Runs a process for the benchmarks, with its time and peak memory.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { offlineEnvironment, offlineNodeFlags } from '../../electron/contract/offline-node.ts';

export const root = join(import.meta.dirname, '../..');

const REPORT_MEMORY = `data:text/javascript,import { writeSync } from 'node:fs'; import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => {
    const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
    writeSync(3, maxRSS + ':' + (userCPUTime + systemCPUTime) + ' ');
  });`;

/** The program writes its peak memory, in kilobytes, to descriptor 3, and after a colon perhaps its processor time, in microseconds. */
export function measure(program, words, options = {}) {
  const started = performance.now();
  const { status, output, error } = spawnSync(program, words, {
    stdio: ['ignore', 'pipe', 'inherit', 'pipe'],
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    ...options,
  });
  if (status !== 0) throw new Error(`Failed: ${[program, ...words].join(' ')}`, { cause: error });
  const reports = output[3]
    .trim()
    .split(' ')
    .map((own) => own.split(':').map(Number));
  return {
    printed: output[1],
    seconds: (performance.now() - started) / 1000,
    processorSeconds: reports.reduce((sum, [, time]) => sum + time / 1e6, 0),
    megabytes: Math.max(...reports.map(([kilobytes]) => kilobytes)) / 1024,
  };
}

/** The command line as it is installed, on the encrypted workspace in `scratch`. */
export function measureCommand(scratch, words) {
  const env = offlineEnvironment({
    ...process.env,
    CHARTMARK_WORKSPACE: join(scratch, 'workspace'),
    CHARTMARK_PASSPHRASE: 'public data only',
  });
  const { printed, ...cost } = measure(
    process.execPath,
    [...offlineNodeFlags, '--import', REPORT_MEMORY, join(root, 'electron/cli/main.ts'), ...words, '--json'],
    { env },
  );
  return { result: JSON.parse(printed), ...cost };
}
