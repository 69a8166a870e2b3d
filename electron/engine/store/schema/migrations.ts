import { auditAndWatchesSchema } from './audit-and-watches.ts';
import { auditPatientsSchema } from './audit-patients.ts';
import { scaleSchema } from './blocks.ts';
import { changedNotesSchema } from './changed-notes.ts';
import { cohortsSchema } from './cohorts.ts';
import { correctionsSchema } from './corrections.ts';
import { deletionSchema } from './deletions.ts';
import { earlierDeletionsSchema } from './earlier-deletions.ts';
import { exportIdsSchema } from './export-ids.ts';
import { factsSchema } from './facts.ts';
import { identitiesSchema } from './identities.ts';
import { linksSchema } from './links.ts';
import { medicationsSchema } from './medications.ts';
import { steps, type Migration } from './migrate.ts';
import { readingsSchema } from './readings.ts';
import { reviewsSchema } from './reviews.ts';
import { scansSchema } from './scans.ts';
import { noteTimesSchema } from './note-times.ts';
import { addScoringTables } from './scoring.ts';
import { stepVersionsSchema } from './step-versions.ts';
import { valuesSchema } from './values.ts';
import { versionsSchema } from './versions.ts';
import { vocabulariesSchema } from './vocabularies.ts';
import { wordingChoicesSchema } from './wording-choices.ts';

/** Migration n brings a workspace to format n + 1. Once released, an entry never changes. */
export const migrations: readonly Migration[] = [
  steps(`
  CREATE TABLE corpora (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE
  ) STRICT;

  CREATE TABLE documents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    corpus_id INTEGER NOT NULL REFERENCES corpora ON DELETE CASCADE,
    -- The id that it came with, and that id made unique.
    given_id TEXT NOT NULL,
    record_id TEXT NOT NULL,
    split TEXT CHECK (split IN ('train', 'dev', 'test')),
    patient TEXT,
    date TEXT,
    type TEXT,
    source TEXT NOT NULL,
    length INTEGER NOT NULL,
    text_hash TEXT NOT NULL,
    -- Of the annotations last imported for it.
    annotation_hash TEXT,
    -- Whether a person has worked on its annotations here, so that no import may replace them.
    edited INTEGER NOT NULL DEFAULT 0,
    UNIQUE (corpus_id, record_id)
  ) STRICT;
  CREATE INDEX documents_in_order ON documents (corpus_id, id);
  CREATE INDEX documents_by_given_id ON documents (corpus_id, given_id);
  CREATE INDEX documents_by_hash ON documents (corpus_id, text_hash);
  CREATE INDEX test_documents ON documents (text_hash) WHERE split = 'test';

  -- Apart from the headings, so that listing documents does not decrypt their texts.
  CREATE TABLE texts (
    document_id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    text TEXT NOT NULL
  ) STRICT;
  CREATE VIRTUAL TABLE text_search USING fts5 (
    text, content = texts, content_rowid = document_id, tokenize = 'unicode61 remove_diacritics 2'
  );
  INSERT INTO text_search (text_search, rank) VALUES ('secure-delete', 1);
  CREATE TRIGGER text_added AFTER INSERT ON texts BEGIN
    INSERT INTO text_search (rowid, text) VALUES (new.document_id, new.text);
  END;
  CREATE TRIGGER text_deleted AFTER DELETE ON texts BEGIN
    INSERT INTO text_search (text_search, rowid, text) VALUES ('delete', old.document_id, old.text);
  END;
  CREATE TRIGGER text_is_fixed BEFORE UPDATE ON texts BEGIN
    SELECT RAISE(ABORT, 'A stored text never changes: offsets depend on it.');
  END;

  CREATE TABLE layers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    corpus_id INTEGER NOT NULL REFERENCES corpora ON DELETE CASCADE,
    kind TEXT NOT NULL CHECK (kind IN ('annotations', 'unfinished', 'aside', 'run', 'suggestions')),
    name TEXT NOT NULL COLLATE NOCASE,
    -- Tells a built-in model's run from that of its successor, which has the same name.
    version TEXT NOT NULL,
    UNIQUE (corpus_id, kind, name, version)
  ) STRICT;

  -- A row says that the layer is complete for the document, even if it has no span there.
  CREATE TABLE covered (
    layer_id INTEGER NOT NULL REFERENCES layers ON DELETE CASCADE,
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    PRIMARY KEY (layer_id, document_id)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX covered_by_document ON covered (document_id);

  CREATE TABLE spans (
    id INTEGER PRIMARY KEY,
    layer_id INTEGER NOT NULL,
    document_id INTEGER NOT NULL,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL CHECK (end > start),
    label TEXT NOT NULL,
    fragments TEXT,
    confidence REAL,
    -- Its words in lower case, for filtering and counting.
    mention TEXT NOT NULL,
    FOREIGN KEY (layer_id, document_id) REFERENCES covered ON DELETE CASCADE ON UPDATE CASCADE
  ) STRICT;
  CREATE INDEX spans_in_order ON spans (layer_id, document_id, start);

  CREATE TABLE labels (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    corpus_id INTEGER NOT NULL REFERENCES corpora ON DELETE CASCADE,
    name TEXT NOT NULL,
    hue INTEGER NOT NULL,
    key TEXT,
    UNIQUE (corpus_id, name)
  ) STRICT;
  CREATE TABLE label_aliases (
    corpus_id INTEGER NOT NULL,
    alias TEXT NOT NULL,
    label_id INTEGER NOT NULL REFERENCES labels ON DELETE CASCADE,
    PRIMARY KEY (corpus_id, alias)
  ) STRICT, WITHOUT ROWID;

  -- Suggestions that a person turned down. They belong to no run, so they outlast every model.
  CREATE TABLE rejections (
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    pieces TEXT NOT NULL,
    label_id INTEGER NOT NULL REFERENCES labels ON DELETE CASCADE,
    PRIMARY KEY (document_id, pieces, label_id)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    title TEXT NOT NULL,
    request TEXT NOT NULL,
    status TEXT NOT NULL,
    created_at TEXT NOT NULL,
    -- Which process runs it, and when that last reported.
    owner TEXT,
    heartbeat INTEGER,
    cancel_requested INTEGER NOT NULL DEFAULT 0,
    dismissed INTEGER NOT NULL DEFAULT 0,
    progress TEXT,
    curve TEXT NOT NULL DEFAULT '[]',
    warnings TEXT NOT NULL DEFAULT '[]',
    result TEXT,
    error TEXT
  ) STRICT;

  -- A corpus whose labels are being taught, the jobs that train its draft, and the notes that its queue passes over.
  CREATE TABLE courses (
    corpus_id INTEGER PRIMARY KEY REFERENCES corpora ON DELETE CASCADE,
    retrains INTEGER NOT NULL DEFAULT 1,
    epochs INTEGER,
    attempted_at INTEGER,
    draft_stamp TEXT,
    suggested_by TEXT,
    estimate TEXT
  ) STRICT;
  CREATE TABLE lessons (
    job_id INTEGER PRIMARY KEY REFERENCES jobs ON DELETE CASCADE,
    corpus_id INTEGER NOT NULL REFERENCES corpora ON DELETE CASCADE,
    stamp TEXT NOT NULL,
    background INTEGER NOT NULL
  ) STRICT;
  CREATE TABLE skipped (document_id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE) STRICT;

  CREATE TABLE import_lines (
    id INTEGER PRIMARY KEY,
    job_id INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
    subject TEXT NOT NULL,
    outcome TEXT NOT NULL,
    path TEXT NOT NULL,
    item TEXT,
    reason TEXT NOT NULL
  ) STRICT;
  CREATE INDEX import_lines_by_job ON import_lines (job_id, outcome);

  -- Models, embeddings, courses' drafts and jobs' checkpoints. SQLite limits a value to 1 GB, hence the chunks.
  CREATE TABLE bundles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL CHECK (kind IN ('model', 'embedding', 'checkpoint', 'draft')),
    name TEXT NOT NULL COLLATE NOCASE,
    summary TEXT NOT NULL,
    UNIQUE (kind, name)
  ) STRICT;
  CREATE TABLE chunks (
    id INTEGER PRIMARY KEY,
    bundle_id INTEGER NOT NULL REFERENCES bundles ON DELETE CASCADE,
    bytes BLOB NOT NULL
  ) STRICT;
  CREATE INDEX chunks_by_bundle ON chunks (bundle_id);

  CREATE TABLE cached_layers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    bundle_id INTEGER NOT NULL REFERENCES bundles ON DELETE CASCADE,
    sentence_hash TEXT NOT NULL,
    bytes BLOB NOT NULL,
    UNIQUE (bundle_id, sentence_hash)
  ) STRICT;
  `),
  steps(`
  CREATE TABLE experiments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    corpus_id INTEGER NOT NULL REFERENCES corpora ON DELETE CASCADE,
    created_at TEXT NOT NULL,
    design TEXT NOT NULL,
    -- Which notes train, validate and test. It is settled once, so that later runs compare with earlier ones.
    division TEXT NOT NULL,
    leaks TEXT NOT NULL DEFAULT '[]'
  ) STRICT;

  -- A run that has not ended has no row.
  CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    experiment_id INTEGER NOT NULL REFERENCES experiments ON DELETE CASCADE,
    arm TEXT NOT NULL,
    seed INTEGER NOT NULL,
    fold INTEGER NOT NULL,
    error TEXT,
    result TEXT,
    spans TEXT,
    UNIQUE (experiment_id, arm, seed, fold)
  ) STRICT;

  -- The model of each arm's best run, without its embeddings.
  CREATE TABLE run_models (
    run_id INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    bytes BLOB NOT NULL
  ) STRICT;

  -- The texts that an embedding was trained on.
  CREATE TABLE learned_texts (
    bundle_id INTEGER NOT NULL REFERENCES bundles ON DELETE CASCADE,
    text_hash TEXT NOT NULL,
    PRIMARY KEY (bundle_id, text_hash)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX documents_by_text ON documents (text_hash);
  `),
  steps(`
  ALTER TABLE documents ADD COLUMN title TEXT;
  DROP INDEX documents_by_given_id;
  CREATE INDEX documents_by_given_id ON documents (corpus_id, given_id, text_hash);
  CREATE INDEX documents_by_patient ON documents (corpus_id, patient) WHERE patient IS NOT NULL;

  ALTER TABLE spans ADD COLUMN assertion TEXT;
  ALTER TABLE spans ADD COLUMN asserted_by TEXT;
  ALTER TABLE spans ADD COLUMN cue_start INTEGER;
  ALTER TABLE spans ADD COLUMN cue_end INTEGER;
  ALTER TABLE spans ADD COLUMN section TEXT;
  -- The stamp of the rules that decided those.
  ALTER TABLE covered ADD COLUMN rules INTEGER;

  -- One row, or none for the built-in rules.
  CREATE TABLE rules (stamp INTEGER NOT NULL, rules TEXT NOT NULL) STRICT;

  -- They belong to words, not to a span, so they outlast every run and every change of label.
  CREATE TABLE given_assertions (
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    pieces TEXT NOT NULL,
    giver TEXT NOT NULL CHECK (giver IN ('file', 'person')),
    assertion TEXT NOT NULL,
    PRIMARY KEY (document_id, pieces, giver)
  ) STRICT, WITHOUT ROWID;
  CREATE TABLE given_entries (
    document_id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    entries TEXT NOT NULL
  ) STRICT;
  `),
  steps(scaleSchema),
  steps(auditAndWatchesSchema),
  steps(factsSchema, correctionsSchema, medicationsSchema),
  steps(
    versionsSchema,
    identitiesSchema,
    auditPatientsSchema,
    deletionSchema,
    exportIdsSchema,
    addScoringTables,
  ),
  steps(changedNotesSchema, stepVersionsSchema),
  steps(
    scansSchema,
    noteTimesSchema,
    readingsSchema,
    earlierDeletionsSchema,
    vocabulariesSchema,
    linksSchema,
    wordingChoicesSchema,
    valuesSchema,
    cohortsSchema,
    reviewsSchema,
  ),
];
