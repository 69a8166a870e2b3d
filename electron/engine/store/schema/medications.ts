// The doses and schedules that a model found beside its entities, and people's corrections of their ties.
// Part of a migration, so once released it never changes.

export const medicationsSchema = `
  -- A note's dosages, routes, frequencies and durations, as JSON. They are apart from \`spans\` because they are no entities.
  CREATE TABLE medication_fields (
    layer_id INTEGER NOT NULL,
    document_id INTEGER NOT NULL,
    fields TEXT NOT NULL,
    PRIMARY KEY (layer_id, document_id),
    FOREIGN KEY (layer_id, document_id) REFERENCES covered ON DELETE CASCADE ON UPDATE CASCADE
  ) STRICT;

  -- They belong to words, not to spans, so they outlast every run and every change of rules.
  CREATE TABLE given_ties (
    id INTEGER PRIMARY KEY,
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    drug_start INTEGER NOT NULL,
    drug_end INTEGER NOT NULL,
    field_start INTEGER NOT NULL,
    field_end INTEGER NOT NULL,
    kind TEXT NOT NULL,
    is_tied INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX given_ties_by_document ON given_ties (document_id);
`;
