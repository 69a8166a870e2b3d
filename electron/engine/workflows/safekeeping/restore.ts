import { createHash } from 'node:crypto';
import {
  constants,
  createReadStream,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
} from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { UserError } from '../../../contract/errors.ts';
import type { Monitor } from '../../common/monitor.ts';
import { explainWriteFailure } from '../../formats/output/output.ts';
import { partialName, removeAbandoned, writeToDisk } from '../../formats/output/partial-files.ts';
import { audit } from '../../store/safekeeping/audit.ts';
import { damagedBackup, readBackupLabel, type BackupLabel } from '../../store/safekeeping/backup-file.ts';
import { haltCopiedJobs } from '../../store/jobs.ts';
import { parseKeyFile, unwrapKey } from '../../store/keys/key-file.ts';
import { DATABASE_FILE, KEY_FILE, OWN_FILES } from '../../store/workspace-files.ts';
import { checkNotNewer, Workspace } from '../../store/workspace.ts';

/** Each piece waits for the disk. */
const PIECE_BYTES = 16 * 2 ** 20;

function keyOf(backup: string, { keyFile }: BackupLabel, passphrase?: string): string | null {
  if (keyFile === null) return null;
  if (passphrase === undefined)
    throw new UserError('passphrase-needed', 'This backup needs the passphrase that its workspace had then.');
  const source = `in ${backup}`;
  return unwrapKey(parseKeyFile(keyFile, source), passphrase, source).key;
}

/** A restore that was killed at its very end leaves the backup's own key file, which is not in the way. */
function checkVacant(path: string, { keyFile }: BackupLabel): void {
  const isInTheWay = (name: string): boolean =>
    existsSync(join(path, name)) && (name !== KEY_FILE || readFileSync(join(path, name), 'utf8') !== keyFile);
  if (OWN_FILES.some(isInTheWay))
    throw new UserError('already-exists', `${path} already holds a workspace. Restore into a new folder.`);
}

async function* verifiedDatabase(
  backup: string,
  label: BackupLabel,
  monitor: Monitor,
): AsyncGenerator<Buffer> {
  const digest = createHash('sha256');
  let done = 0;
  for await (const piece of createReadStream(backup, { end: label.bytes - 1, highWaterMark: PIECE_BYTES })) {
    await monitor.progress('Restoring', (done += piece.length), label.bytes);
    digest.update(piece);
    yield piece;
  }
  if (digest.digest('hex') !== label.sha256) throw damagedBackup(backup);
}

/** Never over a workspace. The new one is returned open, and in the present format. */
export async function restore(
  { backup, path: folder, passphrase }: { backup: string; path: string; passphrase?: string },
  monitor: Monitor,
): Promise<Workspace> {
  const path = resolve(folder);
  const label = readBackupLabel(backup);
  checkNotNewer(label.format, 'This backup');
  checkVacant(path, label);
  const key = keyOf(backup, label, passphrase);
  const partial = partialName(join(path, DATABASE_FILE));
  mkdirSync(path, { recursive: true, mode: 0o700 });
  removeAbandoned(path);
  try {
    const flag = constants.O_WRONLY | constants.O_CREAT | constants.O_EXCL | constants.O_SYNC;
    await writeFile(partial, verifiedDatabase(backup, label, monitor), { flag, mode: 0o600 });
    checkVacant(path, label);
    if (label.keyFile !== null && !existsSync(join(path, KEY_FILE)))
      writeToDisk(join(path, KEY_FILE), label.keyFile);
    renameSync(partial, join(path, DATABASE_FILE));
  } catch (error) {
    throw explainWriteFailure(error, path);
  } finally {
    rmSync(partial, { force: true });
  }
  using held = new DisposableStack();
  const workspace = held.use(new Workspace({ path, key }));
  workspace.write(() => {
    haltCopiedJobs(workspace);
    audit(workspace, {
      action: 'restored',
      what: `The backup of ${label.createdAt}, from ${resolve(backup)}`,
    });
  });
  held.move();
  return workspace;
}
