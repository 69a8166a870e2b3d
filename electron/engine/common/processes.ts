// The engine's only way to start a process. Requests and replies travel by a private pipe, never as arguments or files.
import { fork, type ChildProcess as NodeProcess } from 'node:child_process';
import { on } from 'node:events';
import { flushCompileCache } from 'node:module';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { unwrap, type Outcome } from '../../contract/channel.ts';
import { offlineEnvironment, offlineNodeFlags } from '../../contract/offline-node.ts';
import { failureOf } from './failures.ts';

const POLL_MS = 200;

interface ChildOptions {
  /** What the user is told if the process ends before it has replied. */
  crashMessage?: string;
  /** `advanced` carries typed arrays and maps. */
  serialization?: 'json' | 'advanced';
  /** Keeps the process's standard error in `errorOutput`, and off the terminal. */
  capturesErrors?: boolean;
  /** Kills the process. */
  signal?: AbortSignal;
}

/** A process whose script calls `serveParent`. It has no network, and exits when this one does. */
export class ChildProcess implements AsyncDisposable {
  readonly exited: Promise<unknown>;
  readonly errorOutput: Promise<string> | null;
  readonly #process: NodeProcess;
  readonly #messages: AsyncIterator<(Outcome | { event: unknown })[]>;
  readonly #crashMessage: string;

  constructor(script: URL, { crashMessage, serialization, capturesErrors, signal }: ChildOptions = {}) {
    const child = fork(script, {
      // An offline process passes on its own flags, which a benchmark may have added to.
      execArgv: process.permission?.has('net') === false ? process.execArgv : [...offlineNodeFlags],
      env: offlineEnvironment(process.env),
      stdio: ['ignore', 'ignore', capturesErrors ? 'pipe' : 'inherit', 'ipc'],
      serialization,
      signal,
      killSignal: 'SIGKILL',
    });
    this.#process = child;
    this.#messages = on(child, 'message', { close: ['exit'] });
    this.#crashMessage = crashMessage ?? 'A part of the work stopped unexpectedly. Try again.';
    this.errorOutput = child.stderr && text(child.stderr);
    // A process that could not be started has no id, and gives an error in place of an exit.
    this.exited = new Promise((resolve) => child.on(child.pid ? 'exit' : 'error', resolve));
  }

  get pid(): number | undefined {
    return this.#process.pid;
  }

  /** A crash is a failed outcome. Calls are answered in order, and may overlap only if they report no events. */
  async call<Result, Event = never>(
    request: object,
    onEvent?: (event: Event) => unknown,
  ): Promise<Outcome<Result>> {
    if (this.#process.connected) this.#process.send(request, () => {});
    for (;;) {
      const { value, done } = await this.#messages.next();
      if (done) return { ok: false, error: { code: 'engine-stopped', message: this.#crashMessage } };
      const [message] = value;
      if (!('event' in message)) return message as Outcome<Result>;
      await onEvent?.(message.event as Event);
    }
  }

  /** Lets the process run its exit handlers, which `kill` does not. */
  async close(): Promise<void> {
    if (this.#process.connected) this.#process.disconnect();
    await this.exited;
  }

  async kill(): Promise<void> {
    if (this.pid) this.#process.kill('SIGKILL');
    await this.exited;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.kill();
  }
}

/** For work that would block this process. If `poll` throws, the child is killed, and has gone before this rejects. */
export async function runInChildProcess<Result>(
  script: URL,
  request: object,
  { poll, signal }: { poll?(): Promise<void>; signal?: AbortSignal },
): Promise<Result> {
  await using child = new ChildProcess(script, { signal });
  const outcome = child.call<Result>(request);
  const settled = Promise.allSettled([outcome]);
  do await poll?.();
  while (!(await Promise.race([settled, setTimeout(POLL_MS, false)])));
  return unwrap(await outcome);
}

/** Does nothing if the parent has gone. */
export function sendToParent(message: object): void {
  if (process.connected) process.send?.(message, () => {});
}

export function outcomeOf(work: () => unknown): Promise<Outcome> {
  return Promise.try(work).then(
    (value) => ({ ok: true, value }),
    (error) => ({ ok: false, error: failureOf(error) }),
  );
}

/** Answers the calls of a `ChildProcess`, one at a time, because tensor scopes must not overlap. */
export function serveParent<Request, Event = never>(
  handle: (request: Request, report: (event: Event) => void) => unknown,
): void {
  const report = (event: Event): void => sendToParent({ event });
  let previous = Promise.resolve();
  process.on('message', (request: Request) => {
    previous = previous.then(async () => {
      const outcome = await outcomeOf(() => handle(request, report));
      // Node saves compiled code only on exit, and the parent may kill this process once it has replied.
      flushCompileCache();
      sendToParent(outcome);
    });
  });
  process.on('disconnect', () => process.exit());
  // The parent may have gone while this script was loading.
  if (!process.connected) process.exit();
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
