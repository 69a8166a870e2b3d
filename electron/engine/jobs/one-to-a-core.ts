// Independent runs, each in a process with one thread. That is faster than giving each run every core in turn.
import { fork } from 'node:child_process';
import { on } from 'node:events';
import { UserError, type Failure } from '../../contract/errors.ts';
import { failureOf } from '../common/failures.ts';

type Message<Result> =
  { shareDone: number } | { warning: string } | { result: Result } | { failure: Failure };

export type Runner<Shared, Run, Result> = (
  shared: Shared,
  run: Run,
  report: (shareDone: number) => void,
  warn: (warning: string) => void,
) => Promise<Result>;

export interface Runs<Shared, Run> {
  /** A module that calls `serveRuns`. */
  script: URL;
  /** Sent to each process once. */
  shared: Shared;
  runs: Run[];
  processes: number;
  /** Hears how far each run is. It may reject, which stops them all. */
  report(sharesDone: number[]): Promise<void>;
  warn(warning: string): void;
}

/** The results, in the order of the runs. Notes travel by pipe, and never through a file. */
export async function runEach<Shared, Run, Result>({
  script,
  shared,
  runs,
  processes,
  report,
  warn,
}: Runs<Shared, Run>): Promise<Result[]> {
  const results: Result[] = [];
  const sharesDone = runs.map(() => 0);
  const waiting = runs.entries();
  using cleanUp = new DisposableStack();

  async function work(): Promise<void> {
    const child = fork(script, { serialization: 'advanced', stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
    cleanUp.defer(() => child.kill('SIGKILL'));
    const messages = on(child, 'message', { close: ['exit'] });
    child.send({ shared });
    for (const [index, run] of waiting) {
      child.send({ run });
      while (!(index in results)) {
        const { value, done } = await messages.next();
        if (done)
          throw new UserError(
            'engine-stopped',
            'A training process stopped. The computer may have run out of memory: try fewer threads.',
          );
        const message: Message<Result> = value[0];
        if ('failure' in message) throw new UserError(message.failure.code, message.failure.message);
        if ('warning' in message) {
          warn(message.warning);
          continue;
        }
        if ('result' in message) results[index] = message.result;
        sharesDone[index] = 'result' in message ? 1 : message.shareDone;
        await report(sharesDone);
      }
    }
  }

  await Promise.all(Array.from({ length: Math.min(processes, runs.length) }, work));
  return results;
}

/** The other end of `runEach`. */
export async function serveRuns<Shared, Run, Result>(runner: Runner<Shared, Run, Result>): Promise<void> {
  const send = (message: Message<Result>): void => void process.send!(message);
  process.on('disconnect', () => process.exit());
  // Ctrl+C reaches the whole group, and it is for the parent to act on.
  process.on('SIGINT', () => {});
  let shared!: Shared;
  for await (const [order] of on(process, 'message')) {
    if ('shared' in order) shared = order.shared;
    else
      await runner(
        shared,
        order.run,
        (shareDone) => send({ shareDone }),
        (warning) => send({ warning }),
      ).then(
        (result) => send({ result }),
        (error) => send({ failure: failureOf(error) }),
      );
  }
}
