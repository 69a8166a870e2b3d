// Independent runs, each in a process with one thread. That is faster than giving each run every core in turn.
import { unwrap, type Outcome } from '../../contract/channel.ts';
import { ChildProcess, serveParent } from '../common/processes.ts';

type RunEvent = { shareDone: number } | { warning: string };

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
  /** Is told how far each run is. It may reject, which stops them all. */
  report(sharesDone: number[]): Promise<void>;
  warn(warning: string): void;
}

const crashMessage =
  'A training process stopped. The computer may have run out of memory: try fewer threads.';

/** `onOutcome` is called as each run ends. Unless it throws, the others go on after one has failed or crashed. */
export async function settleEach<Shared, Run, Result>(
  { script, shared, runs, processes, report, warn }: Runs<Shared, Run>,
  onOutcome: (outcome: Outcome<Result>, index: number) => void,
): Promise<void> {
  const sharesDone = runs.map(() => 0);
  const waiting = runs.entries();
  using cleanUp = new DisposableStack();

  async function work(): Promise<void> {
    let worker: ChildProcess | undefined;
    cleanUp.defer(() => void worker?.kill());
    for (const [index, run] of waiting) {
      const advance = (shareDone: number): Promise<void> => {
        sharesDone[index] = Math.max(sharesDone[index], shareDone);
        return report(sharesDone);
      };
      const request = worker ? { run } : { run, shared };
      worker ??= new ChildProcess(script, { crashMessage, serialization: 'advanced' });
      const outcome = await worker.call<Result, RunEvent>(request, (event) =>
        'warning' in event ? warn(event.warning) : advance(event.shareDone),
      );
      if (cleanUp.disposed) return;
      onOutcome(outcome, index);
      if (!outcome.ok) {
        // Whatever the failure left behind must not reach the next run.
        void worker.kill();
        worker = undefined;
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
  await settleEach<Shared, Run, Result>(work, (outcome, index) => (results[index] = unwrap(outcome)));
  return results;
}

/** The other end of `runEach` and `settleEach`. */
export function serveRuns<Shared, Run, Result>(runner: Runner<Shared, Run, Result>): void {
  // Ctrl+C reaches the whole group, and it is for the parent to act on.
  process.on('SIGINT', () => {});
  let shared: Shared | undefined;
  serveParent<{ run: Run; shared: Shared }, RunEvent>((request, report) =>
    runner(
      (shared ??= request.shared),
      request.run,
      (shareDone) => report({ shareDone }),
      (warning) => report({ warning }),
    ),
  );
}
