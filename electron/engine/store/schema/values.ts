// The values of tests. Part of a migration, so once released it never changes.

export const valuesSchema = `
  -- Its values, one to a line, and where they stand in the note.
  ALTER TABLE spans ADD COLUMN measured TEXT;
  ALTER TABLE spans ADD COLUMN measured_start INTEGER;
  ALTER TABLE spans ADD COLUMN measured_end INTEGER;
  ALTER TABLE spans ADD COLUMN measured_by TEXT;

  -- The values that an imported file gave some words, as JSON. An empty list says that they have none.
  CREATE TABLE given_values (
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    pieces TEXT NOT NULL,
    measured TEXT NOT NULL,
    PRIMARY KEY (document_id, pieces)
  ) STRICT, WITHOUT ROWID;
`;
