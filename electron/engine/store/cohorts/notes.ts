// The notes behind a cohort's patients.
import type { PatientReference } from '../../../contract/cohorts/cohorts.ts';
import type { Workspace } from '../workspace.ts';

export interface PatientNote {
  documentId: number;
  recordId: string;
  date: string | null;
}

/** Those that count, in the layer's corpus, the latest first. */
export function notesOf(workspace: Workspace, layerId: number, of: PatientReference): PatientNote[] {
  const whose =
    'patient' in of ? 'INDEXED BY documents_by_patient WHERE patient' : 'WHERE patient IS NULL AND id';
  return workspace
    .sql<PatientNote>(
      `SELECT id AS documentId, record_id AS recordId, date FROM documents ${whose} = ?
         AND corpus_id = (SELECT corpus_id FROM layers WHERE id = ?) ORDER BY date DESC, time DESC, id DESC`,
    )
    .all('patient' in of ? of.patient : of.documentId, layerId);
}

export function recordIdsOf(workspace: Workspace, documentIds: number[]): Map<number, string> {
  const select = 'SELECT id, record_id FROM documents WHERE id IN (SELECT value FROM json_each(?))';
  return new Map(workspace.sql<[number, string]>(select).raw().all(JSON.stringify(documentIds)));
}

/** The notes, of any corpus, that have a scanned page on which nothing could be read. */
export function notesWithUnreadPages(workspace: Workspace): Set<number> {
  const select = `SELECT document_id FROM note_pages CROSS JOIN scanned_pages ON id = page_id
    WHERE start = end AND unread != '[]'`;
  return new Set(workspace.column<number>(select));
}
