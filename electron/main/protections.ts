// What Settings shows of the lockdown. Each item is asked of the running program, and none sends anything.
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { app, type Session, type WebContents } from 'electron';
import { readFile } from 'node:fs/promises';
import type { Protection } from '../contract/bridge.ts';
import { isRemotelyDebugged, NO_HOST_NAMES, WINDOW_ORIGIN } from './lockdown.ts';

interface Probe {
  name: string;
  holds(contents: WebContents): boolean | Promise<boolean>;
  on: string;
  off: string;
}

const [FUSE_OFF, FUSE_ON] = ['0', '1'].map((digit) => digit.charCodeAt(0));
const wantedFuses = [
  [FuseV1Options.RunAsNode, FUSE_OFF],
  [FuseV1Options.EnableNodeOptionsEnvironmentVariable, FUSE_OFF],
  [FuseV1Options.EnableNodeCliInspectArguments, FUSE_OFF],
  [FuseV1Options.EnableEmbeddedAsarIntegrityValidation, FUSE_ON],
  [FuseV1Options.OnlyLoadAppFromAsar, FUSE_ON],
  [FuseV1Options.GrantFileProtocolExtraPrivileges, FUSE_OFF],
] as const;

async function hasItsFuses(): Promise<boolean> {
  const wire = await getCurrentFuseWire(process.execPath);
  // An older Electron lacks the newest.
  return wantedFuses.every(([fuse, state]) => !(fuse in wire) || wire[fuse] === state);
}

async function isSandboxed(contents: WebContents): Promise<boolean> {
  const pid = contents.getOSProcessId();
  if (process.platform !== 'linux')
    return app.getAppMetrics().some((each) => each.pid === pid && each.sandboxed);
  // Linux says so itself: the page has a filter on its system calls, and process ids of its own.
  const [page, own] = await Promise.all([pid, 'self'].map((id) => readFile(`/proc/${id}/status`, 'utf8')));
  const namespaces = (status: string): number => status.match(/^NSpid:.*/m)?.[0].split('\t').length ?? 0;
  return /^Seccomp:\s2$/m.test(page) && namespaces(page) > namespaces(own);
}

/** No host has this name and Chromium refuses port 1, so even without the filter it would go nowhere. */
const NOWHERE = 'http://chartmark.invalid:1/';

/* eslint-disable no-restricted-properties -- Used only for addresses that cannot leave the program. */
const request = (session: Session, url: string): Promise<Response> => session.fetch(url);
const lookUpLocalhost = (session: Session): Promise<unknown> => session.resolveHost('localhost');
/* eslint-enable no-restricted-properties */

const failsWith = (code: string, attempt: Promise<unknown>): Promise<boolean> =>
  attempt.then(
    () => false,
    (error: Error) => error.message.includes(code),
  );

const probes: Probe[] = [
  {
    name: 'Request filter',
    holds: ({ session }) => failsWith('ERR_BLOCKED_BY_CLIENT', request(session, NOWHERE)),
    on: 'The window refused a trial request for something other than its own files.',
    off: 'The window let a trial request through.',
  },
  {
    name: 'Content policy',
    async holds({ session }) {
      const { headers } = await request(session, `${WINDOW_ORIGIN}/index.html`);
      return /default-src 'none'.*connect-src 'none'/.test(headers.get('Content-Security-Policy') ?? '');
    },
    on: 'The page may run only its own scripts, and may open no connection.',
    off: 'The page is served without its policy.',
  },
  {
    name: 'No name look-ups',
    holds: ({ session }) =>
      app.commandLine.getSwitchValue('host-resolver-rules') === NO_HOST_NAMES &&
      failsWith('ERR_NAME_NOT_RESOLVED', lookUpLocalhost(session)),
    on: 'No host name is looked up (DNS), not even this computer’s.',
    off: 'Host names can be looked up (DNS).',
  },
  {
    name: 'No proxy',
    // Without the switch, asking could itself start a search for a proxy.
    holds: async ({ session }) =>
      app.commandLine.hasSwitch('no-proxy-server') &&
      (await session.resolveProxy('https://chartmark.invalid/')) === 'DIRECT',
    on: 'None is used or searched for.',
    off: 'The system’s proxy settings apply.',
  },
  {
    name: 'No spelling dictionaries',
    holds: ({ session }) =>
      !session.isSpellCheckerEnabled() &&
      // macOS reports the languages of its own checker, which downloads nothing.
      (process.platform === 'darwin' || session.getSpellCheckerLanguages().length === 0),
    on: 'Spell checking is off, so none is downloaded.',
    off: 'Spell checking is on, and may download one.',
  },
  {
    name: 'Nothing cached',
    holds: ({ session }) => !session.isPersistent(),
    on: 'What the window shows is kept in memory only.',
    off: 'The window may keep what it shows on the disk.',
  },
  {
    name: 'Sandbox',
    holds: isSandboxed,
    on: 'The system confines the process that shows notes.',
    off: 'The process that shows notes is not confined, as when started with --no-sandbox.',
  },
  {
    name: 'No remote debugging',
    holds: () => !isRemotelyDebugged(),
    on: 'No other program can drive the window.',
    off: 'Another program can read and drive the window.',
  },
  {
    name: 'Fuses',
    holds: hasItsFuses,
    on: 'The program cannot be started as plain Node, with a debugger, or on other code.',
    off: 'They are set only in an installed package.',
  },
];

export function checkProtections(contents: WebContents): Promise<Protection[]> {
  return Promise.all(
    probes.map(async ({ name, holds, on, off }): Promise<Protection> => {
      try {
        return (await holds(contents))
          ? { name, state: 'on', detail: on }
          : { name, state: 'off', detail: off };
      } catch (error) {
        return { name, state: 'unchecked', detail: `The check failed: ${(error as Error).message}` };
      }
    }),
  );
}
