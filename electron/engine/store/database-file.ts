// What can be told of a database without opening it. SQLite would take an empty file for a new database.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../contract/errors.ts';
import { DATABASE_FILE, LOG_FILE } from './workspace-files.ts';

/** SQLite's default, which every format has used. */
const PAGE_BYTES = 4096;

export function sizeOf(folder: string, name: string): number {
  return statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0;
}

export function damagedDatabase(folder: string, fault: string): UserError {
  return new UserError(
    'damaged',
    `The workspace in ${folder} is damaged: its ${DATABASE_FILE} ${fault}. Nothing was changed. Restore a backup into a new folder.`,
  );
}

export function checkDatabaseFile(folder: string): void {
  const found = statSync(join(folder, DATABASE_FILE), { throwIfNoEntry: false });
  if (!found?.isFile()) throw damagedDatabase(folder, 'is missing');
  if (found.size === 0) throw damagedDatabase(folder, 'is empty');
  // A full disk can leave half a page, which the write-ahead log then has whole.
  if (found.size % PAGE_BYTES !== 0 && (found.size < PAGE_BYTES || sizeOf(folder, LOG_FILE) === 0))
    throw damagedDatabase(folder, 'is cut short, as by a copy that did not finish');
}
