// Which key opens a workspace. A change of key that was cut short leaves two key files, and the database says which holds.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { UserError } from '../../../contract/errors.ts';
import { failureOf, KEY_CHANGED } from '../../common/failures.ts';
import { formatOf } from '../connection.ts';
import { checkDatabaseFile } from '../database-file.ts';
import { noteFailedUnlock } from './failed-unlocks.ts';
import { readKeyFile, tryToUnseal, unseal, type KeyFile, type Unsealed } from './key-file.ts';
import { readOriginal } from '../read-only.ts';
import { idOfKey } from './seals.ts';
import { inspectWorkspace, KEY_FILE, NEXT_KEY_FILE, type WorkspaceAccess } from '../workspace-files.ts';

/** With `by`, a secret has just opened the key file. */
export type GainedAccess = WorkspaceAccess & Partial<Pick<Unsealed, 'by'>>;

/** Null if it is not there, or cannot be understood. */
export function findKeyFile(folder: string, name: string): KeyFile | null {
  try {
    return readKeyFile(join(folder, name));
  } catch (error) {
    if (['not-found', 'damaged'].includes(failureOf(error).code)) return null;
    throw error;
  }
}

export function opensDatabase(access: WorkspaceAccess): boolean {
  try {
    readOriginal(access, formatOf);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'SQLITE_NOTADB') return false;
    throw error;
  }
}

function unsealWorkspace(path: string, secret: string): Unsealed {
  // In this order, since the next file may take the other's name at any moment.
  const [next, present] = [findKeyFile(path, NEXT_KEY_FILE), readKeyFile(join(path, KEY_FILE))];
  const byNext = next && tryToUnseal(next, secret);
  if (byNext && opensDatabase({ path, key: byNext.key })) return byNext;
  if (byNext && !tryToUnseal(present, secret))
    throw new UserError(
      'wrong-passphrase',
      'The change to that passphrase or recovery key has not been completed, so the earlier passphrase still opens this workspace.',
    );
  const unsealed = unseal(present, secret, join(path, KEY_FILE));
  if (next && !byNext && !opensDatabase({ path, key: unsealed.key }))
    throw new UserError('wrong-passphrase', 'That no longer opens this workspace. Use the new passphrase.');
  return unsealed;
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
    return { path, ...unsealWorkspace(path, passphrase) };
  } catch (error) {
    if (failureOf(error).code === 'wrong-passphrase') noteFailedUnlock(path);
    throw error;
  }
}

/** Why the database does not open with this key. */
export function unreadable({ path, key }: WorkspaceAccess): UserError {
  const keyIds = [NEXT_KEY_FILE, KEY_FILE].map((name) => findKeyFile(path, name)?.keyId);
  if (key && keyIds.some((id) => id && id !== idOfKey(key)))
    return new UserError(KEY_CHANGED.code, KEY_CHANGED.message);
  const cause = key
    ? `belongs with another ${KEY_FILE}. One from before a change of passphrase no longer opens it`
    : `is encrypted and its ${KEY_FILE} is missing`;
  return new UserError('damaged', `The database in ${path} is damaged, or ${cause}. Nothing was changed.`);
}

/** The key file that goes with an open workspace's key. */
export function keyFileOf(folder: string, key: string): KeyFile & { path: string } {
  const next = findKeyFile(folder, NEXT_KEY_FILE);
  if (next?.keyId === idOfKey(key)) return { ...next, path: join(folder, NEXT_KEY_FILE) };
  const path = join(folder, KEY_FILE);
  if (!existsSync(path))
    throw new UserError(
      'damaged',
      `The key file ${path} is missing. Put back a copy of it, or restore a backup.`,
    );
  const file = readKeyFile(path);
  if (file.isDamaged || (file.keyId ?? idOfKey(key)) === idOfKey(key)) return { ...file, path };
  if (!opensDatabase({ path: folder, key })) throw new UserError(KEY_CHANGED.code, KEY_CHANGED.message);
  throw new UserError('damaged', `The key file ${path} is not this workspace's. Put back its own.`);
}

/** As `keyFileOf`, but only if the passphrase and the recovery key can both be relied on to open it. */
export function soundKeyFileOf(folder: string, key: string): KeyFile & { path: string } {
  const file = keyFileOf(folder, key);
  if (!file.isDamaged) return file;
  throw new UserError(
    'damaged',
    `The key file ${file.path} is damaged, though it opened this time. Change the passphrase now, which writes a new one.`,
  );
}

export function keyFileProblems({ path, key }: WorkspaceAccess): string[] {
  try {
    if (key) soundKeyFileOf(path, key);
    return [];
  } catch (error) {
    if (failureOf(error).code !== 'damaged') throw error;
    return [failureOf(error).message];
  }
}
