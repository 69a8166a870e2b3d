// What is being written has another name until it is whole. That name says which process writes it.
import { randomBytes } from 'node:crypto';
import { closeSync, constants, openSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { isRunning } from '../common/processes.ts';

/** Other computers may write to the same shared folder. */
const HOST = crc32(hostname()).toString(16);
/** SQLite keeps files of its own beside a database. */
const PARTIAL = new RegExp(`\\.${HOST}-(\\d+)-[0-9a-f]{8}\\.partial(-journal|-wal|-shm)?$`);

export function partialName(path: string): string {
  return `${path}.${HOST}-${process.pid}-${randomBytes(4).toString('hex')}.partial`;
}

/** Removes what killed processes left in a folder, since half an export holds notes too. */
export function removeAbandoned(folder: string): void {
  try {
    for (const name of readdirSync(folder)) {
      const writer = PARTIAL.exec(name)?.[1];
      if (writer && !isRunning(Number(writer))) rmSync(join(folder, name), { recursive: true, force: true });
    }
  } catch {
    // The folder is not there, or not ours to tidy. Whoever writes to it next says so.
  }
}

/** Returns once the bytes are on the disk: by O_SYNC, because Node's permission model refuses fsync. */
export function writeToDisk(path: string, content: string | Uint8Array, how: 'new' | 'append' = 'new'): void {
  const { O_WRONLY, O_SYNC, O_CREAT, O_EXCL, O_APPEND } = constants;
  const file = openSync(path, O_WRONLY | O_SYNC | (how === 'new' ? O_CREAT | O_EXCL : O_APPEND), 0o600);
  try {
    writeFileSync(file, content);
  } finally {
    closeSync(file);
  }
}
