// Writing a file or a folder so that it is whole or absent, private, and on the disk when it is done.
import { constants, existsSync, mkdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { access, mkdir, open, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { UserError } from '../../../contract/errors.ts';
import type { OutputFile } from '../writer.ts';
import { checkReplaceable, isStream, realPlace, type Destination, type Evidence } from './destination.ts';
import { flushFolder, partialName, removeAbandoned, removedAtExit } from './partial-files.ts';
import { Checksum, Manifest } from './manifest.ts';

/** The failure in plain words, where it is one that the user can act on. */
export function explainWriteFailure(error: unknown, path: string): unknown {
  switch (error instanceof Error && 'syscall' in error && (error as NodeJS.ErrnoException).code) {
    case 'ENOSPC':
    case 'EDQUOT':
      return new UserError('disk-full', `There is not enough room on the disk for ${path}.`);
    case 'EFBIG':
      return new UserError('disk-full', `${path} would be larger than this disk allows a file to be.`);
    case 'EACCES':
    case 'EPERM':
    case 'EROFS':
    case 'EBUSY':
      return new UserError(
        'no-access',
        `${path} cannot be written: it is read-only, or open in another program.`,
      );
    case 'ENOTDIR':
    case 'EEXIST':
      return new UserError('usage', `${path} cannot be written: a file stands where a folder is needed.`);
    case 'ENOENT':
    case 'ENAMETOOLONG':
      return new UserError(
        'usage',
        `${path} cannot be written: its drive is not there, or its name is too long.`,
      );
    default:
      return error;
  }
}

/** Every write waits for the disk, so they are few and large, and those of several files overlap. */
const BATCH = { bytes: 2 ** 22, files: 64 };
const PRIVATE_FOLDER = { recursive: true, mode: 0o700 };

/** Files that are being written under a partial name, each private to its owner from its first byte. */
class Staging {
  readonly checksums = new Map<string, Checksum>();
  readonly #partial: string;
  #waiting = new Map<string, Uint8Array[]>();
  #bytes = 0;

  constructor(partial: string) {
    this.#partial = partial;
  }

  /** With the empty name, the partial is itself the file. */
  async add(name: string, content: string | Uint8Array): Promise<void> {
    const chunk = typeof content === 'string' ? Buffer.from(content) : content;
    this.checksums.getOrInsertComputed(name, () => new Checksum()).add(chunk);
    this.#waiting.getOrInsert(name, []).push(chunk);
    this.#bytes += chunk.length;
    if (this.#bytes >= BATCH.bytes || this.#waiting.size >= BATCH.files) await this.flush();
  }

  async flush(): Promise<void> {
    const { O_WRONLY, O_CREAT, O_APPEND, O_SYNC } = constants;
    const writes = [...this.#waiting].map(async ([name, chunks]) => {
      const path = join(this.#partial, name);
      await mkdir(dirname(path), PRIVATE_FOLDER);
      await using file = await open(path, O_WRONLY | O_CREAT | O_APPEND | O_SYNC, 0o600);
      const bytes = Buffer.concat(chunks);
      for (let done = 0; done < bytes.length;) done += (await file.write(bytes, done)).bytesWritten;
    });
    this.#waiting = new Map();
    this.#bytes = 0;
    // None may still be under way when a failure has the partial removed.
    await Promise.allSettled(writes);
    await Promise.all(writes);
  }
}

function explained<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  return work().catch((error) => Promise.reject(explainWriteFailure(error, path)));
}

export function writeWholeFile(
  destination: Destination,
  chunks: AsyncIterable<string | Uint8Array> | Iterable<string | Uint8Array>,
  evidence?: Evidence,
): Promise<void> {
  const { out, format } = destination;
  return explained(out, async () => {
    if (isStream(out)) return writeFile(out, chunks);
    checkReplaceable(destination, evidence);
    if (existsSync(out)) await access(out, constants.W_OK);
    const target = realPlace(out);
    await mkdir(dirname(target), PRIVATE_FOLDER);
    removeAbandoned(dirname(target));
    const partial = partialName(target);
    using held = new DisposableStack();
    held.use(removedAtExit(partial));
    const staging = new Staging(partial);
    await staging.add('', '');
    for await (const chunk of chunks) await staging.add('', chunk);
    await staging.flush();
    // Something may have been put there meanwhile.
    checkReplaceable(destination, evidence);
    new Manifest(target).renew(format, [...staging.checksums], () => renameSync(partial, target));
    flushFolder(dirname(target));
  });
}

export function writeTextFile(destination: Destination, text: string): Promise<void> {
  return writeWholeFile(destination, [text], { checksum: Checksum.of([Buffer.from(text)]) });
}

/** All or none, and in one turn of the event loop, so that no signal's handler comes between two files. */
function moveIn(partial: string, folder: string, names: string[]): void {
  const undoing: (() => void)[] = [];
  function move(from: string, to: string): void {
    const newFolder = mkdirSync(dirname(to), PRIVATE_FOLDER);
    if (newFolder) undoing.push(() => rmSync(newFolder, { recursive: true }));
    renameSync(from, to);
    undoing.push(() => renameSync(to, from));
  }
  try {
    // The old ones go first: a power cut may leave too few files, but never some of each export.
    for (const name of names)
      if (existsSync(join(folder, name))) move(join(folder, name), join(partial, 'old', name));
    for (const name of names)
      if (existsSync(join(partial, 'new', name))) move(join(partial, 'new', name), join(folder, name));
  } catch (error) {
    for (const undo of undoing.reverse()) undo();
    throw error;
  }
}

/**
 * Writes files into a folder, all or none. An earlier export that shares a file with this one is replaced as a whole,
 * and any other is added to. Returns how many of its other files were removed, or kept.
 */
export function writeWholeFolder(
  destination: Destination,
  files: AsyncIterable<OutputFile> | Iterable<OutputFile>,
): Promise<{ removed: number; kept: number }> {
  const { out, format } = destination;
  return explained(out, async () => {
    const folder = realPlace(out);
    const exists = existsSync(out);
    if (exists && !statSync(folder).isDirectory())
      throw new UserError('usage', `${out} is a file. Name a folder to write.`);
    const partial = partialName(exists ? join(folder, 'export') : folder);
    removeAbandoned(dirname(partial));
    using held = new DisposableStack();
    held.use(removedAtExit(partial));
    await mkdir(join(partial, 'new'), PRIVATE_FOLDER);
    const staging = new Staging(join(partial, 'new'));
    const manifest = new Manifest(folder);
    const names = new Set<string>();
    const check = (name: string): void =>
      checkReplaceable(
        destination,
        { checksum: staging.checksums.get(name)?.toString() },
        { name, manifest },
      );
    for await (const { name, content } of files) {
      if (content !== null) await staging.add(name, content);
      if (exists && !names.has(name)) check(name);
      names.add(name);
    }
    await staging.flush();
    const isNew = !existsSync(folder);
    const others = isNew ? [] : manifest.othersIn(folder, format, names);
    const isRepeat = (name: string): boolean =>
      manifest.entryOf(name)?.format === format && existsSync(join(folder, name));
    const removed = names.values().some(isRepeat) ? others : [];
    for (const name of removed) names.add(name);
    if (!isNew) names.forEach(check);
    manifest.renew(
      format,
      [...names].map((name) => [name, staging.checksums.get(name)]),
      () => (isNew ? renameSync(join(partial, 'new'), folder) : moveIn(partial, folder, [...names])),
    );
    flushFolder(folder);
    return { removed: removed.length, kept: others.length - removed.length };
  });
}
