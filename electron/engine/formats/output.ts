// Writing a file or a folder so that it is whole or absent.
import { appendFileSync, constants } from 'node:fs';
import { access, lstat, mkdir, readFile, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { UserError } from '../../contract/errors.ts';
import { partialName, removeAbandoned } from './partial-files.ts';

export interface OutputFile {
  /** Relative to the folder. */
  name: string;
  /** Null where there must be no such file. */
  content: string | null;
  /** Whether it is one of several stretches of the file, which come in order. */
  isPart?: boolean;
}

const absent = (): null => null;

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

export async function writeWholeFile(
  path: string,
  chunks: AsyncIterable<string | Uint8Array>,
  mode?: number,
): Promise<void> {
  const existing = await stat(path).catch(absent);
  if (existing?.isDirectory()) throw new UserError('usage', `${path} is a folder. Name a file to write.`);
  // A pipe or a device is written to, never replaced.
  if (existing && !existing.isFile()) return writeFile(path, chunks);
  if (existing) await access(path, constants.W_OK);
  const target = existing ? await realpath(path) : path;
  await mkdir(dirname(target), { recursive: true });
  removeAbandoned(dirname(target));
  const partial = partialName(target);
  try {
    // Notes stay as private as the file that they replace.
    await writeFile(partial, chunks, {
      flag: 'wx',
      mode: mode ?? (existing ? existing.mode & 0o777 : undefined),
    });
    await rename(partial, target);
  } catch (error) {
    await rm(partial, { force: true }).catch(absent);
    throw error;
  }
}

export async function writeTextFile(path: string, text: string, mode?: number): Promise<void> {
  await writeWholeFile(path, Readable.from([text]), mode).catch((error) =>
    Promise.reject(explainWriteFailure(error, path)),
  );
}

/** True if the folder already has exactly this. Throws if it has something else by that name. */
async function isInPlace(folder: string, { name, content, isPart }: OutputFile): Promise<boolean> {
  const path = join(folder, name);
  const existing = await lstat(path).catch(absent);
  if (!existing) return content === null;
  if (!isPart && content !== null && existing.isFile() && (await readFile(path)).equals(Buffer.from(content)))
    return true;
  throw new UserError(
    'already-exists',
    `${path} already exists and differs. Export to a new or empty folder.`,
  );
}

/** Adds files to a folder, all or none. What the folder already holds is never changed. */
export async function writeWholeFolder(folder: string, files: AsyncIterable<OutputFile>): Promise<void> {
  const existing = await stat(folder).catch(absent);
  if (existing && !existing.isDirectory())
    throw new UserError('usage', `${folder} is a file. Name a folder to write.`);
  const partial = partialName(existing ? join(folder, 'export') : folder);
  removeAbandoned(dirname(partial));
  const staged = new Set<string>();
  const added: string[] = [];
  try {
    await mkdir(partial, { recursive: true });
    for await (const file of files) {
      if (file.isPart && staged.has(file.name)) {
        appendFileSync(join(partial, file.name), file.content!);
        continue;
      }
      if ((existing && (await isInPlace(folder, file))) || file.content === null) continue;
      await mkdir(dirname(join(partial, file.name)), { recursive: true });
      await writeFile(join(partial, file.name), file.content, { flag: 'wx' });
      staged.add(file.name);
    }
    if (!existing) return await rename(partial, folder);
    for (const name of staged) {
      const newFolder = await mkdir(dirname(join(folder, name)), { recursive: true });
      if (newFolder) added.push(newFolder);
      await rename(join(partial, name), join(folder, name));
      added.push(join(folder, name));
    }
  } catch (error) {
    for (const path of added) await rm(path, { recursive: true, force: true }).catch(absent);
    throw error;
  } finally {
    await rm(partial, { recursive: true, force: true }).catch(absent);
  }
}
