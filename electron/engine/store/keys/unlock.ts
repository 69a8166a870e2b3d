// Opening a workspace with its passphrase or recovery key.
import { join, resolve } from 'node:path';
import { UserError } from '../../../contract/errors.ts';
import { failureOf } from '../../common/failures.ts';
import { checkDatabaseFile } from '../database-file.ts';
import { inspectWorkspace, KEY_FILE, NEXT_KEY_FILE, type WorkspaceAccess } from '../workspace-files.ts';
import { Workspace } from '../workspace.ts';
import { findKeyFile, opensDatabase } from './current-key-file.ts';
import { recordFailedUnlock } from './failed-unlocks.ts';
import { tidyKeyFiles } from './key-change.ts';
import { readKeyFile, tryToUnwrapKey, unwrapKey, type UnwrappedKey } from './key-file.ts';

/** With `by`, a secret has just opened the key file. */
export type GainedAccess = WorkspaceAccess & Partial<Pick<UnwrappedKey, 'by'>>;

function unwrapWorkspaceKey(path: string, secret: string): UnwrappedKey {
  // In this order, since the next file may take the other's name at any moment.
  const next = findKeyFile(path, NEXT_KEY_FILE);
  const present = readKeyFile(join(path, KEY_FILE));
  const byNext = next && tryToUnwrapKey(next, secret);
  if (byNext && opensDatabase({ path, key: byNext.key })) return byNext;
  if (byNext && !tryToUnwrapKey(present, secret))
    throw new UserError(
      'wrong-passphrase',
      'The change to that passphrase or recovery key has not been completed, so the earlier passphrase still opens this workspace.',
    );
  const unwrapped = unwrapKey(present, secret, join(path, KEY_FILE));
  if (next && !byNext && !opensDatabase({ path, key: unwrapped.key }))
    throw new UserError('wrong-passphrase', 'That no longer opens this workspace. Use the new passphrase.');
  return unwrapped;
}

/** Checks a passphrase or recovery key, and opens nothing. */
export function gainAccess(folder: string, passphrase?: string): GainedAccess {
  const path = resolve(folder);
  const { exists, encrypted } = inspectWorkspace(path);
  if (!exists && !encrypted) throw new UserError('no-workspace', `There is no workspace in ${path}.`);
  checkDatabaseFile(path);
  if (!encrypted) return { path, key: null };
  if (passphrase === undefined)
    throw new UserError('passphrase-needed', 'This workspace needs its passphrase.');
  try {
    return { path, ...unwrapWorkspaceKey(path, passphrase) };
  } catch (error) {
    if (failureOf(error).code === 'wrong-passphrase') recordFailedUnlock(path);
    throw error;
  }
}

/** Also finishes a change of key that was cut short. */
export function openUnlocked(access: GainedAccess): Workspace {
  using resources = new DisposableStack();
  const workspace = resources.use(new Workspace(access));
  if (access.by && !workspace.isReadOnly) tidyKeyFiles(workspace);
  resources.move();
  return workspace;
}

export const unlockWorkspace = (folder: string, passphrase?: string): Workspace =>
  openUnlocked(gainAccess(folder, passphrase));
