import { statfsSync, statSync } from 'node:fs';
import { UserError } from '../../../contract/errors.ts';
import type { Monitor } from '../../common/monitor.ts';
import { runInChildProcess } from '../../common/processes.ts';
import { keyIdOfBackup } from '../../store/safekeeping/backup-file.ts';
import { upgradeBackups } from '../../store/safekeeping/backup-records.ts';
import { sizeOf } from '../../store/database-file.ts';
import { checkNoJobRuns, tidyAfterChange, type KeyChange } from '../../store/keys/key-change.ts';
import { idOfKey } from '../../store/keys/key-wrapping.ts';
import { opensDatabase } from '../../store/keys/current-key-file.ts';
import { DATABASE_FILE, LOG_FILE } from '../../store/workspace-files.ts';
import { Workspace } from '../../store/workspace.ts';

/** The write-ahead log adds a header to each page, and has an index. */
const LOG_OVERHEAD = 1.02;

const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;

/** Refuses at once what would fail after a wait, and would fill the disk for everyone else meanwhile. */
export function checkKeyCanChange(workspace: Workspace): void {
  const { path } = workspace.access;
  checkNoJobRuns(workspace);
  const copies = upgradeBackups(workspace).reduce((sum, backup) => sum + statSync(backup).size, 0);
  const needed = LOG_OVERHEAD * sizeOf(path, DATABASE_FILE) + copies;
  const { bavail, bsize } = statfsSync(path);
  const room = bavail * bsize + sizeOf(path, LOG_FILE);
  if (room >= needed) return;
  throw new UserError(
    'disk-full',
    `The disk is too full to encrypt the workspace anew: that needs ${megabytes(needed)} for a while, and there is ${megabytes(room)}. Nothing was changed.`,
  );
}

/**
 * Throws only if the old key still holds. Otherwise `workspace` can no longer be used, and the one returned can.
 * It has no row among the jobs: it could not write its progress there, and resuming it would need the secrets to be stored.
 */
export async function changeWorkspaceKey(
  workspace: Workspace,
  change: KeyChange,
  monitor: Monitor,
): Promise<Workspace> {
  const { access } = workspace;
  const changed = { path: access.path, key: change.key };
  const total = sizeOf(access.path, DATABASE_FILE);
  const written = (): number => Math.min(total, sizeOf(access.path, LOG_FILE));
  try {
    await runInChildProcess(
      new URL('./key-change-process.ts', import.meta.url),
      { access, change },
      { poll: () => monitor.progress('Encrypting with a new key', written(), total) },
    );
  } catch (error) {
    // It may have been stopped, or have failed, just after it committed.
    if (!opensDatabase(changed)) {
      tidyAfterChange(workspace);
      throw error;
    }
  }
  const reopened = new Workspace(changed);
  tidyAfterChange(reopened);
  for (const backup of upgradeBackups(reopened).filter((path) => keyIdOfBackup(path) !== idOfKey(change.key)))
    monitor.warn(`${backup} was not encrypted anew, so an earlier passphrase may still open it.`);
  return reopened;
}
