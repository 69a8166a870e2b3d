// What a workspace's folder holds.
import { existsSync } from 'node:fs';
import { join } from 'node:path';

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
