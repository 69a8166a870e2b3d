// Changing the database's key. The next key file is written first, then every page is encrypted again in one transaction,
// and then that file replaces the present one. Whether the transaction committed decides which key is valid.
import { existsSync, globSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../../contract/errors.ts';
import { failureOf } from '../../common/failures.ts';
import { audit } from '../safekeeping/audit.ts';
import { copyBackupUnderKey } from '../safekeeping/backup-file.ts';
import { upgradeBackups } from '../safekeeping/backup-records.ts';
import { listJobs } from '../jobs.ts';
import { keyFileText, replaceKeyFile, writeReplacement } from './key-file.ts';
import { idOfKey } from './key-wrapping.ts';
import { findKeyFile } from './current-key-file.ts';
import { BACKUPS_FOLDER, KEY_FILE, NEXT, NEXT_KEY_FILE } from '../workspace-files.ts';
import type { Workspace } from '../workspace.ts';

/** How long tidying waits for another connection. Whoever opens the workspace next finishes it. */
const TIDYING_WAIT_MS = 3000;

export interface KeyChange {
  key: string;
  /** The text of the present key file, and of those for the workspace and for the backups made before upgrades. */
  replaces: string;
  keyFile: string;
  backupsKeyFile: string;
}

/** A running job has the old key, so its next step would fail. */
export function checkNoJobRuns(workspace: Workspace): void {
  const job = listJobs(workspace).find(({ status }) => status === 'running');
  if (!job) return;
  throw new UserError(
    'in-use',
    `"${job.title}" is running, so nothing was changed. Wait for it, or cancel it and resume it afterwards.`,
  );
}

/** Which attempt the next key file belongs to, and how that ended. Call it under the write lock. */
function endedAttempt({ access: { path, key } }: Workspace): { at: string; isCommitted: boolean } | null {
  const at = statSync(join(path, NEXT_KEY_FILE), { throwIfNoEntry: false })?.mtime.toISOString();
  if (!at) return null;
  const next = findKeyFile(path, NEXT_KEY_FILE);
  const keyId = idOfKey(key!);
  if (next?.keyId === keyId) return { at, isCommitted: true };
  // A damaged one may yet be all that holds the key.
  return !next?.isDamaged || findKeyFile(path, KEY_FILE)?.keyId === keyId ? { at, isCommitted: false } : null;
}

/** Finishes a change that was committed, or removes the files of one that was not. */
function finishOrDiscard(workspace: Workspace): void {
  const { path } = workspace.access;
  if (!existsSync(join(path, NEXT_KEY_FILE))) return;
  // A kill can leave a whole transaction in the write-ahead log that only a later recovery would find. Committing this
  // entry overwrites it, and must come before the only copy of its key is removed.
  const logged = workspace.write(() => {
    const attempt = endedAttempt(workspace);
    if (!attempt) return null;
    const what = attempt.isCommitted ? "The database's key" : "The database's key: not completed";
    if (!workspace.sql('SELECT 1 FROM audit WHERE at = ? AND what = ?').get(attempt.at, what))
      audit(workspace, { action: 'changed', what }, attempt.at);
    return attempt;
  });
  workspace.write(() => {
    if (!logged || endedAttempt(workspace)?.at !== logged.at) return;
    const backups = join(path, BACKUPS_FOLDER);
    const staged = globSync(`*${NEXT}{,-journal}`, { cwd: backups }).map((name) => join(backups, name));
    for (const file of [...staged, join(path, NEXT_KEY_FILE)]) {
      if (logged.isCommitted && file.endsWith(NEXT)) renameSync(file, file.slice(0, -NEXT.length));
      else rmSync(file);
    }
  });
}

/** A key file of version 1 has no checksum, which is needed to tell damage from a wrong passphrase. */
function addChecksum(workspace: Workspace): void {
  const { path, key } = workspace.access;
  if (findKeyFile(path, KEY_FILE)?.keyId) return;
  workspace.write(() => {
    const file = findKeyFile(path, KEY_FILE);
    if (file && !file.keyId) replaceKeyFile(join(path, KEY_FILE), keyFileText(key!, file.wrappedKeys));
  });
}

/** Tidying never fails the work that it follows, as on a full disk: the workspace is sound without it. */
function tryTo(workspace: Workspace, waitMs: number, work: () => void): void {
  try {
    workspace.waitingAtMost(waitMs, work);
  } catch (error) {
    if (failureOf(error).code === 'internal') throw error;
  }
}

/** For a workspace whose key file has just been opened with a secret. */
export function tidyKeyFiles(workspace: Workspace): void {
  tryTo(workspace, 0, () => {
    finishOrDiscard(workspace);
    addChecksum(workspace);
  });
}

/** The write-ahead log has grown to the database's size, and until it is emptied the database has pages under the old key. */
export function tidyAfterChange(workspace: Workspace): void {
  const emptyLog = (): void => void workspace.sql('PRAGMA wal_checkpoint(TRUNCATE)').all();
  for (const step of [emptyLog, () => finishOrDiscard(workspace)]) tryTo(workspace, TIDYING_WAIT_MS, step);
}

/** Blocks until it is committed. The connection is of no use afterwards, and nor is any other that has the old key. */
export function changeKey(workspace: Workspace, { key, replaces, keyFile, backupsKeyFile }: KeyChange): void {
  const { path, key: oldKey } = workspace.access;
  tidyAfterChange(workspace);
  // Not `write`, since the pragma below commits by itself. The lock keeps others from discarding the next key file.
  workspace.sql('BEGIN IMMEDIATE').run();
  checkNoJobRuns(workspace);
  if (existsSync(join(path, NEXT_KEY_FILE)) || findKeyFile(path, KEY_FILE)?.text !== replaces)
    throw new UserError(
      'in-use',
      'Another change to the key file came first, so this one was not made. Try again.',
    );
  writeReplacement(join(path, NEXT_KEY_FILE), keyFile, join(path, KEY_FILE));
  for (const backup of upgradeBackups(workspace))
    copyBackupUnderKey(backup, oldKey!, backup + NEXT, { key, keyFile: backupsKeyFile });
  workspace.sql(`PRAGMA rekey = 'raw:${key}'`).all();
}
