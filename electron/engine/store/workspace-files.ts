// What a workspace's folder holds.
import { existsSync, realpathSync } from 'node:fs';
import { basename, join } from 'node:path';
import { UserError } from '../../contract/errors.ts';

export const DATABASE_FILE = 'workspace.db';
export const KEY_FILE = 'workspace.key';
export const OWN_FILES = [KEY_FILE, DATABASE_FILE, `${DATABASE_FILE}-wal`, `${DATABASE_FILE}-shm`];
/** Holds the backup that is made before each migration. */
export const BACKUPS_FOLDER = 'backups';

/** All that another process needs to open the same workspace. It travels only over a private pipe. */
export interface WorkspaceAccess {
  path: string;
  key: string | null;
}

export function inspectWorkspace(path: string): { exists: boolean; encrypted: boolean } {
  return { exists: existsSync(join(path, DATABASE_FILE)), encrypted: existsSync(join(path, KEY_FILE)) };
}

/** An export replaces the file that it is told to write, which must never be part of any workspace. */
export function checkNotWorkspaceFile(path: string): void {
  if (!existsSync(path) || !OWN_FILES.includes(basename(realpathSync(path)).toLowerCase())) return;
  throw new UserError('usage', `${path} is part of a workspace. Write to another file.`);
}
