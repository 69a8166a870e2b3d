import { chmodSync, cpSync, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { silentMonitor } from '../../../electron/engine/common/monitor.ts';
import { automaticBackups } from '../../../electron/engine/store/safekeeping/backup-records.ts';
import { listCorpora } from '../../../electron/engine/store/corpora.ts';
import { keyFileText, readKeyFile } from '../../../electron/engine/store/keys/key-file.ts';
import { asRecoveryKey, newRecoveryKey } from '../../../electron/engine/store/keys/recovery-key.ts';
import { publicKeyOf, wrapWithPassphrase } from '../../../electron/engine/store/keys/key-wrapping.ts';
import { gainAccess, unlockWorkspace } from '../../../electron/engine/store/keys/unlock.ts';
import { Workspace } from '../../../electron/engine/store/workspace.ts';
import { restore } from '../../../electron/engine/workflows/safekeeping/restore.ts';
import {
  changePassphrase,
  renewRecoveryKey,
} from '../../../electron/engine/workflows/safekeeping/secrets.ts';
import { FIXTURE_PASSPHRASE } from '../../fixtures/passphrase.js';
import { projectRoot, scratchFolder } from '../../support/shared.js';
import { newWorkspace } from '../../support/workspace.js';

const [FIRST, SECOND] = ['the first one', 'the second one'];
const keyFileIn = (path) => join(path, 'workspace.key');

async function perform(work, path, request) {
  using workspace = unlockWorkspace(path, request.passphrase);
  const warnings = [];
  const changed = await work(workspace, request, { ...silentMonitor, warn: (text) => warnings.push(text) });
  changed.workspace.close();
  return { ...changed.outcome, warnings };
}
const change = (path, passphrase, more) =>
  perform(changePassphrase, path, { passphrase, newPassphrase: SECOND, ...more });
const renew = (path, passphrase, out) => perform(renewRecoveryKey, path, { passphrase, out });

async function withRecoveryKey() {
  const workspace = Workspace.create(scratchFolder(), FIRST);
  workspace.close();
  const { path } = workspace.access;
  return { path, ...(await renew(path, FIRST)), oldKeyFile: readFileSync(keyFileIn(path)) };
}

/** As the earlier release left it, which wrapped with a recovery key as with a passphrase. */
function released() {
  const [path, recoveryKey] = [scratchFolder(), newRecoveryKey()];
  cpSync(join(projectRoot, 'test/fixtures/format-5'), path, { recursive: true });
  const { key } = gainAccess(path, FIXTURE_PASSPHRASE);
  const recovery = { ...wrapWithPassphrase(recoveryKey, key), madeAt: '2025-02-03T04:05:06.000Z' };
  writeFileSync(keyFileIn(path), JSON.stringify({ ...JSON.parse(readFileSync(keyFileIn(path))), recovery }));
  return { path, recoveryKey };
}

function expectShutOut(path, oldKeyFile, secret) {
  const copy = scratchFolder();
  cpSync(path, copy, { recursive: true });
  writeFileSync(keyFileIn(copy), oldKeyFile);
  expect(() => unlockWorkspace(copy, secret)).toThrow('belongs with another workspace.key');
}

test('a changed passphrase shuts out the old key file, and the recovery key goes on working untyped', async () => {
  const { path, recoveryKey, oldKeyFile } = await withRecoveryKey();
  chmodSync(keyFileIn(path), 0o660);
  expect(await change(path, FIRST)).toEqual({ keptRecoveryKeyOf: expect.any(String), warnings: [] });
  expect(statSync(keyFileIn(path)).mode & 0o777).toBe(0o660);
  expect(() => gainAccess(path, FIRST)).toThrow('Wrong passphrase');
  expectShutOut(path, oldKeyFile, FIRST);
  using recovered = unlockWorkspace(path, recoveryKey.toLowerCase().replaceAll('-', ' '));
  expect(recovered.access.key).toBe(gainAccess(path, SECOND).key);
});

test.each([
  ['with the passphrase, on the screen', (path) => change(path, FIRST, { newRecoveryKey: true })],
  ['with the passphrase, in a file', (path, out) => change(path, FIRST, { out })],
  ['by itself', (path, out) => renew(path, FIRST, out)],
])('a recovery key that is replaced %s opens nothing, even with the old key file', async (_, replace) => {
  const [{ path, recoveryKey, oldKeyFile }, out] = [
    await withRecoveryKey(),
    join(scratchFolder(), 'sheet.txt'),
  ];
  const made = await replace(path, out);
  if (existsSync(out))
    expect([readFileSync(out, 'utf8'), statSync(out).mode & 0o077]).toEqual([made.sheet, 0]);
  expect(() => gainAccess(path, recoveryKey)).toThrow('nor the newest recovery key');
  expectShutOut(path, oldKeyFile, recoveryKey);
  unlockWorkspace(path, made.recoveryKey).close();
});

test('a change that is refused leaves the key file as it was', async () => {
  const { path, recoveryKey, oldKeyFile } = await withRecoveryKey();
  await expect(change(path, FIRST, { newPassphrase: 'short' })).rejects.toThrow('at least 8');
  await expect(change(path, FIRST, { out: scratchFolder() })).rejects.toThrow('is a folder');
  await expect(renew(path, recoveryKey)).rejects.toThrow('give the passphrase');
  expect(readFileSync(keyFileIn(path))).toEqual(oldKeyFile);
});

test('a public key that was put into the key file by hand is not given the next database key', async () => {
  const [{ path }, planted] = [await withRecoveryKey(), newRecoveryKey()];
  const { wrappedKeys } = readKeyFile(keyFileIn(path));
  wrappedKeys.recovery.publicKey = publicKeyOf(planted);
  writeFileSync(keyFileIn(path), keyFileText(gainAccess(path, FIRST).key, wrappedKeys));
  expect((await change(path, FIRST)).warnings).toEqual([expect.stringContaining('cannot be carried over')]);
  expect(() => gainAccess(path, planted)).toThrow('nor the newest recovery key');
});

test('a released recovery key opens its workspace, and is kept if it makes the change', async () => {
  const { path, recoveryKey } = released();
  expect(await change(path, recoveryKey)).toEqual({
    keptRecoveryKeyOf: '2025-02-03T04:05:06.000Z',
    warnings: [],
  });
  unlockWorkspace(path, recoveryKey).close();
});

test('otherwise it is replaced, with a warning, and the backup from the upgrade changes its key too', async () => {
  const { path, recoveryKey } = released();
  const made = await change(path, FIXTURE_PASSPHRASE);
  expect(made.warnings).toEqual([expect.stringContaining('made on 2025-02-03 cannot be carried over')]);
  expect(() => gainAccess(path, recoveryKey)).toThrow('nor the newest recovery key');

  using workspace = unlockWorkspace(path, made.recoveryKey);
  const [backup] = automaticBackups(workspace);
  const restoreWith = (passphrase) => restore({ backup, path: scratchFolder(), passphrase }, silentMonitor);
  await expect(restoreWith(FIXTURE_PASSPHRASE)).rejects.toMatchObject({ code: 'wrong-passphrase' });
  using restored = await restoreWith(SECOND);
  expect([workspace, restored].map(listCorpora)).toMatchObject([[{ documents: 12 }], [{ documents: 12 }]]);
});

test('a recovery key is read as people copy it from paper', () => {
  expect(asRecoveryKey(' o1il–abcd efgh-jkmn\tpqrs-tvwx-yz23-4567\r\n')).toBe(
    '0111-ABCD-EFGH-JKMN-PQRS-TVWX-YZ23-4567',
  );
  expect(asRecoveryKey('0111-ABCD')).toBeNull();
});

test('an unencrypted workspace has no secret to change', async () => {
  const request = { passphrase: '', newPassphrase: SECOND };
  await expect(changePassphrase(newWorkspace(), request, silentMonitor)).rejects.toThrow('not encrypted');
});
