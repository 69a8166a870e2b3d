import { statSync, type Dirent } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, resolve, sep } from 'node:path';
import type { FolderListing } from '../../electron/contract/bridge.ts';
import type { Outcome } from '../../electron/contract/channel.ts';

const byName = new Intl.Collator('en', { numeric: true }).compare;

function isFolder(entry: Dirent): boolean {
  if (!entry.isSymbolicLink()) return entry.isDirectory();
  try {
    return statSync(join(entry.parentPath, entry.name)).isDirectory();
  } catch {
    return false;
  }
}

export async function listFolder(typed = '~'): Promise<Outcome<FolderListing>> {
  const path = resolve(homedir(), typed.trim().replace(/^~(?=$|[\\/])/, '.'));
  try {
    const entries = (await readdir(path, { withFileTypes: true }))
      .filter(({ name }) => !name.startsWith('.'))
      .map((entry) => ({ name: entry.name, folder: isFolder(entry) }))
      .sort((a, b) => Number(b.folder) - Number(a.folder) || byName(a.name, b.name));
    const parent = dirname(path) === path ? null : dirname(path);
    return { ok: true, value: { path, parent, separator: sep, entries } };
  } catch (error) {
    return ['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')
      ? { ok: false, error: { code: 'not-found', message: `There is no folder at ${path}.` } }
      : { ok: false, error: { code: 'no-access', message: `The folder ${path} cannot be read.` } };
  }
}
