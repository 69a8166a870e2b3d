import { fork } from 'node:child_process';
import { once } from 'node:events';
import { unwrap, type Outcome } from '../../contract/channel.ts';
import { failureOf } from './failures.ts';

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Has a process of its own do one piece of work that would block this one. The signal ends it at once. */
export async function runErrand<Result>(script: URL, order: object, signal: AbortSignal): Promise<Result> {
  const child = fork(script, {
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    signal,
    killSignal: 'SIGKILL',
  });
  let outcome: Outcome = {
    ok: false,
    error: { code: 'engine-stopped', message: 'A part of the work stopped unexpectedly. Try again.' },
  };
  child.on('message', (message: Outcome) => (outcome = message));
  child.on('error', (error) => (outcome = { ok: false, error: failureOf(error) }));
  child.send(order, () => {});
  await new Promise((resolve) => child.on('close', resolve));
  return unwrap(outcome as Outcome<Result>);
}

/** The whole of a script that `runErrand` starts. */
export async function serveErrand<Order>(work: (order: Order) => unknown): Promise<void> {
  process.on('disconnect', () => process.exit());
  const [order] = await once(process, 'message');
  const outcome: Outcome = await Promise.try(work, order).then(
    (value) => ({ ok: true, value }),
    (error) => ({ ok: false, error: failureOf(error) }),
  );
  process.send?.(outcome, () => process.exit());
}
