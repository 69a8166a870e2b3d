// The ids that notes came with, from which `documents.patient` is worked out.
// Part of a migration, so once released it never changes.

export const identitiesSchema = `
  -- One set of ids, as JSON, and the id that its person is shown by.
  CREATE TABLE identities (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    ids TEXT NOT NULL UNIQUE,
    patient TEXT NOT NULL
  ) STRICT;
  CREATE INDEX identities_by_patient ON identities (patient);

  CREATE TABLE patient_ids (
    identity_id INTEGER NOT NULL REFERENCES identities ON DELETE CASCADE,
    value TEXT NOT NULL,
    is_main INTEGER NOT NULL,
    -- Somebody else had this value and has been deleted. It still does not say who is meant.
    was_shared INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (identity_id, value)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX patient_ids_by_value ON patient_ids (value);

  CREATE TABLE same_authorities (name TEXT PRIMARY KEY, same_as TEXT NOT NULL) STRICT, WITHOUT ROWID;

  CREATE TABLE note_identities (
    document_id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    identity_id INTEGER REFERENCES identities,
    -- What an earlier format took for its patient, until its file is imported again.
    former TEXT
  ) STRICT;
  CREATE INDEX notes_by_identity ON note_identities (identity_id);
  CREATE INDEX notes_with_former_patients ON note_identities (document_id) WHERE former IS NOT NULL;

  CREATE TRIGGER last_note_deleted AFTER DELETE ON note_identities
  WHEN NOT EXISTS (
    SELECT 1 FROM identities own CROSS JOIN identities same ON same.patient = own.patient
    CROSS JOIN note_identities ON identity_id = same.id WHERE own.id = old.identity_id
  ) BEGIN
    DELETE FROM identities WHERE patient = (SELECT patient FROM identities WHERE id = old.identity_id);
  END;
  CREATE TRIGGER identity_deleted BEFORE DELETE ON identities BEGIN
    UPDATE patient_ids SET was_shared = 1
    WHERE is_main AND NOT was_shared
      AND value IN (SELECT value FROM patient_ids WHERE identity_id = old.id AND is_main)
      AND (SELECT patient FROM identities WHERE id = identity_id) != old.patient;
  END;

  INSERT INTO note_identities SELECT id, NULL, patient FROM documents WHERE patient IS NOT NULL;
  -- Earlier formats filed any number of people under each of these.
  UPDATE documents SET patient = NULL
  WHERE patient IN ('2.16.840.1.113883.4.1', 'patient', '#patient', '""')
    OR lower(patient) IN ('unk', 'unknown', 'masked', 'redacted', 'withheld')
    OR trim(patient, '*') = '';
  INSERT INTO identities (ids, patient)
  SELECT json_array(json_object('value', patient, 'authority', '', 'isMain', json('true'))), patient
  FROM documents WHERE patient IS NOT NULL GROUP BY patient ORDER BY min(id);
  INSERT INTO patient_ids (identity_id, value, is_main) SELECT id, patient, 1 FROM identities;
  UPDATE note_identities SET identity_id = (SELECT id FROM identities WHERE patient = former);
`;
