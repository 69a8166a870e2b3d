// Imported vocabularies. Part of a migration, so once released it never changes.

export const vocabulariesSchema = `
  -- While its job is writing it, a vocabulary has no name, and nothing can find it.
  CREATE TABLE vocabularies (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT UNIQUE COLLATE NOCASE,
    job_id INTEGER REFERENCES jobs ON DELETE SET NULL,
    key_version INTEGER NOT NULL,
    stamp INTEGER,
    summary TEXT
  ) STRICT;`;

export const VOCABULARY_TABLES = ['concepts', 'names', 'words', 'search', 'links', 'codes', 'retired'];

/** Each vocabulary has tables of its own, so that deleting millions of names takes seconds and slows no other. */
export const vocabularyTables = (prefix: string): string[] => [
  // \`rank\` says how good its name is, while a better one may still come.
  `CREATE TABLE ${prefix}_concepts (
    code TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    rank INTEGER NOT NULL,
    kind TEXT,
    type TEXT,
    omop TEXT CHECK (omop IN ('standard', 'source'))
  ) STRICT`,
  // Hashes keep the indexes a fraction of the size that the texts would.
  `CREATE TABLE ${prefix}_names (
    id INTEGER PRIMARY KEY,
    code TEXT NOT NULL,
    text TEXT NOT NULL,
    role INTEGER NOT NULL,
    text_hash INTEGER NOT NULL,
    key_hash INTEGER NOT NULL,
    UNIQUE (code, text_hash)
  ) STRICT`,
  `CREATE INDEX ${prefix}_names_by_key ON ${prefix}_names (key_hash)`,
  `CREATE TABLE ${prefix}_words (word TEXT PRIMARY KEY, names INTEGER NOT NULL) STRICT, WITHOUT ROWID`,
  // The words of each name's key. A row's id begins with their number, so the shortest names are found first.
  `CREATE VIRTUAL TABLE ${prefix}_search USING fts5 (
    key, content = '', detail = none, columnsize = 0, tokenize = "ascii tokenchars '.'"
  )`,
  `CREATE TABLE ${prefix}_links (
    child TEXT NOT NULL,
    parent TEXT NOT NULL,
    is_mapping INTEGER NOT NULL,
    UNIQUE (child, parent)
  ) STRICT`,
  `CREATE INDEX ${prefix}_links_by_parent ON ${prefix}_links (parent)`,
  `CREATE TABLE ${prefix}_codes (
    concept TEXT NOT NULL,
    system TEXT NOT NULL,
    code TEXT NOT NULL,
    is_broader INTEGER NOT NULL,
    PRIMARY KEY (concept, system, code)
  ) STRICT, WITHOUT ROWID`,
  `CREATE INDEX ${prefix}_codes_by_code ON ${prefix}_codes (code)`,
  `CREATE TABLE ${prefix}_retired (code TEXT PRIMARY KEY, successor TEXT NOT NULL) STRICT, WITHOUT ROWID`,
];
