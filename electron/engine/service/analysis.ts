import { calls } from '../../contract/calls.ts';
import { unwrap, type Outcome } from '../../contract/channel.ts';
import { ChildProcess } from '../common/processes.ts';
import type { AnalysisCall, AnalysisSettings } from './analysis-process.ts';
import type { Handlers } from './serve.ts';

const IDLE_MS = 2 * 60_000;

/** Answers the calls that compute for seconds in a process of its own, so that the engine stays free. */
export class AnalysisProcess {
  #child: ChildProcess | undefined;
  #unanswered = 0;
  #idle: NodeJS.Timeout | undefined;

  /** It forwards any call, so the engine's own handlers must come after these. */
  handlers(settings: () => AnalysisSettings): Handlers<AnalysisCall> {
    const forwarding = Object.keys(calls).map((name) => [
      name,
      (input: unknown) => this.#call({ ...settings(), name, input }),
    ]);
    return Object.fromEntries(forwarding);
  }

  /** The next call starts it afresh, with the settings of that moment. */
  stop(): void {
    void this.#child?.kill();
    this.#child = undefined;
  }

  async #call(request: object): Promise<unknown> {
    clearTimeout(this.#idle);
    this.#unanswered++;
    try {
      const answer = unwrap(await (this.#child ??= this.#start()).call<Outcome>(request));
      return unwrap(answer);
    } finally {
      // It may hold gigabytes of vectors.
      if (--this.#unanswered === 0) this.#idle = setTimeout(() => this.stop(), IDLE_MS).unref();
    }
  }

  #start(): ChildProcess {
    const child = new ChildProcess(new URL('./analysis-process.ts', import.meta.url), {
      crashMessage: 'The check stopped before it had an answer. Try again.',
    });
    void child.exited.then(() => this.#child === child && this.stop());
    return child;
  }
}
