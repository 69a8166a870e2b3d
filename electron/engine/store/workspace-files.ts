// What a workspace's folder holds.
import { existsSync } from 'node:fs';
import { join } from 'node:path';

export const DATABASE_FILE = 'workspace.db';
export const KEY_FILE = 'workspace.key';
export const LOG_FILE = `${DATABASE_FILE}-wal`;
export const LOG_INDEX_FILE = `${DATABASE_FILE}-shm`;
/** Ends the name of a file that takes another's place if a change of key commits. */
export const NEXT = '.next';
export const NEXT_KEY_FILE = KEY_FILE + NEXT;
export const OWN_FILES = [KEY_FILE, NEXT_KEY_FILE, DATABASE_FILE, LOG_FILE, LOG_INDEX_FILE];
/** Holds the backup that is made before each migration. */
export const BACKUPS_FOLDER = 'backups';

/** All that another process needs to open the same workspace. It travels only over a private pipe. */
export interface WorkspaceAccess {
  path: string;
  key: string | null;
  /** What is read in place of a workspace that is read-only. */
  copy?: { path: string; key: string };
}

export function inspectWorkspace(path: string): { exists: boolean; encrypted: boolean } {
  return { exists: existsSync(join(path, DATABASE_FILE)), encrypted: existsSync(join(path, KEY_FILE)) };
}
