import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { asRecoveryKey } from '../../../electron/engine/store/recovery-key.ts';
import { gainAccess } from '../../../electron/engine/store/workspace.ts';
import { changePassphrase, renewRecoveryKey } from '../../../electron/engine/workflows/secrets.ts';
import { scratchFolder } from '../../support/shared.js';
import { newWorkspace } from '../../support/workspace.js';

test('a recovery key stands in for a lost passphrase, until another is made', async () => {
  const workspace = newWorkspace('the first one');
  const { path, key } = workspace.access;
  const out = join(scratchFolder(), 'sheet.txt');
  const { recoveryKey } = await renewRecoveryKey(workspace, 'the first one', out);
  expect(readFileSync(out, 'utf8')).toContain(recoveryKey);
  expect(statSync(out).mode & 0o077).toBe(0);

  changePassphrase(workspace, recoveryKey.toLowerCase().replaceAll('-', ' '), 'the second one');
  expect(() => gainAccess(path, 'the first one')).toThrow('Wrong passphrase');
  const renewed = await renewRecoveryKey(workspace, 'the second one');
  expect(() => gainAccess(path, recoveryKey)).toThrow('nor the newest recovery key');
  expect(gainAccess(path, renewed.recoveryKey)).toEqual({ path, key, by: 'recovery key' });

  const before = readFileSync(join(path, 'workspace.key'));
  expect(() => changePassphrase(workspace, 'the second one', 'short')).toThrow('at least 8');
  await expect(renewRecoveryKey(workspace, 'the second one', scratchFolder())).rejects.toThrow('is a folder');
  expect(readFileSync(join(path, 'workspace.key'))).toEqual(before);
});

test('a recovery key is read as people copy it from paper', () => {
  expect(asRecoveryKey(' o1il–abcd efgh-jkmn\tpqrs-tvwx-yz23-4567\r\n')).toBe(
    '0111-ABCD-EFGH-JKMN-PQRS-TVWX-YZ23-4567',
  );
  expect(asRecoveryKey('0111-ABCD')).toBeNull();
});

test('an unencrypted workspace has no secret to change', () => {
  expect(() => changePassphrase(newWorkspace(), '', 'a new passphrase')).toThrow('not encrypted');
});
