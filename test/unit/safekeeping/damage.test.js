import { cpSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { silentMonitor } from '../../../electron/engine/common/monitor.ts';
import { writeBackup } from '../../../electron/engine/store/safekeeping/backup-file.ts';
import { connect } from '../../../electron/engine/store/connection.ts';
import { parseKeyFile } from '../../../electron/engine/store/keys/key-file.ts';
import { unlockWorkspace } from '../../../electron/engine/store/keys/unlock.ts';
import { Workspace } from '../../../electron/engine/store/workspace.ts';
import { checkWorkspace } from '../../../electron/engine/workflows/safekeeping/check.ts';
import { restore } from '../../../electron/engine/workflows/safekeeping/restore.ts';
import { changePassphrase } from '../../../electron/engine/workflows/safekeeping/secrets.ts';
import { FIXTURE_PASSPHRASE as passphrase } from '../../fixtures/passphrase.js';
import { runCommand } from '../../support/command.js';
import { projectRoot, scratchFolder } from '../../support/shared.js';
import { run } from '../../support/workspace.js';

const damaged = expect.objectContaining({ code: 'damaged' });
const contents = (folder) =>
  readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'latin1')]);
const sound = {};

beforeAll(() => {
  for (const [kind, secret] of Object.entries({ encrypted: passphrase, plain: null })) {
    using workspace = Workspace.create(scratchFolder(), secret);
    sound[kind] = workspace.access;
  }
});

function copyOf(folder) {
  const path = scratchFolder();
  cpSync(folder, path, { recursive: true });
  return path;
}

/** Changes the first digit of a field of the key file that lies in this file. */
function changeDigit(file, field) {
  const digit = new RegExp(`(?<=${field}\\\\?":\\\\?")[0-9a-f]`);
  const text = readFileSync(file, 'latin1').replace(digit, (found) => (found === '0' ? '1' : '0'));
  writeFileSync(file, text, 'latin1');
}

const FAULTS = {
  empty: (file) => truncateSync(file, 0),
  'one byte long': (file) => truncateSync(file, 1),
  'cut between pages': (file) => truncateSync(file, 3 * 4096),
  'a byte short': (file) => truncateSync(file, readFileSync(file).length - 1),
  'all zeros': (file) => writeFileSync(file, Buffer.alloc(8192)),
  'a database with no workspace in it'(file, key) {
    const database = connect(file, key);
    database.pragma('user_version = 0');
    database.close();
  },
};

test.each(Object.keys(FAULTS))(
  'a database that is %s is damaged, is left as it is, and has no backup made',
  (fault) => {
    for (const { path: original, key } of Object.values(sound)) {
      const [path, out] = [copyOf(original), scratchFolder()];
      FAULTS[fault](join(path, 'workspace.db'), key);
      const before = contents(path);
      expect(() => new Workspace({ path, key })).toThrow(damaged);
      expect(() => writeBackup({ path, key }, join(out, 'new.chartmark-backup'))).toThrow();
      expect([contents(path), contents(out)]).toEqual([before, []]);
    }
  },
);

test('the commands call an empty or missing database damaged, and keep its write-ahead log and its backup', async () => {
  const [path, out] = [copyOf(sound.encrypted.path), join(scratchFolder(), 'nightly.chartmark-backup')];
  writeBackup({ ...sound.encrypted, path }, out);
  const good = readFileSync(out);
  const failure = async (...words) => {
    const { status, stdout } = await runCommand([...words, '--workspace', path, '--json'], {
      CHARTMARK_PASSPHRASE: passphrase,
    });
    return [status, JSON.parse(stdout).error.code];
  };
  writeFileSync(join(path, 'workspace.db'), '');
  writeFileSync(join(path, 'workspace.db-wal'), 'the newest changes');
  expect(await failure('backup', '--out', out)).toEqual([1, 'damaged']);
  expect([readFileSync(out).equals(good), readFileSync(join(path, 'workspace.db-wal'), 'utf8')]).toEqual([
    true,
    'the newest changes',
  ]);
  rmSync(join(path, 'workspace.db'));
  expect(await failure('check')).toEqual([1, 'damaged']);
});

test('any changed character of a key file shows, and a byte order mark or new lines do not', () => {
  const text = readFileSync(join(sound.encrypted.path, 'workspace.key'), 'utf8');
  const verdictOn = (changed) => {
    try {
      return parseKeyFile(changed, 'it').isDamaged ? 'damaged' : 'sound';
    } catch (error) {
      return error.code;
    }
  };
  const flipped = [...text].map(
    (one, at) => text.slice(0, at) + String.fromCharCode(one.charCodeAt(0) ^ 1) + text.slice(at + 1),
  );
  expect(new Set([...flipped, '', 'null', text.slice(0, 99)].map(verdictOn))).toEqual(new Set(['damaged']));
  expect(verdictOn(`\uFEFF${JSON.stringify(JSON.parse(text), null, 2)}\r\n`)).toBe('sound');
  expect(verdictOn('{"version": 3}')).toBe('newer-format');
});

test('a damaged key file is not a wrong passphrase, in a workspace, a backup, or a released one that has been opened', async () => {
  const [path, backup] = [copyOf(sound.encrypted.path), join(scratchFolder(), 'b.chartmark-backup')];
  const released = copyOf(join(projectRoot, 'test/fixtures/format-5'));
  writeBackup({ ...sound.encrypted, path }, backup);
  unlockWorkspace(released, passphrase).close();
  for (const folder of [path, released]) {
    changeDigit(join(folder, 'workspace.key'), 'sealed');
    expect(() => unlockWorkspace(folder, passphrase)).toThrow(/key file .* is damaged/);
  }
  changeDigit(backup, 'salt');
  await expect(restore({ backup, path: scratchFolder(), passphrase }, silentMonitor)).rejects.toEqual(
    damaged,
  );
});

test('one that still opens fails the check and goes into no backup, until a change of passphrase mends it', async () => {
  const path = copyOf(sound.encrypted.path);
  changeDigit(join(path, 'workspace.key'), 'keyId');
  using workspace = unlockWorkspace(path, passphrase);
  expect((await checkWorkspace(workspace, silentMonitor)).problems).toEqual([
    expect.stringContaining('key file'),
  ]);
  await expect(run(workspace, { kind: 'backup', out: scratchFolder() })).rejects.toEqual(damaged);
  const changed = await changePassphrase(workspace, { passphrase, newPassphrase: passphrase }, silentMonitor);
  using mended = changed.workspace;
  expect((await checkWorkspace(mended, silentMonitor)).problems).toEqual([]);
});
