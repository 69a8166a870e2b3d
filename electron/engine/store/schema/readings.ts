// Part of a migration, so once released it never changes.

export const readingsSchema = `
  -- 'earlier': the readers of a format before 9 made it, and its file has not been read since.
  -- 'missed': its file has been read since, and no longer gave it. Null for every other note.
  ALTER TABLE documents ADD COLUMN reading TEXT DEFAULT 'earlier';
  CREATE INDEX documents_read_earlier ON documents (home_id, source, reading) WHERE reading IS NOT NULL;
`;
