import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { unwrap, type Outcome } from '../../contract/channel.ts';
import { failureOf } from './failures.ts';

const LOOK_EVERY_MS = 200;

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

/** `look` is called as the errand runs. If it throws, the errand is ended, and has gone before this rejects. */
export async function watchErrand<Result>(
  script: URL,
  order: object,
  look: () => Promise<void>,
): Promise<Result> {
  const stop = new AbortController();
  const running = runErrand<Result>(script, order, stop.signal);
  const ended = running.then(
    () => true,
    () => true,
  );
  try {
    do await look();
    while (!(await Promise.race([ended, setTimeout(LOOK_EVERY_MS, false)])));
  } finally {
    stop.abort();
    await ended;
  }
  return running;
}

export function outcomeOf(work: () => unknown): Promise<Outcome> {
  return Promise.try(work).then(
    (value) => ({ ok: true, value }),
    (error) => ({ ok: false, error: failureOf(error) }),
  );
}

/** The whole of a script that `runErrand` starts. */
export async function serveErrand<Order>(work: (order: Order) => unknown): Promise<void> {
  process.on('disconnect', () => process.exit());
  const [order] = await once(process, 'message');
  const outcome = await outcomeOf(() => work(order));
  process.send?.(outcome, () => process.exit());
}
