// What a workspace knows of its backups.
import { globSync } from 'node:fs';
import { basename, join } from 'node:path';
import { BACKUP_EXTENSION, type WorkspaceFacts } from '../../../contract/safekeeping/workspace.ts';
import { BACKUPS_FOLDER } from '../workspace-files.ts';
import type { Workspace } from '../workspace.ts';

export function recordBackup(workspace: Workspace, at: string, path: string): void {
  workspace.sql('INSERT OR REPLACE INTO last_backup (id, at, path) VALUES (1, ?, ?)').run(at, path);
}

export function lastBackup(workspace: Workspace): WorkspaceFacts['lastBackup'] {
  return workspace.sql<{ at: string; path: string }>('SELECT at, path FROM last_backup').get() ?? null;
}

/** The backups that were made before upgrades. They are beside the database, so a change of key re-encrypts them too. */
export function upgradeBackups(workspace: Workspace): string[] {
  return automaticBackups(workspace).filter((path) => /^[\d-]+-format-\d+\./.test(basename(path)));
}

export function automaticBackups({ access }: Workspace): string[] {
  const cwd = join(access.path, BACKUPS_FOLDER);
  return globSync(`*${BACKUP_EXTENSION}`, { cwd })
    .sort()
    .map((name) => join(cwd, name));
}
