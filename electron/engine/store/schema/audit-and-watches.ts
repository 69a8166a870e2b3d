/** The audit log, and what watched folders remember. */
export const auditAndWatchesSchema = `
  CREATE TABLE audit (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    at TEXT NOT NULL,
    who TEXT NOT NULL,
    action TEXT NOT NULL,
    what TEXT NOT NULL,
    record TEXT,
    patient TEXT,
    hash TEXT NOT NULL
  ) STRICT;
  CREATE TRIGGER audit_is_fixed BEFORE UPDATE ON audit BEGIN
    SELECT RAISE(ABORT, 'The audit log never changes.');
  END;
  CREATE TRIGGER audit_is_kept BEFORE DELETE ON audit BEGIN
    SELECT RAISE(ABORT, 'The audit log never changes.');
  END;

  CREATE TABLE last_backup (id INTEGER PRIMARY KEY CHECK (id = 1), at TEXT NOT NULL, path TEXT NOT NULL) STRICT;

  -- A hash of a file's path, size and time: the name itself can be a patient's, and must not outlast their notes.
  CREATE TABLE ingested_files (
    corpus_id INTEGER NOT NULL REFERENCES corpora ON DELETE CASCADE,
    stamp TEXT NOT NULL,
    PRIMARY KEY (corpus_id, stamp)
  ) STRICT, WITHOUT ROWID;
  CREATE TABLE watches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    corpus_id INTEGER NOT NULL REFERENCES corpora ON DELETE CASCADE,
    request TEXT NOT NULL UNIQUE
  ) STRICT;
`;
