// Reads the start or end of a file, to tell what wrote it.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { constants } from 'node:zlib';

export const SHORT_BYTES = 2 ** 14;
/** Lets zlib unpack the start of a stream. */
export const UNFINISHED = { finishFlush: constants.Z_SYNC_FLUSH };

/** A negative position counts from the end. */
export function bytesAt(path: string, position: number, most = SHORT_BYTES): Buffer {
  const file = openSync(path, 'r');
  try {
    const { size } = fstatSync(file);
    const bytes = Buffer.alloc(Math.min(most, size));
    const from = position < 0 ? Math.max(0, size + position) : position;
    return bytes.subarray(0, readSync(file, bytes, { position: from }));
  } finally {
    closeSync(file);
  }
}

export const opening = (path: string, most?: number): string => bytesAt(path, 0, most).toString();
export const opensWith =
  (pattern: RegExp, most?: number) =>
  (path: string): boolean =>
    pattern.test(opening(path, most));
