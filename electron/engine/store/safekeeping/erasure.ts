// Finding and removing all that the workspace holds of some notes.
import type { Erasure } from '../../../contract/safekeeping/deletion.ts';
import type { BundleKind } from '../bundles.ts';
import { dropUnusedPages } from '../scans/pages.ts';
import { VERSION_COLUMNS, type Version } from '../versions/versions.ts';
import type { Workspace } from '../workspace.ts';

/** A reader that is under way keeps the log in use; the next checkpoint then overwrites it. */
const LOG_WAIT_MS = 5000;
const MOST_COPIES = 20;
const MOST_WITH_ONE_ID = 200;

const CHOSEN = '(SELECT value FROM json_each(@ids))';
const chosen = (ids: number[]): { ids: string } => ({ ids: JSON.stringify(ids) });

/** With the versions that no longer count. */
export function notesOfCorpus(workspace: Workspace, corpusId: number): number[] {
  return workspace.column<number>('SELECT id FROM documents WHERE home_id = ?', corpusId);
}

/** With the versions that no longer count. They are sought corpus by corpus, as the indexes have them. */
export function notesOfPatient(workspace: Workspace, patient: string): number[] {
  const among = (column: string): string =>
    `SELECT d.id FROM corpora c CROSS JOIN documents d ON d.${column} = c.id AND d.patient = @patient`;
  return workspace.column<number>(`${among('corpus_id')} UNION ALL ${among('former_corpus_id')}`, {
    patient,
  });
}

export function countWithoutPatient(workspace: Workspace): number {
  return workspace.value<number>(
    "SELECT count(*) FROM documents WHERE patient IS NULL AND retired IS NOT 'replaced'",
  )!;
}

export interface ErasedInCorpus {
  corpus: string;
  versions: number;
  documents: number;
  annotated: number;
}

export function countByCorpus(workspace: Workspace, ids: number[]): ErasedInCorpus[] {
  return workspace
    .sql<ErasedInCorpus>(
      `SELECT c.name AS corpus, count(*) AS versions, count(DISTINCT coalesce(series, d.id)) AS documents,
         count(DISTINCT coalesce(series, d.id)) FILTER (WHERE edited OR annotation_hash IS NOT NULL) AS annotated
       FROM documents d JOIN corpora c ON c.id = home_id WHERE d.id IN ${CHOSEN} GROUP BY c.id`,
    )
    .all(chosen(ids));
}

/** Other notes with the same text. Another patient's note does not count: two patients can have the same short report. */
export function copiesThatStay(workspace: Workspace, ids: number[]): Erasure['copies'] {
  return workspace
    .sql<Erasure['copies'][number]>(
      `WITH erased AS MATERIALIZED (
         SELECT DISTINCT text_hash, coalesce(patient, '') AS patient FROM documents WHERE id IN ${CHOSEN} AND length > 0)
       SELECT DISTINCT c.name AS corpus, record_id AS id FROM documents d CROSS JOIN corpora c ON c.id = home_id
       WHERE text_hash IN (SELECT text_hash FROM erased) AND +d.id NOT IN ${CHOSEN}
         AND (patient IS NULL OR text_hash || patient IN (SELECT text_hash || patient FROM erased)
           OR +text_hash IN (SELECT text_hash FROM erased WHERE patient = ''))
       LIMIT ${MOST_COPIES}`,
    )
    .all(chosen(ids));
}

export function bundlesThatLearned(
  workspace: Workspace,
  ids: number[],
): { kind: BundleKind; name: string }[] {
  return workspace
    .sql<{ kind: BundleKind; name: string }>(
      `SELECT kind, name FROM bundles b WHERE EXISTS (SELECT 1 FROM learned_texts WHERE bundle_id = b.id) AND EXISTS (
         SELECT 1 FROM documents d CROSS JOIN learned_texts l ON l.bundle_id = b.id AND l.text_hash = d.text_hash
         WHERE d.id IN ${CHOSEN})
       ORDER BY kind DESC, name`,
    )
    .all(chosen(ids));
}

/** Call inside a transaction. Takes their spans, search entries and scanned pages, and ELMo's cache. */
export function deleteNotes(workspace: Workspace, ids: number[]): void {
  workspace.sql(`DELETE FROM documents WHERE id IN ${CHOSEN}`).run(chosen(ids));
  dropUnusedPages(workspace);
  workspace.sql('DELETE FROM cached_layers').run();
}

export function everySource(workspace: Workspace): Iterable<string> {
  return workspace.sql<string>('SELECT DISTINCT source FROM documents').pluck().iterate();
}

export function hasText(workspace: Workspace, textHash: string): boolean {
  return workspace.exists('SELECT 1 FROM documents WHERE text_hash = ?', textHash);
}

export function hasRecord(
  workspace: Workspace,
  corpusId: number,
  givenId: string,
  patient: string | null,
): boolean {
  const find = 'SELECT 1 FROM documents WHERE home_id = ? AND given_id = ? AND patient IS ?';
  return workspace.exists(find, corpusId, givenId, patient);
}

/** Whether a corpus, unless it is `exceptId`, has a version of any note with this id, this text, or both. */
export function holdsNote(
  workspace: Workspace,
  corpus: string,
  { givenId, textHash }: { givenId?: string; textHash?: string },
  exceptId: number | null,
): boolean {
  const conditions = [givenId !== undefined && 'given_id = @givenId', textHash && 'text_hash = @textHash'];
  const find = `SELECT 1 FROM corpora c CROSS JOIN documents ON ${givenId === undefined ? '+' : ''}home_id = c.id
    WHERE c.name = @corpus AND c.id IS NOT @exceptId AND ${conditions.filter(Boolean).join(' AND ')}`;
  return workspace.exists(find, { corpus, givenId, textHash, exceptId });
}

/** The latest of a corpus's versions with this id. Some senders give every note the same one. */
export function versionsWithId(workspace: Workspace, corpus: string, givenId: string): Version[] {
  return workspace
    .sql<Version>(
      `SELECT ${VERSION_COLUMNS} FROM corpora c CROSS JOIN documents d ON home_id = c.id
       WHERE c.name = ? AND given_id = ? ORDER BY d.id DESC LIMIT ${MOST_WITH_ONE_ID}`,
    )
    .all(corpus, givenId);
}

export function currentCopies(
  workspace: Workspace,
  corpus: string,
  givenId: string,
  textHash: string,
): Version[] {
  return workspace
    .sql<Version>(
      `SELECT ${VERSION_COLUMNS} FROM corpora c CROSS JOIN documents d ON home_id = c.id
       WHERE c.name = ? AND given_id = ? AND text_hash = ? AND retired IS NULL`,
    )
    .all(corpus, givenId, textHash);
}

/** Empties the write-ahead log, which still holds the pages as they were before the erasure. */
export function emptyLog(workspace: Workspace): void {
  workspace.waitingAtMost(LOG_WAIT_MS, () => workspace.sql('PRAGMA wal_checkpoint(TRUNCATE)').all());
}
