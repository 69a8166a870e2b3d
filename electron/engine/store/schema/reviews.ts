// Chart review. Part of a migration, so once released it never changes.

export const reviewsSchema = `
  CREATE TABLE review_samples (
    cohort_id INTEGER PRIMARY KEY REFERENCES cohorts ON DELETE CASCADE,
    size INTEGER,
    seed INTEGER NOT NULL
  ) STRICT;

  -- A change of mind is a further row, so deleting the last one undoes it.
  CREATE TABLE review_decisions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    cohort_id INTEGER NOT NULL REFERENCES cohorts ON DELETE CASCADE,
    verdict TEXT CHECK (verdict IN ('included', 'excluded', 'unsure')),
    comment TEXT,
    -- A hash of the criteria that it was made under.
    criteria TEXT NOT NULL,
    who TEXT NOT NULL,
    at TEXT NOT NULL
  ) STRICT;
  CREATE INDEX review_decisions_by_cohort ON review_decisions (cohort_id);

  -- The notes that a decision was made on. It is about whoever's notes these now are, since a patient's id is no key.
  CREATE TABLE review_notes (
    decision_id INTEGER NOT NULL REFERENCES review_decisions ON DELETE CASCADE,
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    superseded_by INTEGER REFERENCES review_decisions ON DELETE SET NULL,
    PRIMARY KEY (decision_id, document_id)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX review_notes_by_document ON review_notes (document_id);
  CREATE INDEX review_notes_by_successor ON review_notes (superseded_by) WHERE superseded_by IS NOT NULL;
  CREATE TRIGGER last_reviewed_note_deleted AFTER DELETE ON review_notes
  WHEN NOT EXISTS (SELECT 1 FROM review_notes WHERE decision_id = old.decision_id) BEGIN
    DELETE FROM review_decisions WHERE id = old.decision_id;
  END;`;
