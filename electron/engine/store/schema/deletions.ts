// What is remembered of deleted patients and notes, so that no import brings them back.
// Part of a migration, so once released it never changes.
import { createHmac, randomBytes } from 'node:crypto';
import type { Migration } from './migrate.ts';

/** A value that recognises a deleted patient or note, such as `['patient', id]`. */
export type Mark = (string | null)[];

export const hashOfMark = (key: Buffer, mark: Mark): Buffer =>
  createHmac('sha256', key).update(JSON.stringify(mark)).digest().subarray(0, 16);

export const deletionSchema: Migration = (database) => {
  database.exec(`
    -- It is not the database's key, which changes with the passphrase.
    CREATE TABLE deletion_key (key BLOB NOT NULL) STRICT;
    CREATE TABLE deletions (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      kind TEXT NOT NULL CHECK (kind IN ('patient', 'record')),
      corpus_id INTEGER REFERENCES corpora ON DELETE SET NULL,
      -- Its number in the audit log.
      entry INTEGER NOT NULL
    ) STRICT;
    CREATE TABLE deletion_marks (
      hash BLOB NOT NULL,
      deletion_id INTEGER NOT NULL REFERENCES deletions ON DELETE CASCADE,
      PRIMARY KEY (hash, deletion_id)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX marks_by_deletion ON deletion_marks (deletion_id);
  `);
  const key = randomBytes(32);
  database.prepare('INSERT INTO deletion_key VALUES (?)').run(key);

  // Earlier releases recorded deletions only in the audit log. Patients who were imported again, and placeholder ids, are
  // left out.
  const deleted = database
    .prepare<[], { entry: number; patient: string }>(
      `SELECT max(number) AS entry, patient FROM audit
       WHERE action = 'deleted' AND patient NOT IN (SELECT patient FROM documents WHERE patient IS NOT NULL)
         AND patient NOT IN ('2.16.840.1.113883.4.1', 'patient', '#patient', '""') AND trim(patient, '*') != ''
         AND lower(patient) NOT IN ('unk', 'unknown', 'masked', 'redacted', 'withheld')
       GROUP BY patient ORDER BY entry`,
    )
    .all();
  for (const { entry, patient } of deleted) {
    const added = database.prepare("INSERT INTO deletions (kind, entry) VALUES ('patient', ?)").run(entry);
    for (const kind of ['patient', 'former patient'])
      database
        .prepare('INSERT INTO deletion_marks VALUES (?, ?)')
        .run(hashOfMark(key, [kind, patient]), added.lastInsertRowid);
  }
};
