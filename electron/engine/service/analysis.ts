import { unwrap, type Outcome } from '../../contract/channel.ts';
import type { Compute } from '../../contract/jobs.ts';
import { ChildProcess } from '../common/processes.ts';
import type { WorkspaceAccess } from '../store/workspace.ts';
import type { Handlers } from './serve.ts';

const ANALYSIS_CALLS = [
  'authorities.list',
  'authorities.set',
  'comparison.errors',
  'comparison.get',
  'comparison.outdated',
  'comparison.overlaps',
  'comparison.spans',
  'doctor',
  'embeddings.coverage',
  'embeddings.estimate',
  'embeddings.neighbours',
  'embeddings.show',
  'experiments.forecast',
  'experiments.get',
  'experiments.readPlan',
  'experiments.template',
  'experiments.writePlan',
  'exports.size',
  'imports.patients',
  'imports.preview',
  'rules.read',
  'rules.score',
  'rules.try',
  'rules.write',
  'teaching.suggest',
] as const;
export type AnalysisCall = (typeof ANALYSIS_CALLS)[number];

/** The process keeps those of its first call. */
interface Settings {
  access: WorkspaceAccess | null;
  compute: Compute;
}
export type AnalysisRequest = Settings & { name: AnalysisCall; input: unknown };

const IDLE_MS = 2 * 60_000;

/** Answers the calls that compute for seconds in a process of its own, so that the engine stays free. */
export class AnalysisProcess {
  #child: ChildProcess | undefined;
  #unanswered = 0;
  #idle: NodeJS.Timeout | undefined;

  handlers(settings: () => Settings): Handlers<AnalysisCall> {
    const forwarding = ANALYSIS_CALLS.map((name) => [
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

  async #call(request: AnalysisRequest): Promise<unknown> {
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
