// The versions of the pipeline's steps, as JSON, for which each stamp in `covered.rules` stands.
// Part of a migration, so once released it never changes.

export const stepVersionsSchema =
  'CREATE TABLE step_versions (stamp INTEGER PRIMARY KEY, versions TEXT NOT NULL) STRICT;';
