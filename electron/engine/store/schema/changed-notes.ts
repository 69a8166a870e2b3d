// A change to a note's spans marks the note, and no longer deletes its block's index.
// Part of a migration, so once released it never changes.

const markChanged = (row: string): string => `
  INSERT INTO changed_notes SELECT ${row}.layer_id, ${row}.document_id
    WHERE EXISTS (SELECT 1 FROM span_index WHERE owner = ${row}.layer_id AND block = ${row}.document_id >> 11)
    ON CONFLICT DO NOTHING;`;

const deleteIndex = `
  DELETE FROM span_index WHERE owner = old.layer_id AND block = old.document_id >> 11;
  DELETE FROM changed_notes
    WHERE layer_id = old.layer_id AND document_id BETWEEN old.document_id & ~2047 AND old.document_id | 2047;`;

export const changedNotesSchema = `
  -- Its layout has changed, and each block is indexed again when it is wanted.
  DELETE FROM span_digests;
  ALTER TABLE span_digests RENAME TO span_index;
  ALTER TABLE note_digests RENAME TO note_index;

  -- The notes whose spans must be read from their rows, because their block's index is older.
  CREATE TABLE changed_notes (
    layer_id INTEGER NOT NULL,
    document_id INTEGER NOT NULL,
    PRIMARY KEY (layer_id, document_id)
  ) STRICT, WITHOUT ROWID;

  DROP TRIGGER span_added;
  DROP TRIGGER span_deleted;
  DROP TRIGGER span_changed;
  CREATE TRIGGER span_added AFTER INSERT ON spans BEGIN ${markChanged('new')} END;
  CREATE TRIGGER span_deleted AFTER DELETE ON spans BEGIN ${markChanged('old')} END;
  CREATE TRIGGER span_changed AFTER UPDATE ON spans BEGIN ${markChanged('old')} ${markChanged('new')} END;

  DROP TRIGGER cover_added;
  CREATE TRIGGER cover_added AFTER INSERT ON covered BEGIN
    INSERT INTO cover_counts VALUES (new.layer_id, new.document_id >> 11, coalesce(new.rules, -1), 1)
      ON CONFLICT DO UPDATE SET documents = documents + 1;
  END;

  -- An index holds words of its notes, so it goes as soon as one of them leaves the layer.
  DROP TRIGGER cover_deleted;
  DROP TRIGGER cover_moved;
  CREATE TRIGGER cover_deleted AFTER DELETE ON covered BEGIN
    UPDATE cover_counts SET documents = documents - 1
      WHERE layer_id = old.layer_id AND block = old.document_id >> 11 AND rules = coalesce(old.rules, -1);
    DELETE FROM cover_counts WHERE layer_id = old.layer_id AND block = old.document_id >> 11 AND documents = 0;
    ${deleteIndex}
  END;
  CREATE TRIGGER cover_moved AFTER UPDATE OF layer_id, document_id ON covered BEGIN ${deleteIndex} END;
`;
