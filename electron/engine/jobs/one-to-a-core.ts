// Independent runs, each in a process with one thread. That is faster than giving each run every core in turn.
import { fork, type ChildProcess } from 'node:child_process';
import { on } from 'node:events';
import { UserError, type Failure } from '../../contract/errors.ts';
import { failureOf } from '../common/failures.ts';

type Message<Result> = { shareDone: number } | { warning: string } | Ending<Result>;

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

export type Ending<Result> = { result: Result } | { failure: Failure };

const STOPPED: Failure = {
  code: 'engine-stopped',
  message: 'A training process stopped. The computer may have run out of memory: try fewer threads.',
};

/** A process that takes one run after another. Notes travel by pipe, and never through a file. */
class Hand<Run, Result> {
  readonly #child: ChildProcess;
  readonly #messages: AsyncIterator<Message<Result>[]>;

  constructor(script: URL, shared: unknown) {
    this.#child = fork(script, { serialization: 'advanced', stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
    this.#messages = on(this.#child, 'message', { close: ['exit'] });
    this.#send({ shared });
  }

  async run(
    run: Run,
    report: (shareDone: number) => Promise<void>,
    warn: (warning: string) => void,
  ): Promise<Ending<Result>> {
    this.#send({ run });
    for (;;) {
      const { value, done } = await this.#messages.next();
      if (done) return { failure: STOPPED };
      const [message] = value;
      if ('warning' in message) warn(message.warning);
      else if ('shareDone' in message) await report(message.shareDone);
      else return message;
    }
  }

  stop(): void {
    this.#child.kill('SIGKILL');
  }

  /** If the process has gone, it is its exit that tells. */
  #send(order: object): void {
    this.#child.send(order, () => {});
  }
}

/** `onEnding` hears of each run as it ends. Unless it throws, the others go on after one has failed or crashed. */
export async function settleEach<Shared, Run, Result>(
  { script, shared, runs, processes, report, warn }: Runs<Shared, Run>,
  onEnding: (ending: Ending<Result>, index: number) => void,
): Promise<void> {
  const sharesDone = runs.map(() => 0);
  const waiting = runs.entries();
  using cleanUp = new DisposableStack();

  async function work(): Promise<void> {
    let hand: Hand<Run, Result> | undefined;
    cleanUp.defer(() => hand?.stop());
    for (const [index, run] of waiting) {
      const advance = (shareDone: number): Promise<void> => {
        sharesDone[index] = Math.max(sharesDone[index], shareDone);
        return report(sharesDone);
      };
      const ending = await (hand ??= new Hand(script, shared)).run(run, advance, warn);
      if (cleanUp.disposed) return;
      onEnding(ending, index);
      if ('failure' in ending) {
        // Whatever the failure left behind must not reach the next run.
        hand.stop();
        hand = undefined;
      }
      await advance(1);
      if (cleanUp.disposed) return;
    }
  }

  await Promise.all(Array.from({ length: Math.min(processes, runs.length) }, work));
}

/** The results, in the order of the runs. The first failure stops them all. */
export async function runEach<Shared, Run, Result>(work: Runs<Shared, Run>): Promise<Result[]> {
  const results: Result[] = [];
  await settleEach<Shared, Run, Result>(work, (ending, index) => {
    if ('failure' in ending) throw new UserError(ending.failure.code, ending.failure.message);
    results[index] = ending.result;
  });
  return results;
}

/** The other end of `runEach` and `settleEach`. */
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
