import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { UserError } from '../../contract/errors.ts';
import { BACKUP_EXTENSION, type BackupSummary } from '../../contract/workspace.ts';
import type { Monitor } from '../common/monitor.ts';
import { runErrand } from '../common/processes.ts';
import { partialName } from '../formats/partial-files.ts';
import { readBackupLabel, type BackupLabel } from '../store/backup-file.ts';
import { recordBackup } from '../store/backup-records.ts';
import { checkNotWorkspaceFile } from '../store/workspace-files.ts';
import type { Workspace } from '../store/workspace.ts';

const LOOK_EVERY_MS = 200;

export function describeBackup(path: string): BackupSummary {
  const { createdAt, keyFile } = readBackupLabel(path);
  return { path, createdAt, encrypted: keyFile !== null, bytes: statSync(path).size };
}

/** In a folder, the backup is named by its time, so that a scheduled command keeps each one. */
function destination(out: string): string {
  const isFolder = statSync(out, { throwIfNoEntry: false })?.isDirectory();
  const time = new Date().toISOString().slice(0, 19).replaceAll(':', '');
  return isFolder ? join(out, `${time}Z${BACKUP_EXTENSION}`) : out;
}

/** A backup takes the place of another backup only. */
export function checkBackupPlace(out: string): void {
  checkNotWorkspaceFile(out);
  const existing = statSync(out, { throwIfNoEntry: false });
  if (!existing || existing.isDirectory() || out.toLowerCase().endsWith(BACKUP_EXTENSION)) return;
  try {
    readBackupLabel(out);
  } catch {
    throw new UserError('already-exists', `${out} exists and is not a backup. Write to another file.`);
  }
}

export async function backUp(workspace: Workspace, monitor: Monitor, out: string): Promise<BackupSummary> {
  const [path, stop] = [destination(out), new AbortController()];
  const [partial, total] = [partialName(path), workspace.bytesInUse];
  const script = new URL('./backup-process.ts', import.meta.url);
  const writing = runErrand<BackupLabel>(
    script,
    { access: workspace.access, out: path, partial },
    stop.signal,
  );
  const ended = writing.then(Boolean, Boolean);
  try {
    do await monitor.progress('Backing up', statSync(partial, { throwIfNoEntry: false })?.size ?? 0, total);
    while (!(await Promise.race([ended, setTimeout(LOOK_EVERY_MS, false)])));
  } finally {
    stop.abort();
    await ended;
    for (const ending of ['', '-journal']) rmSync(partial + ending, { force: true });
  }
  recordBackup(workspace, (await writing).createdAt, path);
  if (workspace.access.key === null)
    monitor.warn('This workspace is not encrypted, so neither is its backup.');
  return describeBackup(path);
}
