import { fork, type ChildProcess } from 'node:child_process';
import type { CallOutput } from '../../contract/calls.ts';
import { Caller, unwrap, type Reply, type Request } from '../../contract/channel.ts';
import type { Compute } from '../../contract/jobs.ts';
import type { WorkspaceAccess } from '../store/workspace.ts';
import type { AnalysisCall } from './handlers/analysis.ts';

export type InspectorCall =
  | AnalysisCall
  | 'doctor'
  | 'teaching.suggest'
  | `embeddings.${'estimate' | 'neighbours' | 'coverage' | 'show'}`;

/** The first message that the inspector's process is sent. */
export interface InspectorSetting {
  access: WorkspaceAccess | null;
  compute: Compute;
}

const IDLE_MS = 2 * 60_000;

/** Answers the calls that compute for seconds in a process of its own, so that the engine stays free. */
export class Inspector {
  #link: { child: ChildProcess; caller: Caller } | undefined;
  #open = 0;
  #idle: NodeJS.Timeout | undefined;

  async call<Name extends InspectorCall>(
    name: Name,
    input: unknown,
    setting: InspectorSetting,
  ): Promise<CallOutput<Name>> {
    clearTimeout(this.#idle);
    this.#open++;
    const outcome = await (this.#link ??= this.#start(setting)).caller.call(name, input);
    // It may hold gigabytes of vectors.
    if (--this.#open === 0) this.#idle = setTimeout(() => this.stop(), IDLE_MS).unref();
    return unwrap(outcome) as CallOutput<Name>;
  }

  /** The next call starts it afresh, with the setting of that moment. */
  stop(): void {
    this.#link?.child.kill('SIGKILL');
    this.#link = undefined;
  }

  #start(setting: InspectorSetting): { child: ChildProcess; caller: Caller } {
    const child = fork(new URL('./inspector-process.ts', import.meta.url), {
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    const caller = new Caller((request: Request) => child.send(request));
    const ended = (): void => {
      if (this.#link?.child === child) this.#link = undefined;
      caller.failAll({
        code: 'engine-stopped',
        message: 'The check stopped before it had an answer. Try again.',
      });
    };
    child.on('message', (reply: Reply) => caller.receive(reply));
    child.on('close', ended).on('error', ended);
    child.send(setting);
    return { child, caller };
  }
}
