import { pathToFileURL } from 'node:url';
import Database from 'better-sqlite3-multiple-ciphers';
import { passingValues } from '../measurements/filter.ts';
import { hasPhrase, phraseOf, type Phrase } from '../text/word-search.ts';
import { unpackValues } from './values/value-columns.ts';

// The binding reads this as it loads. Only a URI can open a database that is read-only, or give a copy its own key.
process.env.SQLITE_USE_URI = '1';

export type Connection = Database.Database & Disposable;

/** Saving a large embedding holds the write lock for this long at most. */
export const LOCK_WAIT_MS = 5 * 60_000;
const MOST_RECENT = 8;

/** `has_words(text, list)`, where `list` is a JSON list of texts as a user typed them. */
function addWordSearch(database: Database.Database): void {
  // A statement asks the same few things of every row.
  const recent = new Map<string, Phrase[]>();
  database.function('has_words', { deterministic: true }, (text, list) => {
    const sought = String(list);
    if (recent.size > MOST_RECENT) recent.clear();
    const phrases = recent.getOrInsertComputed(sought, () => (JSON.parse(sought) as string[]).map(phraseOf));
    return Number(typeof text === 'string' && hasPhrase(text, phrases));
  });
}

/** `has_line(text, list)`, where `list` is a JSON list of which one must be a whole line of the text. */
function addLineSearch(database: Database.Database): void {
  const recent = new Map<string, Set<string>>();
  database.function('has_line', { deterministic: true }, (text, list) => {
    if (typeof text !== 'string') return 0;
    if (recent.size > MOST_RECENT) recent.clear();
    const lines = recent.getOrInsertComputed(String(list), (sought) => new Set(JSON.parse(sought)));
    return Number(text.split('\n').some((line) => lines.has(line)));
  });
}

/** `has_value(measured, concept_keys, filter)`, where `filter` is a `ValueFilter` as JSON. */
function addValueSearch(database: Database.Database): void {
  const recent = new Map<string, ReturnType<typeof passingValues>>();
  database.function('has_value', { deterministic: true }, (measured, keys, filter) => {
    if (typeof measured !== 'string') return 0;
    if (recent.size > MOST_RECENT) recent.clear();
    const passing = recent.getOrInsertComputed(String(filter), (sought) => passingValues(JSON.parse(sought)));
    return Number(
      passing(unpackValues(measured), typeof keys === 'string' ? keys.split('\n') : []).length > 0,
    );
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
  addLineSearch(database);
  addValueSearch(database);
  return Object.assign(database, { [Symbol.dispose]: () => void database.close() });
}

export function uriOf(file: string, parameters: string): string {
  // SQLite takes no host in a URI, so a Windows share is written as a path that begins with two slashes.
  const { host, pathname } = pathToFileURL(file);
  return `file://${host && `//${host}`}${pathname}?${parameters}`;
}

/** One moment's state, into a new or empty file. Without a key, the copy has the original's. */
export function copyInto(database: Database.Database, file: string, key?: string): void {
  // The copy takes this on. Without it, words stay in the unused parts of its pages, where no deletion reaches them.
  database.pragma('secure_delete = ON');
  database.prepare('VACUUM INTO ?').run(key ? uriOf(file, `cipher=chacha20&key=raw:${key}`) : file);
}

export function formatOf(database: Database.Database): number {
  return database.pragma('user_version', { simple: true }) as number;
}
