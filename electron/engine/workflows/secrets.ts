// Changing what opens a workspace. Each asks for the present secret, since a window may have been left open.
import { join } from 'node:path';
import { UserError } from '../../contract/errors.ts';
import { writeTextFile } from '../formats/output.ts';
import { audit } from '../store/audit.ts';
import { readKeyFile, setPassphrase, setRecoveryKey } from '../store/key-file.ts';
import { newRecoveryKey } from '../store/recovery-key.ts';
import { KEY_FILE } from '../store/workspace-files.ts';
import { gainAccess, type Workspace } from '../store/workspace.ts';

export function checkEncrypted({ access }: Workspace): void {
  if (access.key === null)
    throw new UserError('bad-input', 'This workspace is not encrypted, so it has no passphrase.');
}

function confirmed(workspace: Workspace, passphrase: string): { file: string; key: string } {
  checkEncrypted(workspace);
  const { path, key } = gainAccess(workspace.access.path, passphrase);
  return { file: join(path, KEY_FILE), key: key! };
}

export function changePassphrase(workspace: Workspace, passphrase: string, newPassphrase: string): void {
  const { file, key } = confirmed(workspace, passphrase);
  setPassphrase(file, key, newPassphrase);
  audit(workspace, { action: 'changed', what: 'The passphrase' });
}

export function recoveryKeyMadeAt({ access }: Workspace): string | null {
  return (access.key && readKeyFile(join(access.path, KEY_FILE)).recovery?.madeAt) ?? null;
}

function sheetOf(path: string, recoveryKey: string, madeAt: string): string {
  return [
    'Chartmark recovery key',
    '',
    `    ${recoveryKey}`,
    '',
    `Workspace: ${path}`,
    `Made: ${madeAt.slice(0, 10)}`,
    '',
    'If the passphrase is lost, type this key in its place, then choose a new one.',
    'It also opens every backup made while it is the newest key.',
    'Whoever has it can read the notes. Keep it locked away, and not on that computer.',
    '',
  ].join('\n');
}

/** The sheet is written first: a key that nobody got must not replace one that somebody has. */
export async function renewRecoveryKey(
  workspace: Workspace,
  passphrase: string,
  out?: string,
  overwrite?: boolean,
): Promise<{ recoveryKey: string; sheet: string }> {
  const { file, key } = confirmed(workspace, passphrase);
  const [recoveryKey, madeAt] = [newRecoveryKey(), new Date().toISOString()];
  const sheet = sheetOf(workspace.access.path, recoveryKey, madeAt);
  if (out !== undefined) await writeTextFile({ out, overwrite, format: 'recovery-sheet' }, sheet);
  audit(workspace, { action: 'changed', what: 'The recovery key' });
  setRecoveryKey(file, key, recoveryKey, madeAt);
  return { recoveryKey, sheet };
}
