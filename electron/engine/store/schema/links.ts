// An entity's concepts. Part of a migration, so once released it never changes.

const codesChanged = (row: string): string =>
  `UPDATE corpora SET code_changes = code_changes + 1 WHERE id = ${row}.corpus_id;`;

export const linksSchema = `
  -- The keys of its concepts, one to a line, and all else about them as JSON. They refer to no other table, so a
  -- concept's name goes with the last note that has it.
  ALTER TABLE spans ADD COLUMN concept_keys TEXT;
  ALTER TABLE spans ADD COLUMN concepts TEXT;
  ALTER TABLE spans ADD COLUMN linked_by TEXT;
  -- It was found by matching a vocabulary's names, and not by the layer's model.
  ALTER TABLE spans ADD COLUMN is_term INTEGER NOT NULL DEFAULT 0;
  -- Its vocabularies and the like, as JSON. Null until they are chosen.
  ALTER TABLE layers ADD COLUMN linking TEXT;

  -- As with assertions, they belong to words. An empty list says that the words have no concept.
  CREATE TABLE given_concepts (
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    pieces TEXT NOT NULL,
    giver TEXT NOT NULL CHECK (giver IN ('file', 'person')),
    label TEXT NOT NULL,
    concepts TEXT NOT NULL,
    corpus_id INTEGER NOT NULL,
    PRIMARY KEY (document_id, pieces, giver, label)
  ) STRICT, WITHOUT ROWID;
  -- It tells the layers that have learned from the corpus to be linked again.
  ALTER TABLE corpora ADD COLUMN code_changes INTEGER NOT NULL DEFAULT 0;
  CREATE TRIGGER concept_given AFTER INSERT ON given_concepts BEGIN ${codesChanged('new')} END;
  CREATE TRIGGER concept_changed AFTER UPDATE ON given_concepts BEGIN ${codesChanged('new')} END;
  CREATE TRIGGER concept_taken AFTER DELETE ON given_concepts BEGIN ${codesChanged('old')} END;

  -- Its layout has changed, and each block is indexed again when it is wanted.
  DELETE FROM span_index;
  DELETE FROM changed_notes;
`;
