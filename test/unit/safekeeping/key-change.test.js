// A change of the database's key either happens or does not, whatever stops it.
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test, vi } from 'vitest';
import { silentMonitor } from '../../../electron/engine/common/monitor.ts';
import { cancelled } from '../../../electron/engine/jobs/tracker.ts';
import { listAudit } from '../../../electron/engine/store/safekeeping/audit.ts';
import { addJob, claimJob } from '../../../electron/engine/store/jobs.ts';
import { changeKey } from '../../../electron/engine/store/keys/key-change.ts';
import { keyFileText } from '../../../electron/engine/store/keys/key-file.ts';
import { newKey, wrapWithPassphrase } from '../../../electron/engine/store/keys/key-wrapping.ts';
import { unlockWorkspace } from '../../../electron/engine/store/keys/unlock.ts';
import { Workspace } from '../../../electron/engine/store/workspace.ts';
import { checkWorkspace } from '../../../electron/engine/workflows/safekeeping/check.ts';
import { changePassphrase } from '../../../electron/engine/workflows/safekeeping/secrets.ts';
import { runWithOwnMounts, testWithOwnDisk } from '../../support/confined.js';
import { bratFolder, inventedNotes, writeFiles } from '../../support/notes.js';
import { chartmark, startEngine } from '../../support/processes.js';
import { scratchFolder } from '../../support/shared.js';
import { run } from '../../support/workspace.js';

const [OLD, NEW] = ['the first one', 'the second one'];
const newFile = join(writeFiles({ 'new.txt': NEW }), 'new.txt');
const request = { passphrase: OLD, newPassphrase: NEW };
const at = (path, name) => join(path, `workspace.${name}`);

let base, change;
beforeAll(async () => {
  using workspace = Workspace.create(scratchFolder(), OLD);
  await run(workspace, { kind: 'import', corpus: 'c', paths: [bratFolder(inventedNotes(5))] });
  base = workspace.access;
  const key = newKey();
  const keyFile = keyFileText(key, wrapWithPassphrase(NEW, key));
  change = { key, keyFile, backupsKeyFile: keyFile, replaces: readFileSync(at(base.path, 'key'), 'utf8') };
});

function copyOf(folder) {
  const path = scratchFolder();
  cpSync(folder, path, { recursive: true });
  return path;
}
const connectTo = (path) => new Workspace({ ...base, path });

/** Returns the newest entry about the key in the audit log. */
async function expectOpensWith(path, passphrase) {
  using workspace = unlockWorkspace(path, passphrase);
  expect(await checkWorkspace(workspace, silentMonitor)).toMatchObject({ documents: 5, problems: [] });
  expect(existsSync(at(path, 'key.next'))).toBe(false);
  return listAudit(workspace, { search: "database's key", offset: 0, limit: 9 }).rows.map(({ what }) => what);
}

test.each([
  ['half written', () => ''],
  ['written', () => change.keyFile],
])('stopped with the next key file %s, the old passphrase holds', async (_, text) => {
  const path = copyOf(base.path);
  writeFileSync(at(path, 'key.next'), text());
  expect(() => unlockWorkspace(path, NEW)).toThrow(expect.objectContaining({ code: 'wrong-passphrase' }));
  expect(await expectOpensWith(path, OLD)).toEqual(["The database's key: not completed"]);
});

test('stopped once it has committed, the new passphrase holds', async () => {
  using workspace = connectTo(copyOf(base.path));
  changeKey(workspace, change);
  const killed = copyOf(workspace.access.path);
  expect(() => unlockWorkspace(killed, OLD)).toThrow('Use the new passphrase');
  expect(await expectOpensWith(killed, NEW)).toEqual(["The database's key"]);
  expect(readFileSync(at(killed, 'key'), 'utf8')).toBe(change.keyFile);
});

test('a commit that reached the disk but no other process cannot come back once its key is cleared away', async () => {
  const path = copyOf(base.path);
  using other = connectTo(path);
  other.sql('PRAGMA wal_checkpoint(TRUNCATE)').all();
  const index = readFileSync(at(path, 'db-shm'));
  {
    using changer = connectTo(path);
    changeKey(changer, change);
  }
  writeFileSync(at(path, 'db-shm'), index, { flag: 'r+' });
  await expectOpensWith(copyOf(path), NEW);
  unlockWorkspace(path, OLD).close();
  await expectOpensWith(copyOf(path), OLD);
});

test('it is refused while a job runs, and can be cancelled', async () => {
  using workspace = connectTo(copyOf(base.path));
  const out = join(scratchFolder(), 'sheet.txt');
  const monitor = { ...silentMonitor, progress: () => Promise.reject(cancelled()) };
  await expect(changePassphrase(workspace, { ...request, out }, monitor)).rejects.toThrow('Cancelled');
  expect(existsSync(out)).toBe(false);
  claimJob(workspace, addJob(workspace, 'Train m', { kind: 'check' }), process.pid);
  await expect(changePassphrase(workspace, request, silentMonitor)).rejects.toThrow('"Train m" is running');
  await expectOpensWith(workspace.access.path, OLD);
});

test('a window that has the workspace open is locked out by a command, and one that makes the change goes on', async () => {
  const path = copyOf(base.path);
  await using engine = startEngine();
  await engine.call('workspace.open', { path, passphrase: OLD });
  const { status } = await chartmark(['passphrase', '--workspace', path, '--new-passphrase-file', newFile], {
    CHARTMARK_PASSPHRASE: OLD,
  });
  expect(status).toBe(0);
  // Until the engine has noticed, a call that reads the workspace is refused.
  await vi.waitFor(async () => expect((await engine.call('workspace.status')).open).toBeNull(), {
    timeout: 60_000,
  });
  await engine.call('workspace.open', { path, passphrase: NEW });

  using idle = unlockWorkspace(path, NEW);
  const changing = engine.call('workspace.changePassphrase', { passphrase: NEW, newPassphrase: OLD });
  const [, label] = await Promise.all([changing, engine.call('labels.add', { corpus: 'c', name: 'visit' })]);
  expect([label, await engine.call('corpora.list')]).toMatchObject([{}, [{ documents: 5 }]]);
  await expect(checkWorkspace(idle, silentMonitor)).rejects.toMatchObject({ code: 'passphrase-needed' });
  expect(await expectOpensWith(path, OLD)).toHaveLength(2);
});

testWithOwnDisk('on a disk that is nearly full, the command says truly whether it happened', async () => {
  const [disk, results] = [scratchFolder(), scratchFolder()];
  const size = Math.ceil(readFileSync(at(base.path, 'db')).length / 1024);
  // Too little to open it, too little to begin, a limit that is met midway, and enough.
  const trials = [[8], [size / 2], [9 * size, `ulimit -f ${Math.floor(size * 0.8)};`], [size + 200]];
  const script = trials.map(
    ([room, limit = ''], trial) => `
      mount -t tmpfs -o size=${Math.floor(size + 4 + room)}k none '${disk}' && cp '${base.path}'/* '${disk}'
      (${limit} chartmark passphrase --workspace '${disk}' --new-passphrase-file '${newFile}')
      cp -r '${disk}' '${results}/${trial}'`,
  );
  const ran = await runWithOwnMounts(script.join(''), { CHARTMARK_PASSPHRASE: OLD });
  expect(ran.results.map(({ error }) => error?.code)).toEqual([
    'disk-full',
    'disk-full',
    'disk-full',
    undefined,
  ]);
  for (const [trial, { changed }] of ran.results.entries())
    await expectOpensWith(join(results, String(trial)), changed ? NEW : OLD);
});

test.runIf(process.platform === 'linux')(
  'no process that a command or the engine starts has the passphrase',
  async () => {
    const [path, mark] = [copyOf(base.path), scratchFolder()];
    const variables = { CHARTMARK_PASSPHRASE: OLD, CHARTMARK_HOME: mark };
    const seen = new Map();
    function look() {
      for (const pid of readdirSync('/proc').filter((name) => /^\d+$/.test(name))) {
        try {
          const script = /backup-process|job-process/.exec(readFileSync(`/proc/${pid}/cmdline`, 'utf8'))?.[0];
          const environment = script && readFileSync(`/proc/${pid}/environ`, 'utf8');
          if (environment?.includes(mark)) seen.set(script, environment.includes(OLD));
        } catch {
          // It has ended.
        }
      }
    }
    const timer = setInterval(look, 20);
    await chartmark(['backup', '--workspace', path, '--out', scratchFolder()], variables);
    await using engine = startEngine(variables);
    await engine.call('workspace.open', { path, passphrase: OLD });
    await engine.call('jobs.start', { request: { kind: 'check' } });
    await vi.waitUntil(() => seen.has('job-process'), { timeout: 60_000 });
    clearInterval(timer);
    expect(Object.fromEntries(seen)).toEqual({ 'backup-process': false, 'job-process': false });
  },
);
