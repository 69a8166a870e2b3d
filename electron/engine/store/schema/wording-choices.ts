// The concept that a person chose for a wording. Part of a migration, so once released it never changes.

export const wordingChoicesSchema = `
  CREATE TABLE wording_choices (
    -- As in spans.mention. These are words of notes, so an erasure that takes the last of them deletes the row.
    wording TEXT NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('problem', 'treatment', 'test', 'any')),
    -- As in spans.concepts. An empty list says that it has no concept.
    concepts TEXT NOT NULL,
    -- Whether any note had the wording when it was chosen. One that was only typed came from no note.
    is_from_note INTEGER NOT NULL,
    who TEXT NOT NULL,
    at TEXT NOT NULL,
    PRIMARY KEY (wording, kind)
  ) STRICT, WITHOUT ROWID;
`;
