// Scanned pages, and the words that were read from them with doubt.
// Part of a migration, so once released it never changes.

export const scansSchema = `
  -- A page is saved as soon as it is read, which may be before any note refers to it.
  CREATE TABLE scanned_pages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    media_type TEXT NOT NULL,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    unread TEXT NOT NULL,
    text TEXT NOT NULL,
    words TEXT NOT NULL,
    -- Last, so that reading the other columns does not decrypt it.
    image BLOB NOT NULL
  ) STRICT;

  CREATE TABLE note_pages (
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    position INTEGER NOT NULL,
    page_id INTEGER NOT NULL REFERENCES scanned_pages,
    -- In its file, from 1.
    number INTEGER NOT NULL,
    -- Where the page's text lies in the note's.
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    PRIMARY KEY (document_id, position)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX note_pages_by_page ON note_pages (page_id, document_id);

  -- By their place in the note, since a note from JSON Lines has them without its pages.
  CREATE TABLE doubtful_words (
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL CHECK (end > start),
    -- Whether a person has found it right.
    checked INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (document_id, start)
  ) STRICT, WITHOUT ROWID;
`;
