// What keeps scores right, and experiments usable, as labels are renamed and embeddings deleted.
import type { Connection } from '../connection.ts';
import { rebuildTable } from './migrate.ts';

export function addScoringTables(database: Connection): void {
  rebuildTable(
    database,
    'bundles',
    `(
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL CHECK (kind IN ('model', 'embedding', 'checkpoint', 'draft', 'ingredient')),
    name TEXT NOT NULL COLLATE NOCASE,
    summary TEXT NOT NULL,
    UNIQUE (kind, name)
  ) STRICT`,
  );
  database.exec(`
  -- \`label_id\` is the label that \`former\` has become, by renaming alone or through a merger.
  CREATE TABLE label_renames (
    id INTEGER PRIMARY KEY,
    label_id INTEGER NOT NULL REFERENCES labels ON DELETE CASCADE,
    former TEXT NOT NULL,
    renamed_at TEXT NOT NULL,
    merged INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE INDEX label_renames_by_label ON label_renames (label_id);

  -- A deleted model or embedding that an experiment's runs have read, with the kind and name that it had.
  CREATE TABLE kept_ingredients (
    bundle_id INTEGER NOT NULL REFERENCES bundles ON DELETE CASCADE,
    experiment_id INTEGER NOT NULL REFERENCES experiments ON DELETE CASCADE,
    kind TEXT NOT NULL,
    name TEXT NOT NULL COLLATE NOCASE,
    PRIMARY KEY (bundle_id, experiment_id)
  ) STRICT, WITHOUT ROWID;
  CREATE TRIGGER ingredient_released AFTER DELETE ON kept_ingredients BEGIN
    DELETE FROM bundles WHERE id = old.bundle_id
      AND NOT EXISTS (SELECT 1 FROM kept_ingredients WHERE bundle_id = old.bundle_id);
  END;
  `);
}
