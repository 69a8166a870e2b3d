// Bytes that can be read more than once: a file, or something unpacked from one.
import { createReadStream, readFileSync, statSync } from 'node:fs';
import { Readable } from 'node:stream';
import { extensionOf } from '../file-kinds.ts';
import { MAX_NESTING, MAX_STREAM_BYTES, UNPACKING } from '../limits.ts';
import { refuse, tooLarge } from '../wording.ts';

export interface Content {
  /** For the report. What an archive holds is named below the archive. */
  path: string;
  extension: string;
  /** Null where only unpacking would tell. */
  size: number | null;
  /** Where it is on the disk, if it is. */
  file?: string;
  /** All of it, if it is in memory. */
  bytes?: Buffer;
  open(): Promise<Readable>;
  /** How many containers it is in. */
  nesting: number;
  /** How many more bytes the outermost file may unpack to. All that it holds share this count. */
  unpackLimit: { bytes: number };
}

const READ_AT_ONCE = 1_000_000;

export const inMemory = (bytes: Buffer): Pick<Content, 'size' | 'bytes' | 'open'> => ({
  size: bytes.length,
  bytes,
  open: async () => Readable.from([bytes]),
});

export function fileContent(path: string): Content {
  const stats = statSync(path);
  // Opening a pipe or a device could wait for ever.
  if (!stats.isFile()) refuse('It is not an ordinary file.');
  const { size } = stats;
  if (size > MAX_STREAM_BYTES) refuse(tooLarge('a file', MAX_STREAM_BYTES));
  const unpackLimit = {
    bytes: Math.min(MAX_STREAM_BYTES, Math.max(UNPACKING.leastBytes, UNPACKING.ratio * size)),
  };
  const own = { path, extension: extensionOf(path), file: path, nesting: 0, unpackLimit };
  // Not on the thread pool: while all cores are tagging, the four waits for it take longer than the read.
  return size <= READ_AT_ONCE
    ? { ...own, ...inMemory(readFileSync(path)) }
    : { ...own, size, open: async () => createReadStream(path) };
}

/** The limits that a file inside this container inherits. */
export function within({ nesting, unpackLimit }: Content): Pick<Content, 'nesting' | 'unpackLimit'> {
  if (nesting >= MAX_NESTING)
    refuse(`It is packed more than ${MAX_NESTING} levels deep, which is the limit.`);
  return { nesting: nesting + 1, unpackLimit };
}

export function countUnpacked({ unpackLimit }: Content, bytes: number): void {
  if (bytes > unpackLimit.bytes)
    refuse(`It unpacks to more than the limit of ${UNPACKING.ratio} times its size. Unpack it first.`);
  unpackLimit.bytes -= bytes;
}

/** At least `most` bytes, or all that there are. */
export async function firstBytes(content: Content, most: number): Promise<Buffer> {
  if (content.bytes) return content.bytes;
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of await content.open()) {
    chunks.push(chunk);
    if ((length += chunk.length) >= most) break;
  }
  return Buffer.concat(chunks);
}

export async function allBytes(content: Content, limit: number, what: string): Promise<Buffer> {
  const bytes = (content.size ?? 0) > limit ? null : await firstBytes(content, limit + 1);
  return bytes && bytes.length <= limit ? bytes : refuse(tooLarge(what, limit));
}
