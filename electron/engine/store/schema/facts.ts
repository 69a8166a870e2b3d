// An entity's status, time and heading.
// Part of a migration, so once released it never changes.

export const factsSchema = `
  ALTER TABLE spans ADD COLUMN heading TEXT;
  ALTER TABLE spans ADD COLUMN status TEXT;
  ALTER TABLE spans ADD COLUMN status_by TEXT;
  ALTER TABLE spans ADD COLUMN historical INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE spans ADD COLUMN historical_by TEXT;
  ALTER TABLE spans ADD COLUMN is_drug INTEGER NOT NULL DEFAULT 0;
  -- Their layout has changed, and each is made again when it is wanted.
  DELETE FROM span_digests;
`;
