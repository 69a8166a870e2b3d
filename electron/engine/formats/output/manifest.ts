// A checksum of each file that was written, to tell an export that may be replaced from one that somebody has edited.
import { hash } from 'node:crypto';
import { globSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { crc32 } from 'node:zlib';
import { z } from 'zod';
import { dataFolder } from '../../common/paths.ts';

const FOLDER = join(dataFolder, 'written');
const MOST_KEPT = 1000;

/** Names are stored as hashes, because one may be a patient's. */
const hashed = (name: string): string => hash('sha256', name, 'hex').slice(0, 24);

export class Checksum {
  #bytes = 0;
  #crc = 0;

  static of(chunks: Iterable<Uint8Array>): string {
    const sum = new Checksum();
    for (const chunk of chunks) sum.add(chunk);
    return sum.toString();
  }

  add(chunk: Uint8Array): void {
    this.#bytes += chunk.length;
    if (chunk.length > 0) this.#crc = crc32(chunk, this.#crc);
  }

  toString(): string {
    return `${this.#bytes}-${this.#crc}`;
  }
}

const stored = z.record(z.string(), z.object({ format: z.string(), checksum: z.string() }));
type Entry = z.infer<typeof stored>[string];

function dropOldest(): void {
  const paths = readdirSync(FOLDER).map((name) => join(FOLDER, name));
  if (paths.length <= MOST_KEPT) return;
  const dated = paths.map((path) => ({ path, at: statSync(path).mtimeMs })).sort((a, b) => b.at - a.at);
  for (const { path } of dated.slice(MOST_KEPT / 2)) rmSync(path, { force: true });
}

/** The checksums of one exported file or folder. Without them a file is judged by its contents, so no failure here stops an export. */
export class Manifest {
  readonly #path: string;
  #entries: Record<string, Entry> = {};

  /** `place` has its links resolved. */
  constructor(place: string) {
    this.#path = join(FOLDER, hashed(place));
    try {
      this.#entries = stored.parse(JSON.parse(readFileSync(this.#path, 'utf8')));
    } catch {
      // Nothing was written there, or not from this account.
    }
  }

  /** `name` is a file's below the folder, or empty where the place is one file. */
  entryOf(name: string): Entry | undefined {
    return this.#entries[hashed(name)];
  }

  /** The files that earlier exports of this format wrote in the folder, other than these, and that are still there. */
  othersIn(folder: string, format: string, names: Set<string>): string[] {
    const own = new Set(names.values().map(hashed));
    const isOther = (key: string): boolean => !own.has(key) && this.#entries[key]?.format === format;
    const sought = new Set(Object.keys(this.#entries).filter(isOther));
    if (sought.size === 0) return [];
    const found = globSync('**', { cwd: folder })
      .map((name) => name.replaceAll(sep, '/'))
      .filter((name) => sought.delete(hashed(name)));
    for (const gone of sought) delete this.#entries[gone];
    return found;
  }

  /** The old manifest is removed before `move` runs: after a kill, it would make the new files seem edited. */
  renew(format: string, checksums: [name: string, checksum: Checksum | undefined][], move: () => void): void {
    this.#attempt(() => rmSync(this.#path, { force: true }));
    try {
      move();
      for (const [name, sum] of checksums)
        if (sum) this.#entries[hashed(name)] = { format, checksum: sum.toString() };
        else delete this.#entries[hashed(name)];
    } finally {
      this.#attempt(() => {
        mkdirSync(FOLDER, { recursive: true, mode: 0o700 });
        writeFileSync(this.#path, JSON.stringify(this.#entries), { mode: 0o600 });
        dropOldest();
      });
    }
  }

  #attempt(work: () => void): void {
    try {
      work();
    } catch {
      // The home folder is read-only or full.
    }
  }
}
