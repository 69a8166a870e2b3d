// The ids that OMOP and FHIR exports have given out. Part of a migration, so once released it never changes.
// The numbers outlast an erasure, so that none ever passes to another person.

export const exportIdsSchema = `
  -- The holder is a patient's identity, or the first version of a note.
  CREATE TABLE export_keys (
    kind TEXT NOT NULL CHECK (kind IN ('person', 'note')),
    holder INTEGER NOT NULL,
    key TEXT NOT NULL,
    PRIMARY KEY (kind, holder)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX export_keys_of_people ON export_keys (key) WHERE kind = 'person';

  CREATE TABLE export_numbers (
    kind TEXT NOT NULL CHECK (kind IN ('person', 'note', 'terms')),
    key TEXT NOT NULL,
    number INTEGER NOT NULL,
    PRIMARY KEY (kind, key),
    UNIQUE (kind, number)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE export_terms (key TEXT PRIMARY KEY, terms TEXT NOT NULL) STRICT;
`;
