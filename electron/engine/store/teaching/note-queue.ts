// The notes of a corpus that is being taught: finished, begun, waiting and skipped.
import type { Teaching } from '../../../contract/learning/teaching.ts';
import { hashOf } from '../documents.ts';
import { annotationsOf, findLayer, unfinishedOf } from '../layers.ts';
import type { Workspace } from '../workspace.ts';

export interface QueuedNote {
  id: number;
  length: number;
}

interface Scope {
  corpusId: number;
  finished: number | null;
  begun: number | null;
}

/** What training reads. */
const LEARNABLE = "(split IS NULL OR split = 'train')";
const FINISHED = `FROM covered CROSS JOIN documents d ON d.id = document_id WHERE layer_id = @finished AND ${LEARNABLE}`;
const WAITING = `${LEARNABLE} AND length > 0 AND NOT EXISTS (SELECT 1 FROM covered WHERE layer_id = @finished AND document_id = d.id)
  AND d.id NOT IN (SELECT document_id FROM skipped)
  AND NOT EXISTS (SELECT 1 FROM documents WHERE text_hash = d.text_hash AND split = 'test')
  AND NOT EXISTS (SELECT 1 FROM documents copy WHERE corpus_id = d.corpus_id AND text_hash = d.text_hash
    AND (split = 'dev' OR split = 'train' AND d.split IS NULL))`;

function scopeOf(workspace: Workspace, corpusId: number): Scope {
  const [finished = null, begun = null] = [annotationsOf, unfinishedOf].map((keyOf) =>
    findLayer(workspace, keyOf(corpusId)),
  );
  return { corpusId, finished, begun };
}

export function countFinished(workspace: Workspace, corpusId: number): number {
  return workspace.value<number>(`SELECT count(*) ${FINISHED}`, scopeOf(workspace, corpusId)) ?? 0;
}

/** Those worked on here come before imported ones. */
export function finishedNotes(
  workspace: Workspace,
  corpusId: number,
  limit: number,
): Teaching['revisitable'] {
  return workspace
    .sql<Teaching['revisitable'][number]>(
      `SELECT d.id, record_id AS recordId ${FINISHED} ORDER BY edited DESC, d.id LIMIT @limit`,
    )
    .all({ ...scopeOf(workspace, corpusId), limit });
}

export function begunNotes(workspace: Workspace, corpusId: number, limit: number): QueuedNote[] {
  return workspace
    .sql<QueuedNote>(
      `SELECT d.id, length FROM covered CROSS JOIN documents d ON d.id = document_id
       WHERE layer_id = @begun AND ${WAITING} LIMIT @limit`,
    )
    .all({ ...scopeOf(workspace, corpusId), limit });
}

/**
 * A sample of the notes that are yet to be annotated, one of each text. The order of their hashes is as good as a
 * random one, stays the same from call to call, and is read from an index.
 */
export function waitingNotes(workspace: Workspace, corpusId: number, limit: number): QueuedNote[] {
  return workspace
    .sql<QueuedNote>(
      `SELECT min(d.id) AS id, length FROM documents d INDEXED BY documents_by_hash
       WHERE corpus_id = @corpusId AND ${WAITING} GROUP BY text_hash ORDER BY text_hash LIMIT @limit`,
    )
    .all({ ...scopeOf(workspace, corpusId), limit });
}

export function skipNote(workspace: Workspace, documentId: number): void {
  workspace.sql('INSERT OR IGNORE INTO skipped SELECT id FROM documents WHERE id = ?').run(documentId);
}

const SKIPPED_IN_CORPUS = '(SELECT corpus_id FROM documents WHERE id = document_id) = ?';

export function countSkipped(workspace: Workspace, corpusId: number): number {
  return workspace.value<number>(
    `SELECT count(*) FROM skipped s WHERE ${SKIPPED_IN_CORPUS}
         AND NOT EXISTS (SELECT 1 FROM covered WHERE layer_id = ? AND document_id = s.document_id)`,
    corpusId,
    findLayer(workspace, annotationsOf(corpusId)) ?? null,
  )!;
}

export function forgetSkipped(workspace: Workspace, corpusId: number): void {
  workspace.sql(`DELETE FROM skipped WHERE ${SKIPPED_IN_CORPUS}`).run(corpusId);
}

/** Changes with the finished notes and with their spans' places and labels. Null while there is no span. */
export function annotationsStamp(workspace: Workspace, corpusId: number): string | null {
  const sums = workspace
    .sql(
      `SELECT label, count(*), total(start * document_id), total(end * end), total(length(fragments))
       FROM spans JOIN documents d ON d.id = document_id
       WHERE layer_id = @finished AND ${LEARNABLE} GROUP BY label`,
    )
    .all(scopeOf(workspace, corpusId));
  return sums.length === 0 ? null : hashOf(JSON.stringify([countFinished(workspace, corpusId), sums]));
}
