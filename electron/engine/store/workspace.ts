import { existsSync, mkdirSync, realpathSync, rmSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import Database from 'better-sqlite3-multiple-ciphers';
import { MIN_PASSPHRASE_LENGTH } from '../../contract/calls.ts';
import { UserError } from '../../contract/errors.ts';
import { createKeyFile, readKeyFile } from './key-file.ts';
import { migrations } from './migrations.ts';

const DATABASE_FILE = 'workspace.db';
const KEY_FILE = 'workspace.key';
const OWN_FILES = [KEY_FILE, DATABASE_FILE, `${DATABASE_FILE}-wal`, `${DATABASE_FILE}-shm`];
/** Saving a large embedding holds the write lock for this long at most. */
const LOCK_WAIT_MS = 5 * 60_000;

/** All that another process needs to open the same workspace. It travels only over a private pipe. */
export interface WorkspaceAccess {
  path: string;
  key: string | null;
}

export function inspectWorkspace(path: string): { exists: boolean; encrypted: boolean } {
  return { exists: existsSync(join(path, DATABASE_FILE)), encrypted: existsSync(join(path, KEY_FILE)) };
}

/** An export replaces the file that it is told to write, which must never be part of any workspace. */
export function checkNotWorkspaceFile(path: string): void {
  if (!existsSync(path) || !OWN_FILES.includes(basename(realpathSync(path)).toLowerCase())) return;
  throw new UserError('usage', `${path} is part of a workspace. Write to another file.`);
}

/** A connection to a workspace's database. Any number of processes may hold one. */
export class Workspace {
  readonly access: WorkspaceAccess;
  readonly #database: Database.Database;
  readonly #statements = new Map<string, Database.Statement>();

  static create(folder: string, passphrase: string | null): Workspace {
    const path = resolve(folder);
    const { exists, encrypted } = inspectWorkspace(path);
    if (exists || encrypted) throw new UserError('already-exists', `${path} already holds a workspace.`);
    if (passphrase !== null && passphrase.length < MIN_PASSPHRASE_LENGTH) {
      throw new UserError('bad-input', `A passphrase needs at least ${MIN_PASSPHRASE_LENGTH} characters.`);
    }
    mkdirSync(path, { recursive: true, mode: 0o700 });
    try {
      const key = passphrase === null ? null : createKeyFile(join(path, KEY_FILE), passphrase);
      return new Workspace({ path, key }, true);
    } catch (error) {
      // Half a workspace would block the next attempt. EEXIST means that the files are another process's.
      if ((error as NodeJS.ErrnoException).code === 'EEXIST') throw error;
      for (const name of OWN_FILES) rmSync(join(path, name), { force: true });
      throw error;
    }
  }

  static open(folder: string, passphrase?: string): Workspace {
    const path = resolve(folder);
    const { exists, encrypted } = inspectWorkspace(path);
    if (!exists) throw new UserError('no-workspace', `There is no workspace in ${path}.`);
    if (!encrypted) return new Workspace({ path, key: null });
    if (passphrase === undefined)
      throw new UserError('passphrase-needed', 'This workspace needs its passphrase.');
    return new Workspace({ path, key: readKeyFile(join(path, KEY_FILE), passphrase) });
  }

  constructor(access: WorkspaceAccess, isNew = false) {
    this.access = access;
    this.#database = new Database(join(access.path, DATABASE_FILE), {
      fileMustExist: !isNew,
      timeout: LOCK_WAIT_MS,
    });
    try {
      this.#unlock();
      // Temporary storage would hold notes unencrypted, so it stays in memory.
      for (const setting of [
        'journal_mode = WAL',
        'synchronous = FULL',
        'foreign_keys = ON',
        'temp_store = MEMORY',
        'secure_delete = ON',
        `journal_size_limit = ${2 ** 26}`,
      ]) {
        this.#database.pragma(setting);
      }
      this.#migrate();
    } catch (error) {
      this.#database.close();
      throw error;
    }
  }

  get formatVersion(): number {
    return this.#database.pragma('user_version', { simple: true }) as number;
  }

  /** A prepared statement, kept for reuse. Only `store/` calls this. */
  sql<Row = unknown>(source: string): Database.Statement<unknown[], Row> {
    const statement = this.#statements.getOrInsertComputed(source, () => this.#database.prepare(source));
    return statement as Database.Statement<unknown[], Row>;
  }

  /** All of `work` is saved, or none of it. */
  write<Result>(work: () => Result): Result {
    return this.#database.transaction(work).immediate();
  }

  /** `work` sees one state of the workspace, whatever other processes write meanwhile. */
  read<Result>(work: () => Result): Result {
    return this.#database.transaction(work).deferred();
  }

  /** Reads every page, so it takes a while on a large workspace. */
  problems(): string[] {
    const faults = this.sql<string>('PRAGMA quick_check').pluck().all();
    const orphans = this.sql('PRAGMA foreign_key_check').all().length;
    return [
      ...faults.filter((fault) => fault !== 'ok'),
      ...(orphans > 0 ? [`${orphans} rows refer to something that is missing.`] : []),
    ];
  }

  close(): void {
    this.#database.close();
  }

  [Symbol.dispose](): void {
    this.close();
  }

  /** Reads only, so that a file which cannot be used is left exactly as it was. */
  #unlock(): void {
    const { path, key } = this.access;
    if (key) {
      this.#database.pragma("cipher = 'chacha20'");
      this.#database.pragma(`key = 'raw:${key}'`);
    }
    let version: number;
    try {
      version = this.formatVersion;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'SQLITE_NOTADB') throw error;
      const cause = key ? `belongs with another ${KEY_FILE}` : `is encrypted and its ${KEY_FILE} is missing`;
      throw new UserError('damaged', `The database in ${path} is damaged, or ${cause}. Nothing was changed.`);
    }
    if (version > migrations.length) {
      throw new UserError(
        'newer-format',
        `This workspace was written by a newer Chartmark (format ${version}; this one reads up to ${migrations.length}). Upgrade to open it. Nothing was changed.`,
      );
    }
  }

  #migrate(): void {
    if (this.formatVersion === migrations.length) return;
    this.write(() => {
      // Read again under the lock: another process may have been first.
      for (const migration of migrations.slice(this.formatVersion)) this.#database.exec(migration);
      this.#database.pragma(`user_version = ${migrations.length}`);
    });
  }
}
