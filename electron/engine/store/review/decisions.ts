// Chart review's decisions, and whose they now are. `schema/reviews.ts` says how they are kept.
import type { PatientKey, ReviewSample, Verdict } from '../../../contract/cohorts/review.ts';
import type { Workspace } from '../workspace.ts';

const ERASED_COMMENT = '(The comment was erased with one of the notes.)';

export interface NewDecision {
  verdict: Verdict | null;
  comment: string | null;
  criteria: string;
  who: string;
  at: string;
}

/** A decision as it bears on one patient. It has several such rows only if its notes have since been told apart. */
export interface HeldDecision extends NewDecision {
  id: number;
  key: PatientKey;
  /** Zero once a later decision on this patient has taken its place. */
  isLive: number;
  /** The patient's notes that count in the corpus, and that it was made on. */
  seenNotes: number;
}

// A replaced note keeps its patient, so a decision does not follow a note that is corrected to someone else's.
// A note with no patient stands for itself, through all its versions.
const HOLDERS = `
  FROM review_decisions r CROSS JOIN review_notes n ON decision_id = r.id CROSS JOIN documents d ON d.id = document_id
  CROSS JOIN documents holder ON holder.id = CASE WHEN d.patient IS NULL AND d.retired = 'replaced'
    THEN (SELECT id FROM documents WHERE series = d.series AND retired IS NOT 'replaced') ELSE d.id END
  WHERE cohort_id = @cohortId`;
const KEY = 'coalesce(holder.patient, holder.id)';

/** The earliest first. */
export function heldDecisions(workspace: Workspace, cohortId: number, corpusId: number): HeldDecision[] {
  return workspace
    .sql<HeldDecision>(
      `SELECT r.id, verdict, comment, criteria, who, at, ${KEY} AS key, max(superseded_by IS NULL) AS isLive,
         count(*) FILTER (WHERE d.corpus_id = @corpusId) AS seenNotes ${HOLDERS} GROUP BY r.id, key ORDER BY r.id`,
    )
    .all({ cohortId, corpusId });
}

/** Call inside a transaction. */
export function addDecision(
  workspace: Workspace,
  cohortId: number,
  { key, notes }: { key: PatientKey; notes: number[] },
  decision: NewDecision,
): void {
  const id = workspace.value<number>(
    `INSERT INTO review_decisions (cohort_id, verdict, comment, criteria, who, at)
     VALUES (@cohortId, @verdict, @comment, @criteria, @who, @at) RETURNING id`,
    { cohortId, ...decision },
  );
  workspace
    .sql(
      `UPDATE review_notes SET superseded_by = @id WHERE (decision_id, document_id) IN (
         SELECT decision_id, document_id ${HOLDERS} AND superseded_by IS NULL AND ${KEY} = @key)`,
    )
    .run({ id, cohortId, key });
  workspace
    .sql('INSERT INTO review_notes (decision_id, document_id) SELECT DISTINCT ?, value FROM json_each(?)')
    .run(id, JSON.stringify(notes));
}

export function dropDecision(workspace: Workspace, id: number): void {
  workspace.sql('DELETE FROM review_decisions WHERE id = ?').run(id);
}

/** Call before notes are erased. A comment may quote any note that it was made on, and later decisions keep it. */
export function eraseComments(workspace: Workspace, documentIds: number[]): void {
  workspace
    .sql(
      `WITH RECURSIVE quoting (id, comment) AS (
         SELECT id, comment FROM review_decisions WHERE comment IS NOT NULL
           AND id IN (SELECT decision_id FROM review_notes WHERE document_id IN (SELECT value FROM json_each(?)))
         UNION SELECT later.id, later.comment FROM quoting CROSS JOIN review_notes ON decision_id = quoting.id
           CROSS JOIN review_decisions later ON later.id = superseded_by AND instr(later.comment, quoting.comment))
       UPDATE review_decisions SET comment = ? WHERE id IN (SELECT id FROM quoting)`,
    )
    .run(JSON.stringify(documentIds), ERASED_COMMENT);
}

export function sampleOf(workspace: Workspace, cohortId: number): ReviewSample {
  const select = 'SELECT size, seed FROM review_samples WHERE cohort_id = ?';
  return workspace.sql<ReviewSample>(select).get(cohortId) ?? { size: null, seed: 1 };
}

export function storeSample(workspace: Workspace, cohortId: number, { size, seed }: ReviewSample): void {
  workspace.sql('INSERT OR REPLACE INTO review_samples VALUES (?, ?, ?)').run(cohortId, size, seed);
}

export const hasDecisions = (workspace: Workspace, cohortId: number): boolean =>
  workspace.exists('SELECT 1 FROM review_decisions WHERE cohort_id = ?', cohortId);
