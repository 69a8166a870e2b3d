// A backup is one file: a copy of the database under the same key, a JSON label, the label's length and a signature.
import { createHash } from 'node:crypto';
import {
  closeSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { UserError } from '../../contract/errors.ts';
import { chunksOf } from '../common/bundle.ts';
import { version } from '../common/paths.ts';
import { partialName, removeAbandoned, writeToDisk } from '../formats/partial-files.ts';
import { connect, formatOf } from './connection.ts';
import { DATABASE_FILE, KEY_FILE, type WorkspaceAccess } from './workspace-files.ts';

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

/** One moment's state, whatever other processes write meanwhile. Returns its format. */
function copyDatabase({ path, key }: WorkspaceAccess, copy: string): number {
  using open = new DisposableStack();
  const source = open.adopt(connect(join(path, DATABASE_FILE), key), (database) => database.close());
  source.prepare('VACUUM INTO ?').run(copy);
  const written = open.adopt(connect(copy, key, { readonly: true }), (database) => database.close());
  if (written.pragma('quick_check', { simple: true }) !== 'ok')
    throw new UserError('damaged', 'The workspace is damaged, so no backup was made. Check it.');
  return formatOf(written);
}

/** Blocks until the backup is on the disk and has been read back. `partial` is where it grows meanwhile. */
export function writeBackup(access: WorkspaceAccess, out: string, partial = partialName(out)): BackupLabel {
  mkdirSync(dirname(out), { recursive: true });
  removeAbandoned(dirname(out));
  try {
    // Made here so that it is private from its first byte.
    writeToDisk(partial, '');
    const createdAt = new Date().toISOString();
    const format = copyDatabase(access, partial);
    const digest = createHash('sha256');
    for (const chunk of chunksOf(partial)) digest.update(chunk);
    const label: BackupLabel = {
      ...{ version: VERSION, createdAt, writtenBy: version, format },
      keyFile: access.key === null ? null : readFileSync(join(access.path, KEY_FILE), 'utf8'),
      bytes: statSync(partial).size,
      sha256: digest.digest('hex'),
    };
    const [text, length] = [Buffer.from(JSON.stringify(label)), Buffer.alloc(4)];
    length.writeUInt32LE(text.length);
    writeToDisk(partial, Buffer.concat([text, length, Buffer.from(SIGNATURE)]), 'append');
    renameSync(partial, out);
    return label;
  } finally {
    rmSync(partial, { force: true });
  }
}

function lastBytes(path: string, size: number, most: number): Buffer {
  const bytes = Buffer.alloc(Math.min(size, most));
  const file = openSync(path, 'r');
  try {
    readSync(file, bytes, { position: size - bytes.length });
    return bytes;
  } finally {
    closeSync(file);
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
  const end = lastBytes(path, found.size, MOST_LABEL_BYTES);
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
