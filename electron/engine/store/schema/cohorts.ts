// Saved cohorts. Part of a migration, so once released it never changes.

export const cohortsSchema = `
  -- Only the definition, as JSON. Its patients are never stored, so it holds nothing of a note.
  CREATE TABLE cohorts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    definition TEXT NOT NULL,
    saved_at TEXT NOT NULL
  ) STRICT;`;
