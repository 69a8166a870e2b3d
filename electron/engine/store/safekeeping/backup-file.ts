// A backup is one file: a copy of the database under the same key, a JSON label, the label's length and a signature.
import { createHash } from 'node:crypto';
import { mkdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { z } from 'zod';
import { UserError } from '../../../contract/errors.ts';
import { chunksOf } from '../../common/bundle.ts';
import { failureOf } from '../../common/failures.ts';
import { version } from '../../common/paths.ts';
import { bytesAt } from '../../formats/output/file-opening.ts';
import { partialName, removeAbandoned, writeToDisk } from '../../formats/output/partial-files.ts';
import { connect, copyInto, formatOf, uriOf } from '../connection.ts';
import { checkDatabaseFile } from '../database-file.ts';
import { parseKeyFile } from '../keys/key-file.ts';
import { readOriginal } from '../read-only.ts';
import { soundKeyFileOf } from '../keys/current-key-file.ts';
import type { WorkspaceAccess } from '../workspace-files.ts';

const SIGNATURE = 'CHARTBAK';
const VERSION = 1;
const END_BYTES = 4 + SIGNATURE.length;
const MOST_LABEL_BYTES = 2 ** 16;

const backupLabel = z.object({
  version: z.literal(VERSION),
  createdAt: z.string(),
  /** Of Chartmark, and of the workspace's format. */
  writtenBy: z.string(),
  format: z.number(),
  /** The key file as it was, or null for a workspace that is not encrypted. */
  keyFile: z.string().nullable(),
  /** Of the database. */
  bytes: z.number(),
  sha256: z.string(),
});
export type BackupLabel = z.infer<typeof backupLabel>;

/** Reads a copy back. Returns its format. */
function checkCopy(copy: string, key: string | null): number {
  using written = connect(copy, key, { readonly: true });
  if (written.pragma('quick_check', { simple: true }) === 'ok' && formatOf(written) > 0)
    return formatOf(written);
  throw new UserError('damaged', 'The workspace is damaged, so no backup was made. Check it.');
}

/** Turns a copy of the database into a backup. */
function appendLabel(
  copy: string,
  facts: Pick<BackupLabel, 'createdAt' | 'writtenBy' | 'format' | 'keyFile'>,
): BackupLabel {
  const digest = createHash('sha256');
  for (const chunk of chunksOf(copy)) digest.update(chunk);
  const label: BackupLabel = {
    version: VERSION,
    ...facts,
    bytes: statSync(copy).size,
    sha256: digest.digest('hex'),
  };
  const text = Buffer.from(JSON.stringify(label));
  const length = Buffer.alloc(4);
  length.writeUInt32LE(text.length);
  writeToDisk(copy, Buffer.concat([text, length, Buffer.from(SIGNATURE)]), 'append');
  return label;
}

/** Blocks until the backup is on the disk and has been read back. `partial` is where it grows meanwhile. */
export function writeBackup(access: WorkspaceAccess, out: string, partial = partialName(out)): BackupLabel {
  checkDatabaseFile(access.path);
  // Read before the copy, so that it goes with the copy's key even if that is changed meanwhile.
  const keyFile = access.key === null ? null : soundKeyFileOf(access.path, access.key).text;
  mkdirSync(dirname(out), { recursive: true });
  removeAbandoned(dirname(out));
  try {
    // Made here so that it is private from its first byte.
    writeToDisk(partial, '');
    const createdAt = new Date().toISOString();
    readOriginal(access, (database) => copyInto(database, partial));
    const format = checkCopy(partial, access.key);
    const label = appendLabel(partial, { createdAt, writtenBy: version, format, keyFile });
    renameSync(partial, out);
    return label;
  } finally {
    rmSync(partial, { force: true });
  }
}

export function damagedBackup(path: string): UserError {
  return new UserError(
    'damaged',
    `${path} has changed since it was written, so it cannot be restored. Try another copy.`,
  );
}

export function readBackupLabel(path: string): BackupLabel {
  const found = statSync(path);
  if (!found.isFile()) throw new UserError('bad-input', `${path} is not a file. A backup is one file.`);
  const end = bytesAt(path, -MOST_LABEL_BYTES, MOST_LABEL_BYTES);
  if (end.length < END_BYTES || end.toString('latin1', end.length - SIGNATURE.length) !== SIGNATURE)
    throw new UserError(
      'damaged',
      `${path} is not a Chartmark backup, or is cut short, as by a copy that did not finish. If it is an archive, unpack it.`,
    );
  const length = end.readUInt32LE(end.length - END_BYTES);
  let content: { version: number };
  try {
    content = JSON.parse(end.subarray(-END_BYTES - length, -END_BYTES).toString());
  } catch {
    throw damagedBackup(path);
  }
  if (content.version > VERSION)
    throw new UserError('newer-format', `${path} was written by a newer Chartmark. Upgrade to restore it.`);
  const { data: label } = backupLabel.safeParse(content);
  if (!label || label.bytes + length + END_BYTES !== found.size) throw damagedBackup(path);
  return label;
}

/** Writes nothing if the backup is damaged, or is not under `oldKey`. */
export function copyBackupUnderKey(
  backup: string,
  oldKey: string,
  out: string,
  { key, keyFile }: { key: string; keyFile: string },
): void {
  try {
    const { createdAt, writtenBy } = readBackupLabel(backup);
    writeToDisk(out, '');
    // SQLite reads as many pages as the header counts, and so never comes to the label.
    using source = connect(uriOf(backup, 'immutable=1'), oldKey, { readonly: true });
    copyInto(source, out, key);
    appendLabel(out, { createdAt, writtenBy, format: checkCopy(out, key), keyFile });
  } catch (error) {
    for (const ending of ['', '-journal']) rmSync(out + ending, { force: true });
    if (!['damaged', 'passphrase-needed'].includes(failureOf(error).code)) throw error;
  }
}

/** Undefined where its label does not say, or cannot be read. */
export function keyIdOfBackup(backup: string): string | undefined {
  try {
    return parseKeyFile(readBackupLabel(backup).keyFile ?? '', backup).keyId;
  } catch {
    return undefined;
  }
}
