// `--self-test`. A release has no debugging port to be driven through, so it drives its own page.
import type { BrowserWindow } from 'electron';
import { setTimeout as pause } from 'node:timers/promises';
import type { Protection } from '../contract/bridge.ts';
import type { CallInput, CallName, CallOutput } from '../contract/calls.ts';
import { unwrap } from '../contract/channel.ts';
import { mainJobChecks, type Driver } from '../self-test/main-job.ts';
import { MARKER } from '../self-test/notes.ts';
import { demand, runChecks, type Check } from '../self-test/report.ts';

const POLL_MS = 200;
const PATIENCE_MS = 5 * 60_000;

async function eventually<Value>(look: () => Promise<Value | undefined | false>): Promise<Value> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await pause(POLL_MS)) {
    const value = await look();
    if (value) return value;
  }
  throw new Error('It did not happen within five minutes.');
}

export async function selfTest({ webContents }: BrowserWindow, folder: string): Promise<boolean> {
  async function call<Name extends CallName>(name: Name, input: CallInput<Name>): Promise<CallOutput<Name>> {
    return unwrap(await webContents.executeJavaScript(`chartmark.call(...${JSON.stringify([name, input])})`));
  }

  const driver: Driver = {
    async createWorkspace(path, passphrase) {
      await call('workspace.create', { path, passphrase });
    },
    async run(kind, fields) {
      const { id } = await call('jobs.start', { request: { kind, ...fields } as never });
      const { result, error, status } = await eventually(async () =>
        (await call('jobs.list', {})).find(
          (job) => job.id === id && job.status !== 'queued' && job.status !== 'running',
        ),
      );
      if (!result) throw new Error(error?.message ?? `The job was ${status}.`);
      return result as never;
    },
  };

  const protections: Check = {
    name: 'Protections',
    async run() {
      const found: Protection[] = await webContents.executeJavaScript('chartmark.protections()');
      const off = found.filter(({ state }) => state !== 'on').map(({ name, detail }) => `${name}. ${detail}`);
      return demand(off.length === 0, off.join(' ') || `all ${found.length} of the window's are on`);
    },
  };
  const network: Check = {
    name: 'Network',
    async run() {
      const { networkBlocked } = await call('doctor', {});
      return demand(networkBlocked, `Node ${networkBlocked ? 'refuses' : 'allows'} the engine's sockets`);
    },
  };
  const display: Check = {
    name: 'Window',
    async run() {
      // A new page finds the workspace open, and shows its first note.
      await webContents.loadURL(webContents.getURL());
      await eventually(() => webContents.executeJavaScript(`document.body.innerText.includes('${MARKER}')`));
      return 'shows a note';
    },
  };

  const checks = [...mainJobChecks(driver, folder), display, network, protections];
  return (await runChecks(checks, console.log)).passed;
}
