// A note's versions. A retired version belongs to no corpus, and neither do the layers of its spans, so no list, count,
// search or export can include it by mistake. Part of a migration, so once released it never changes.
import { rebuildTable, steps, type Migration } from './migrate.ts';

const mayLackCorpus =
  (table: string): Migration =>
  (database) => {
    const created = database
      .prepare('SELECT sql FROM sqlite_schema WHERE name = ?')
      .pluck()
      .get(table) as string;
    const definition = created.slice(created.indexOf('('));
    rebuildTable(database, table, definition.replace('corpus_id INTEGER NOT NULL', 'corpus_id INTEGER'));
  };

const ofOldNote = `corpus_id = old.corpus_id AND block = old.id >> 11 AND split = coalesce(old.split, '') AND edited = old.edited`;

export const versionsSchema = steps(
  mayLackCorpus('documents'),
  mayLackCorpus('layers'),
  `
  -- 'replaced': a later version is here. 'superseded': its sender has a later one, which is not.
  ALTER TABLE documents ADD COLUMN retired TEXT CHECK (retired IN ('replaced', 'superseded', 'withdrawn'));
  ALTER TABLE documents ADD COLUMN former_corpus_id INTEGER REFERENCES corpora ON DELETE CASCADE;
  ALTER TABLE documents ADD COLUMN home_id INTEGER AS (coalesce(corpus_id, former_corpus_id));
  -- The id of a note's first version, on all of them. Null while there is only one.
  ALTER TABLE documents ADD COLUMN series INTEGER;
  -- Of the table's row that it was read from, whichever columns were chosen.
  ALTER TABLE documents ADD COLUMN row_hash INTEGER;
  -- Whether a person has said where it stands, so that reading it again does not move it.
  ALTER TABLE documents ADD COLUMN placed INTEGER NOT NULL DEFAULT 0;
  DROP INDEX documents_by_given_id;
  CREATE INDEX documents_by_given_id ON documents (home_id, given_id, text_hash, patient, date, type);
  CREATE INDEX documents_retired ON documents (former_corpus_id, patient) WHERE former_corpus_id IS NOT NULL;
  CREATE INDEX documents_retired_by_name ON documents (former_corpus_id, record_id) WHERE former_corpus_id IS NOT NULL;
  CREATE INDEX documents_by_series ON documents (series, retired) WHERE series IS NOT NULL;
  CREATE INDEX documents_by_row ON documents (row_hash) WHERE row_hash IS NOT NULL;

  DROP TRIGGER note_recounted;
  CREATE TRIGGER note_recounted AFTER UPDATE OF corpus_id, split, edited ON documents BEGIN
    DELETE FROM note_counts WHERE ${ofOldNote} AND documents = 1;
    UPDATE note_counts SET documents = documents - 1 WHERE ${ofOldNote};
    INSERT INTO note_counts SELECT new.corpus_id, new.id >> 11, coalesce(new.split, ''), new.edited, 1
      WHERE new.corpus_id IS NOT NULL ON CONFLICT DO UPDATE SET documents = documents + 1;
  END;
  CREATE TRIGGER newest_deleted AFTER DELETE ON documents
  WHEN old.series IS NOT NULL AND old.retired IS NOT 'replaced' BEGIN
    DELETE FROM documents WHERE series = old.series;
  END;

  -- A twin holds a layer's spans on the versions that do not count.
  ALTER TABLE layers ADD COLUMN twin_of INTEGER REFERENCES layers ON DELETE CASCADE;
  CREATE UNIQUE INDEX layers_by_twin ON layers (twin_of);

  -- A note that may be a version of another. It is pending until its import has read enough to tell, or to ask.
  CREATE TABLE possible_versions (
    document_id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    other_id INTEGER REFERENCES documents ON DELETE CASCADE,
    is_pending INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX possible_versions_by_other ON possible_versions (other_id);
  CREATE INDEX possible_versions_pending ON possible_versions (document_id) WHERE is_pending;
  -- Each copy such as "a~2" is offered beside the one before it: that of the same patient, if there is one.
  INSERT INTO possible_versions
    SELECT id, other, 0 FROM (
      SELECT id, coalesce(
        lag(id) OVER (PARTITION BY corpus_id, given_id, patient ORDER BY id),
        lag(id) OVER (PARTITION BY corpus_id, given_id ORDER BY id)) AS other
      FROM documents WHERE (corpus_id, given_id) IN (SELECT corpus_id, given_id FROM documents WHERE record_id != given_id))
    WHERE other IS NOT NULL;

  -- What senders have said under each of their ids, even before its text has come. Ids are held as hashes.
  CREATE TABLE sent_ids (
    id INTEGER PRIMARY KEY,
    corpus_id INTEGER NOT NULL REFERENCES corpora ON DELETE CASCADE,
    key INTEGER NOT NULL,
    patient INTEGER,
    document_id INTEGER REFERENCES documents ON DELETE CASCADE,
    successor_id INTEGER REFERENCES sent_ids ON DELETE SET NULL,
    said TEXT NOT NULL
  ) STRICT;
  CREATE INDEX sent_ids_by_key ON sent_ids (corpus_id, key, patient);
  CREATE INDEX sent_ids_by_document ON sent_ids (document_id);
  CREATE INDEX sent_ids_by_successor ON sent_ids (successor_id) WHERE successor_id IS NOT NULL;
  `,
);
