import { existsSync, renameSync, statSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import type { Output } from '../../../contract/call.ts';
import { UserError } from '../../../contract/errors.ts';
import { BACKUP_EXTENSION, type BackupSummary } from '../../../contract/safekeeping/workspace.ts';
import type { Monitor } from '../../common/monitor.ts';
import { runInChildProcess } from '../../common/processes.ts';
import { checkReplaceable, isStream, realPlace } from '../../formats/output/destination.ts';
import { flushFolder, partialName, removedAtExit } from '../../formats/output/partial-files.ts';
import { readBackupLabel } from '../../store/safekeeping/backup-file.ts';
import { recordBackup } from '../../store/safekeeping/backup-records.ts';
import { sizeOf } from '../../store/database-file.ts';
import { opensDatabase, keyMismatchError } from '../../store/keys/current-key-file.ts';
import { DATABASE_FILE } from '../../store/workspace-files.ts';
import type { Workspace, WorkspaceAccess } from '../../store/workspace.ts';

export function describeBackup(path: string): BackupSummary {
  const { createdAt, keyFile } = readBackupLabel(path);
  return { path, createdAt, encrypted: keyFile !== null, bytes: statSync(path).size };
}

/** A name with no ending is a folder even if it is missing, as when a nightly command runs for the first time. */
function isFolder(out: string): boolean {
  if (existsSync(out)) return statSync(out).isDirectory();
  return /[\\/]$/.test(out) || extname(out) === '';
}

/** In a folder, the backup is named by its time, so that a scheduled command keeps each one. */
function freeNameIn(folder: string): string {
  const time = new Date().toISOString().slice(0, 19).replaceAll(':', '');
  for (let copy = 1; ; copy++) {
    const path = join(folder, `${time}Z${copy > 1 ? `_${copy}` : ''}${BACKUP_EXTENSION}`);
    if (!existsSync(path)) return path;
  }
}

export function checkBackupPlace({ out, overwrite }: Output): void {
  if (isFolder(out)) return;
  if (isStream(out)) throw new UserError('usage', `${out} is not a file or a folder.`);
  checkReplaceable({ out, overwrite, format: 'backup' });
}

export async function backUp(workspace: Workspace, monitor: Monitor, output: Output): Promise<BackupSummary> {
  const made = await makeBackup(workspace.access, monitor, output, workspace.bytesInUse);
  recordBackup(workspace, made.createdAt, made.path);
  return made;
}

/** Writes nothing anywhere else: a disk that has failed and turned read-only may hold the temporary folder too. */
export async function backUpReadOnly(
  access: WorkspaceAccess,
  monitor: Monitor,
  output: Output,
): Promise<BackupSummary> {
  checkBackupPlace(output);
  if (!opensDatabase(access)) throw keyMismatchError(access);
  monitor.warn('This workspace is read-only, so its audit log cannot record the backup.');
  return makeBackup(access, monitor, output, sizeOf(access.path, DATABASE_FILE));
}

async function makeBackup(
  access: WorkspaceAccess,
  monitor: Monitor,
  output: Output,
  total: number,
): Promise<BackupSummary> {
  const { out } = output;
  const folder = isFolder(out) ? out : undefined;
  if (folder && !existsSync(folder))
    monitor.warn(
      `The folder ${folder} was not there, so it is made. If it belongs on another drive, check that the drive is connected.`,
    );
  let path = folder ? freeNameIn(folder) : out;
  const partial = partialName(realPlace(path));
  const whole = partialName(realPlace(path));
  using held = new DisposableStack();
  for (const own of [partial, whole]) held.use(removedAtExit(own));
  const written = (): number => statSync(partial, { throwIfNoEntry: false })?.size ?? 0;
  await runInChildProcess(
    new URL('./backup-process.ts', import.meta.url),
    { access, out: path, partial, whole },
    { poll: () => monitor.progress('Backing up', written(), total) },
  );
  // Only now is its place settled, since another backup may have taken it meanwhile.
  if (!folder) checkBackupPlace(output);
  else if (existsSync(path)) path = freeNameIn(folder);
  renameSync(whole, realPlace(path));
  flushFolder(dirname(whole));
  if (access.key === null) monitor.warn('This workspace is not encrypted, so neither is its backup.');
  return describeBackup(path);
}
