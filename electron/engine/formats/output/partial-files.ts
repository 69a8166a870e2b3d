// What is being written has another name until it is whole. That name says which process writes it.
import { randomBytes } from 'node:crypto';
import { closeSync, constants, openSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { isRunning } from '../../common/processes.ts';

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

/** Puts a renaming on the disk. A folder cannot be flushed without fsync, but a journal is written in order. */
export function flushFolder(folder: string): void {
  const marker = partialName(join(folder, 'flush'));
  try {
    writeToDisk(marker, '\n');
  } catch {
    // The disk is full, but the file itself was written whole, so this is no failure.
  } finally {
    rmSync(marker, { force: true });
  }
}

const ENDING_SIGNALS = ['SIGHUP', 'SIGINT', 'SIGTERM', 'SIGQUIT'] as const;
const underWay = new Set<string>();

function remove(partial: string): void {
  try {
    for (const ending of ['', '-journal'])
      rmSync(partial + ending, { recursive: true, force: true, maxRetries: 3 });
  } catch {
    // Its folder is missing. The error to report is the failure to write, not this one.
  }
}

function removeAll(): void {
  underWay.forEach(remove);
}

/** Another listener stops the work in its own time. Without one, the signal ends the process as it would have. */
function onSignal(signal: NodeJS.Signals): void {
  if (process.listenerCount(signal) > 1) return;
  removeAll();
  listen('off');
  process.kill(process.pid, process.platform === 'win32' ? 'SIGTERM' : signal);
}

function listen(how: 'on' | 'off'): void {
  process[how]('exit', removeAll);
  for (const signal of ENDING_SIGNALS) process[how](signal, onSignal);
}

/** Removes a partial file or folder when it is disposed, or sooner if the process ends, as on a hang-up. */
export function removedAtExit(partial: string): Disposable {
  if (underWay.size === 0) listen('on');
  underWay.add(partial);
  return {
    [Symbol.dispose]() {
      remove(partial);
      underWay.delete(partial);
      if (underWay.size === 0) listen('off');
    },
  };
}
