import Database from 'better-sqlite3-multiple-ciphers';

export type Connection = Database.Database;

/** Saving a large embedding holds the write lock for this long at most. */
export const LOCK_WAIT_MS = 5 * 60_000;

/** Reads nothing yet, so a wrong key shows only at the first statement. */
export function connect(file: string, key: string | null, options: Database.Options = {}): Connection {
  const database = new Database(file, { fileMustExist: true, timeout: LOCK_WAIT_MS, ...options });
  if (key) {
    database.pragma("cipher = 'chacha20'");
    database.pragma(`key = 'raw:${key}'`);
  }
  // Temporary storage would hold notes unencrypted, so it stays in memory.
  database.pragma('temp_store = MEMORY');
  return database;
}

export function formatOf(database: Connection): number {
  return database.pragma('user_version', { simple: true }) as number;
}
