import { spawn, type ChildProcess } from 'node:child_process';
import { join } from 'node:path';
import type { HostEvent } from '../contract/bridge.ts';
import type { EngineEvent } from '../contract/calls.ts';
import { Caller, type Outcome, type Reply } from '../contract/channel.ts';
import { offlineEnvironment, offlineNodeFlags } from '../contract/offline-node.ts';

/** Supervises the engine. A call starts one if none runs, so one that cannot start is not retried in a loop. */
export class EngineProcess {
  readonly #installFolder: string;
  readonly #announce: (event: HostEvent) => void;
  readonly #caller = new Caller((request) => (this.#child ??= this.#start()).send(request));
  #child: ChildProcess | null = null;

  constructor(installFolder: string, announce: (event: HostEvent) => void) {
    this.#installFolder = installFolder;
    this.#announce = announce;
  }

  call(name: string, input: unknown): Promise<Outcome> {
    return this.#caller.call(name, input);
  }

  /** Resolves once the engine has closed its workspace and gone. */
  async stop(): Promise<void> {
    const child = this.#child;
    this.#child = null;
    if (!child?.connected) return;
    await new Promise((resolve) => child.once('exit', resolve).disconnect());
  }

  #start(): ChildProcess {
    const node = process.platform === 'win32' ? 'node.exe' : 'node';
    const child = spawn(
      join(this.#installFolder, 'node_modules/node/bin', node),
      [...offlineNodeFlags, join(this.#installFolder, 'electron/engine/service/main.ts')],
      {
        stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
        env: offlineEnvironment(process.env),
        windowsHide: true,
      },
    );
    child.on('message', (message: Reply | EngineEvent) => {
      if ('event' in message) this.#announce(message);
      else this.#caller.receive(message);
    });
    child.on('error', () => this.#lose(child));
    child.on('exit', () => this.#lose(child));
    return child;
  }

  #lose(child: ChildProcess): void {
    if (child !== this.#child) return;
    this.#child = null;
    this.#caller.failAll({ code: 'engine-stopped', message: 'Chartmark’s engine stopped unexpectedly.' });
    this.#announce({ event: 'engine-stopped' });
  }
}
