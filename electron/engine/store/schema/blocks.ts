// Kept counts and digests, which let a million notes answer at once. A block is 2,048 document ids: `id >> 11`.
// Part of a migration, so once released it never changes.

const noteCounted = `
  INSERT INTO note_counts VALUES (new.corpus_id, new.id >> 11, coalesce(new.split, ''), new.edited, 1)
    ON CONFLICT DO UPDATE SET documents = documents + 1;`;
const ofOldNote = `corpus_id = old.corpus_id AND block = old.id >> 11 AND split = coalesce(old.split, '') AND edited = old.edited`;
const noteUncounted = `
  DELETE FROM note_counts WHERE ${ofOldNote} AND documents = 1;
  UPDATE note_counts SET documents = documents - 1 WHERE ${ofOldNote};`;
const noteChanged = (row: string): string =>
  `DELETE FROM note_digests WHERE owner = ${row}.corpus_id AND block = ${row}.id >> 11;`;

const coverCounted = `
  INSERT INTO cover_counts VALUES (new.layer_id, new.document_id >> 11, coalesce(new.rules, -1), 1)
    ON CONFLICT DO UPDATE SET documents = documents + 1;`;
const ofOldCover = `layer_id = old.layer_id AND block = old.document_id >> 11 AND rules = coalesce(old.rules, -1)`;
const coverUncounted = `
  DELETE FROM cover_counts WHERE ${ofOldCover} AND documents = 1;
  UPDATE cover_counts SET documents = documents - 1 WHERE ${ofOldCover};`;
const layerChanged = (row: string): string =>
  `DELETE FROM span_digests WHERE owner = ${row}.layer_id AND block = ${row}.document_id >> 11;`;

export const scaleSchema = `
  CREATE INDEX documents_by_split ON documents (corpus_id, split, id);

  -- No split is ''.
  CREATE TABLE note_counts (
    corpus_id INTEGER NOT NULL,
    block INTEGER NOT NULL,
    split TEXT NOT NULL,
    edited INTEGER NOT NULL,
    documents INTEGER NOT NULL,
    PRIMARY KEY (corpus_id, block, split, edited)
  ) STRICT, WITHOUT ROWID;
  INSERT INTO note_counts SELECT corpus_id, id >> 11, coalesce(split, ''), edited, 1 FROM documents WHERE true
    ON CONFLICT DO UPDATE SET documents = documents + 1;

  -- No stamp of the rules is -1.
  CREATE TABLE cover_counts (
    layer_id INTEGER NOT NULL,
    block INTEGER NOT NULL,
    rules INTEGER NOT NULL,
    documents INTEGER NOT NULL,
    PRIMARY KEY (layer_id, block, rules)
  ) STRICT, WITHOUT ROWID;
  INSERT INTO cover_counts SELECT layer_id, document_id >> 11, coalesce(rules, -1), 1 FROM covered WHERE true
    ON CONFLICT DO UPDATE SET documents = documents + 1;

  -- A digest is deleted as soon as anything in its block changes, so it is never stale and outlasts no note.
  CREATE TABLE note_digests (
    owner INTEGER NOT NULL REFERENCES corpora ON DELETE CASCADE,
    block INTEGER NOT NULL,
    part TEXT NOT NULL,
    bytes BLOB NOT NULL,
    UNIQUE (owner, block, part)
  ) STRICT;
  CREATE TABLE span_digests (
    owner INTEGER NOT NULL REFERENCES layers ON DELETE CASCADE,
    block INTEGER NOT NULL,
    part TEXT NOT NULL,
    bytes BLOB NOT NULL,
    UNIQUE (owner, block, part)
  ) STRICT;

  CREATE TRIGGER note_added AFTER INSERT ON documents BEGIN ${noteCounted} ${noteChanged('new')} END;
  CREATE TRIGGER note_deleted AFTER DELETE ON documents BEGIN ${noteUncounted} ${noteChanged('old')} END;
  CREATE TRIGGER note_recounted AFTER UPDATE OF corpus_id, split, edited ON documents BEGIN
    ${noteUncounted} ${noteCounted}
  END;
  CREATE TRIGGER note_changed AFTER UPDATE OF corpus_id, record_id, split, patient, date, type ON documents BEGIN
    ${noteChanged('old')} ${noteChanged('new')}
  END;

  CREATE TRIGGER cover_added AFTER INSERT ON covered BEGIN ${coverCounted} ${layerChanged('new')} END;
  CREATE TRIGGER cover_deleted AFTER DELETE ON covered BEGIN ${coverUncounted} ${layerChanged('old')} END;
  CREATE TRIGGER cover_recounted AFTER UPDATE ON covered BEGIN ${coverUncounted} ${coverCounted} END;
  CREATE TRIGGER cover_moved AFTER UPDATE OF layer_id, document_id ON covered BEGIN
    ${layerChanged('old')} ${layerChanged('new')}
  END;

  CREATE TRIGGER span_added AFTER INSERT ON spans BEGIN ${layerChanged('new')} END;
  CREATE TRIGGER span_deleted AFTER DELETE ON spans BEGIN ${layerChanged('old')} END;
  CREATE TRIGGER span_changed AFTER UPDATE ON spans BEGIN ${layerChanged('old')} ${layerChanged('new')} END;
`;
