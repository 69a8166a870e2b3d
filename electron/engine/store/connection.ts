import Database from 'better-sqlite3-multiple-ciphers';
import { hasPhrase, phraseOf, type Phrase } from '../text/word-search.ts';

export type Connection = Database.Database;

/** Saving a large embedding holds the write lock for this long at most. */
export const LOCK_WAIT_MS = 5 * 60_000;
const MOST_RECENT = 8;

/** `has_words(text, list)`, where `list` is a JSON list of texts as a user typed them. */
function addWordSearch(database: Connection): void {
  // A statement asks the same few things of every row.
  const recent = new Map<string, Phrase[]>();
  database.function('has_words', { deterministic: true }, (text, list) => {
    const sought = String(list);
    if (recent.size > MOST_RECENT) recent.clear();
    const phrases = recent.getOrInsertComputed(sought, () => (JSON.parse(sought) as string[]).map(phraseOf));
    return Number(typeof text === 'string' && hasPhrase(text, phrases));
  });
}

/** Reads nothing yet, so a wrong key shows only at the first statement. */
export function connect(file: string, key: string | null, options: Database.Options = {}): Connection {
  const database = new Database(file, { fileMustExist: true, timeout: LOCK_WAIT_MS, ...options });
  if (key) {
    database.pragma("cipher = 'chacha20'");
    database.pragma(`key = 'raw:${key}'`);
  }
  // Temporary storage would hold notes unencrypted, so it stays in memory.
  database.pragma('temp_store = MEMORY');
  addWordSearch(database);
  return database;
}

export function formatOf(database: Connection): number {
  return database.pragma('user_version', { simple: true }) as number;
}
