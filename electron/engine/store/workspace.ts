import { mkdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type Database from 'better-sqlite3-multiple-ciphers';
import { UserError } from '../../contract/errors.ts';
import { BACKUP_EXTENSION } from '../../contract/safekeeping/workspace.ts';
import { failureOf } from '../common/failures.ts';
import { writeToDisk } from '../formats/output/partial-files.ts';
import { writeBackup } from './safekeeping/backup-file.ts';
import { connect, formatOf, LOCK_WAIT_MS, type Connection } from './connection.ts';
import { checkDatabaseFile, damagedDatabase } from './database-file.ts';
import { checkPassphrase, createKeyFile } from './keys/key-file.ts';
import { migrate } from './schema/migrate.ts';
import { migrations } from './schema/migrations.ts';
import { isWritable, makeTemporaryCopy, readOnlyError } from './read-only.ts';
import { keyMismatchError } from './keys/current-key-file.ts';
import {
  BACKUPS_FOLDER,
  DATABASE_FILE,
  inspectWorkspace,
  KEY_FILE,
  OWN_FILES,
  type WorkspaceAccess,
} from './workspace-files.ts';

export type { WorkspaceAccess } from './workspace-files.ts';

export function checkNotNewer(format: number, what: string): void {
  if (format <= migrations.length) return;
  throw new UserError(
    'newer-format',
    `${what} was written by a newer Chartmark (format ${format}; this one reads up to ${migrations.length}). Upgrade to open it. Nothing was changed.`,
  );
}

/** SQLite's name for a database with no file. A workspace's path is absolute, so it is never this. */
const IN_MEMORY = ':memory:';

/** A connection to a workspace's database. Any number of processes may hold one. */
export class Workspace {
  readonly access: WorkspaceAccess;
  readonly #database: Connection;
  readonly #resources: DisposableStack;
  readonly #statements = new Map<string, Database.Statement>();

  static create(folder: string, passphrase: string | null): Workspace {
    const path = resolve(folder);
    const { exists, encrypted } = inspectWorkspace(path);
    if (exists || encrypted) throw new UserError('already-exists', `${path} already holds a workspace.`);
    if (passphrase !== null) checkPassphrase(passphrase);
    mkdirSync(path, { recursive: true, mode: 0o700 });
    try {
      const key = passphrase === null ? null : createKeyFile(join(path, KEY_FILE), passphrase);
      // Made here so that it is private. SQLite gives the files beside it the same mode.
      writeToDisk(join(path, DATABASE_FILE), '');
      return new Workspace({ path, key }, true);
    } catch (error) {
      // Half a workspace would block the next attempt. EEXIST means that the files are another process's.
      if ((error as NodeJS.ErrnoException).code === 'EEXIST') throw error;
      for (const name of OWN_FILES) rmSync(join(path, name), { force: true });
      throw error;
    }
  }

  /** For work that stores nothing. No part of it reaches the disk. */
  static inMemory(): Workspace {
    return new Workspace({ path: IN_MEMORY, key: null }, true);
  }

  constructor({ path, key, copy }: WorkspaceAccess, isNew = false) {
    using resources = new DisposableStack();
    this.access = { path, key };
    try {
      if (!isNew && !copy) checkDatabaseFile(path);
      if (!isNew && !copy && !isWritable(path))
        copy = resources.adopt(makeTemporaryCopy(this.access), (own) =>
          rmSync(own.path, { recursive: true, force: true }),
        );
      if (copy) this.access.copy = copy;
      const source = copy ?? this.access;
      const file = path === IN_MEMORY ? path : join(source.path, DATABASE_FILE);
      this.#database = resources.use(connect(file, source.key, { fileMustExist: !isNew }));
      // Nothing has been written yet, so a file that cannot be used is left exactly as it was.
      checkNotNewer(this.formatVersion, 'This workspace');
      if (!isNew && this.formatVersion === 0) throw damagedDatabase(path, 'holds no workspace');
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'SQLITE_CORRUPT') throw damagedDatabase(path, 'is cut short, or cannot be read');
      throw code === 'SQLITE_NOTADB' ? keyMismatchError(this.access) : error;
    }
    for (const setting of [
      'journal_mode = WAL',
      'synchronous = FULL',
      'foreign_keys = ON',
      'secure_delete = ON',
      `journal_size_limit = ${2 ** 26}`,
    ]) {
      this.#database.pragma(setting);
    }
    this.#migrate();
    this.#resources = resources.move();
  }

  /** It is then read through a temporary copy, and whatever is written there is thrown away. */
  get isReadOnly(): boolean {
    return this.access.copy !== undefined;
  }

  checkWritable(): void {
    if (this.isReadOnly) throw readOnlyError();
  }

  checkEncrypted(): void {
    if (this.access.key === null)
      throw new UserError('bad-input', 'This workspace is not encrypted, so it has no passphrase.');
  }

  get formatVersion(): number {
    return formatOf(this.#database);
  }

  get bytesInUse(): number {
    const [pages, free, size] = ['page_count', 'freelist_count', 'page_size'].map(
      (name) => this.#database.pragma(name, { simple: true }) as number,
    );
    return (pages - free) * size;
  }

  /** A prepared statement, kept for reuse. Only `store/` calls this. */
  sql<Row = unknown>(source: string): Database.Statement<unknown[], Row> {
    const statement = this.#statements.getOrInsertComputed(source, () => this.#database.prepare(source));
    return statement as Database.Statement<unknown[], Row>;
  }

  /** The first column of a query's first row. */
  value<Value>(source: string, ...parameters: unknown[]): Value | undefined {
    return this.sql<Value>(source)
      .pluck()
      .get(...parameters);
  }

  /** The first column of every row. */
  column<Value>(source: string, ...parameters: unknown[]): Value[] {
    return this.sql<Value>(source)
      .pluck()
      .all(...parameters);
  }

  exists(source: string, ...parameters: unknown[]): boolean {
    return this.sql(source).get(...parameters) !== undefined;
  }

  /** All of `work` is saved, or none of it. */
  write<Result>(work: () => Result): Result {
    return this.#database.transaction(work).immediate();
  }

  /** `work` sees one state of the workspace, whatever other processes write meanwhile. */
  read<Result>(work: () => Result): Result {
    return this.#database.transaction(work).deferred();
  }

  /** Changes a setting of this connection. */
  pragma(setting: string): void {
    this.#database.pragma(setting);
  }

  /** `work` waits only this long for another process's lock. */
  waitingAtMost<Result>(milliseconds: number, work: () => Result): Result {
    this.#database.pragma(`busy_timeout = ${milliseconds}`);
    try {
      return work();
    } finally {
      this.#database.pragma(`busy_timeout = ${LOCK_WAIT_MS}`);
    }
  }

  /** Reads every page, so it takes a while on a large workspace. `integrity_check` compares the indexes too. */
  problems(check: 'quick_check' | 'integrity_check(20)' = 'quick_check'): string[] {
    const faults = this.column<string>(`PRAGMA ${check}`);
    const orphans = this.value<number>('SELECT count(*) FROM pragma_foreign_key_check')!;
    return [
      ...faults.filter((fault) => fault !== 'ok'),
      ...(orphans > 0 ? [`${orphans} rows refer to something that is missing.`] : []),
    ];
  }

  close(): void {
    this.#resources.dispose();
  }

  [Symbol.dispose](): void {
    this.close();
  }

  #migrate(): void {
    const found = this.formatVersion;
    if (found === migrations.length) return;
    if (found > 0 && !this.isReadOnly) this.#backUp(found);
    migrate(this.#database, migrations);
  }

  /** Named by the day, so that a migration which keeps failing does not fill the disk with backups. */
  #backUp(format: number): void {
    const name = `${new Date().toISOString().slice(0, 10)}-format-${format}${BACKUP_EXTENSION}`;
    try {
      writeBackup(this.access, join(this.access.path, BACKUPS_FOLDER, name));
    } catch (error) {
      const { code, message } = failureOf(error);
      throw new UserError(
        code,
        `This workspace must be upgraded, and the backup that comes first failed. ${message}`,
      );
    }
  }
}
