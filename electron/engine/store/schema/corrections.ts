// People's corrections of an entity's status and time, and what lets a correction pass to a longer entity.
// Part of a migration, so once released it never changes.

const givenTable = (table: string, column: string): string => `
  CREATE TABLE ${table} (
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    pieces TEXT NOT NULL,
    giver TEXT NOT NULL CHECK (giver IN ('file', 'person')),
    ${column} NOT NULL,
    label TEXT,
    previous_end INTEGER,
    next_start INTEGER,
    PRIMARY KEY (document_id, pieces, giver)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX ${table}_by_people ON ${table} (document_id) WHERE giver = 'person';`;

const others =
  'spans o WHERE o.layer_id = s.layer_id AND o.document_id = s.document_id AND o.label = s.label';

export const correctionsSchema = `
  -- The label of the entity that a person corrected, and where its neighbours with that label ended and began.
  ALTER TABLE given_assertions ADD COLUMN label TEXT;
  ALTER TABLE given_assertions ADD COLUMN previous_end INTEGER;
  ALTER TABLE given_assertions ADD COLUMN next_start INTEGER;
  CREATE INDEX given_assertions_by_people ON given_assertions (document_id) WHERE giver = 'person';
  UPDATE given_assertions AS g SET (label, previous_end, next_start) = (
    SELECT s.label,
      (SELECT max(o.end) FROM ${others} AND o.end <= s.start),
      (SELECT min(o.start) FROM ${others} AND o.start >= s.end)
    FROM covered c CROSS JOIN spans s ON s.layer_id = c.layer_id AND s.document_id = c.document_id
    WHERE c.document_id = g.document_id AND coalesce(s.fragments, json_array(json_array(s.start, s.end))) = g.pieces
    ORDER BY c.layer_id DESC LIMIT 1
  ) WHERE giver = 'person';
  ${givenTable('given_statuses', 'status TEXT')}
  ${givenTable('given_times', 'historical INTEGER')}
`;
