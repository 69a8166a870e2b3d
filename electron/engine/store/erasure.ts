// Finding and removing all that the workspace holds of a corpus or a patient.
import type { Erasable } from '../../contract/workspace.ts';
import type { BundleKind } from './bundles.ts';
import type { Workspace } from './workspace.ts';

/** A reader that is under way keeps the log in use; the next checkpoint then overwrites it. */
const LOG_WAIT_MS = 5000;

/** A patient's notes are sought corpus by corpus, as the index has them. */
const NOTES: Record<Erasable['kind'], string> = {
  corpus: 'corpora c JOIN documents d ON d.corpus_id = c.id AND c.name = @name',
  patient: 'corpora c CROSS JOIN documents d ON d.corpus_id = c.id AND d.patient = @name',
};

export function notesToErase(
  workspace: Workspace,
  { kind, name }: Erasable,
): { corpus: string; documents: number; annotated: number }[] {
  return workspace
    .sql<{ corpus: string; documents: number; annotated: number }>(
      `SELECT c.name AS corpus, count(*) AS documents,
         count(*) FILTER (WHERE edited OR annotation_hash IS NOT NULL) AS annotated
       FROM ${NOTES[kind]} GROUP BY c.id`,
    )
    .all({ name });
}

export function bundlesThatLearned(
  workspace: Workspace,
  { kind, name }: Erasable,
): { kind: BundleKind; name: string }[] {
  return workspace
    .sql<{ kind: BundleKind; name: string }>(
      `SELECT kind, name FROM bundles b WHERE EXISTS (
         SELECT 1 FROM ${NOTES[kind]} CROSS JOIN learned_texts l ON l.bundle_id = b.id AND l.text_hash = d.text_hash)
       ORDER BY kind DESC, name`,
    )
    .all({ name });
}

/** Call inside a transaction. Takes their spans, search entries and lines in import reports, and ELMo's cache. */
export function deletePatientNotes(workspace: Workspace, name: string): void {
  workspace
    .sql(
      `DELETE FROM import_lines WHERE item IN (SELECT given_id FROM ${NOTES.patient})
       OR path IN (SELECT source FROM ${NOTES.patient})`,
    )
    .run({ name });
  workspace.sql(`DELETE FROM documents WHERE id IN (SELECT d.id FROM ${NOTES.patient})`).run({ name });
  workspace.sql('DELETE FROM cached_layers').run();
}

/** The write-ahead log still holds the pages as they were before. */
export function emptyLog(workspace: Workspace): void {
  workspace.waitingAtMost(LOG_WAIT_MS, () => workspace.sql('PRAGMA wal_checkpoint(TRUNCATE)').all());
}
