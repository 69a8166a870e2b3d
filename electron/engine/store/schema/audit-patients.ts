// The patients of audit entries that name several, and the failed unlocks that have been logged.
// Part of a migration, so once released it never changes.

export const auditPatientsSchema = `
  -- Numbered as they are first named, so that the patients of a nightly export are a few ranges of numbers.
  CREATE TABLE audit_patients (number INTEGER PRIMARY KEY, patient TEXT NOT NULL UNIQUE) STRICT;
  CREATE TABLE audit_patient_ranges (
    entry INTEGER NOT NULL,
    first INTEGER NOT NULL,
    last INTEGER NOT NULL,
    PRIMARY KEY (entry, first)
  ) STRICT, WITHOUT ROWID;
  ${['audit_patients', 'audit_patient_ranges']
    .map(
      (table) => `
        CREATE TRIGGER ${table}_are_fixed BEFORE UPDATE ON ${table} BEGIN
          SELECT RAISE(ABORT, 'The audit log never changes.');
        END;
        CREATE TRIGGER ${table}_are_kept BEFORE DELETE ON ${table} BEGIN
          SELECT RAISE(ABORT, 'The audit log never changes.');
        END;`,
    )
    .join('')}
  CREATE INDEX audit_by_patient ON audit (patient) WHERE patient IS NOT NULL;

  -- An id gains its authority when a second person has it. The entries up to then go on meaning the first.
  CREATE TABLE audit_patient_renames (
    later TEXT NOT NULL,
    earlier TEXT NOT NULL,
    entry INTEGER NOT NULL,
    PRIMARY KEY (later, earlier, entry)
  ) STRICT, WITHOUT ROWID;
  CREATE TRIGGER patient_renamed AFTER UPDATE OF patient ON documents WHEN old.patient != new.patient BEGIN
    INSERT INTO audit_patient_renames VALUES (new.patient, old.patient, (SELECT coalesce(max(number), 0) FROM audit))
      ON CONFLICT DO NOTHING;
  END;

  CREATE TABLE logged_unlock_files (name TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
`;
