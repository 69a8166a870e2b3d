// Reading a workspace that may not be changed: an archive, a snapshot, or a disk that has been made read-only.
import { accessSync, constants, existsSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { UserError } from '../../contract/errors.ts';
import { failureOf } from '../common/failures.ts';
import { partialName, removeAbandoned } from '../formats/output/partial-files.ts';
import { connect, copyInto, uriOf, type Connection } from './connection.ts';
import { sizeOf } from './database-file.ts';
import { newKey } from './keys/key-wrapping.ts';
import { DATABASE_FILE, LOG_FILE, LOG_INDEX_FILE, type WorkspaceAccess } from './workspace-files.ts';

/** The only kind of file access with which SQLite reads a write-ahead log whose index it cannot make. */
const WITHOUT_LOCKS = `multipleciphers-${process.platform === 'win32' ? 'win32' : 'unix'}-none`;

export function isWritable(folder: string): boolean {
  return ['', DATABASE_FILE, LOG_FILE, LOG_INDEX_FILE].every((name) => {
    try {
      accessSync(join(folder, name), constants.W_OK);
      return true;
    } catch (error) {
      return (error as NodeJS.ErrnoException).code === 'ENOENT';
    }
  });
}

export function readOnlyError(): UserError {
  return new UserError(
    'no-access',
    'This workspace is read-only, so nothing was changed. To work on it, back it up and restore the backup into a folder of your own.',
  );
}

function connectWithoutLocks({ path, key }: WorkspaceAccess): Connection {
  const how = sizeOf(path, LOG_FILE) > 0 ? `vfs=${WITHOUT_LOCKS}` : 'immutable=1';
  const database = connect(uriOf(join(path, DATABASE_FILE), how), key, { readonly: true });
  database.pragma('locking_mode = EXCLUSIVE');
  return database;
}

/** Reads the workspace's own database, and writes nothing in a folder that is read-only. */
export function readOriginal<Result>(
  access: WorkspaceAccess,
  read: (database: Connection) => Result,
): Result {
  const file = join(access.path, DATABASE_FILE);
  const readonly = !isWritable(access.path);
  const canLock =
    !readonly || [LOG_FILE, LOG_INDEX_FILE].every((name) => existsSync(join(access.path, name)));
  const changedAt = statSync(file).mtimeMs;
  using database = canLock ? connect(file, access.key, { readonly }) : connectWithoutLocks(access);
  const result = read(database);
  if (canLock || statSync(file).mtimeMs === changedAt) return result;
  throw new UserError('in-use', 'Another program changed the workspace while it was being read. Try again.');
}

/**
 * Even reading needs to write: caches, an export's job, an upgrade. So a read-only workspace is used through a temporary
 * copy, which is always encrypted, under a key that is never stored.
 */
export function makeTemporaryCopy(access: WorkspaceAccess): NonNullable<WorkspaceAccess['copy']> {
  const copy = { path: partialName(join(tmpdir(), 'chartmark-read-only')), key: newKey() };
  removeAbandoned(tmpdir());
  try {
    mkdirSync(copy.path, { mode: 0o700 });
    readOriginal(access, (database) => copyInto(database, join(copy.path, DATABASE_FILE), copy.key));
    return copy;
  } catch (error) {
    rmSync(copy.path, { recursive: true, force: true });
    const { code } = failureOf(error);
    if (code !== 'disk-full' && existsSync(tmpdir()) && isWritable(tmpdir())) throw error;
    throw new UserError(
      code,
      `This workspace is read-only, so it is read from an encrypted copy, and there is no room for one in ${tmpdir()}.`,
    );
  }
}
