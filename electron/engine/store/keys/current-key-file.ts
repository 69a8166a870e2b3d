// Which key file goes with the database. A change of key that was cut short leaves two.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../../contract/errors.ts';
import { failureOf, KEY_CHANGED } from '../../common/failures.ts';
import { formatOf } from '../connection.ts';
import { readOriginal } from '../read-only.ts';
import { KEY_FILE, NEXT_KEY_FILE, type WorkspaceAccess } from '../workspace-files.ts';
import { readKeyFile, type KeyFile } from './key-file.ts';
import { idOfKey } from './key-wrapping.ts';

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

/** Why the database does not open with this key. */
export function keyMismatchError({ path, key }: WorkspaceAccess): UserError {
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
