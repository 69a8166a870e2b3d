// The words of a note that were read with doubt, and whether a person has checked them.
import type { Range } from '../../text/document.ts';
import type { Workspace } from '../workspace.ts';

/** Call inside a transaction. A word that is there already stays as it is. Gives how many are new. */
export function addDoubtfulWords(workspace: Workspace, documentId: number, places: Range[]): number {
  const insert = workspace.sql(
    'INSERT INTO doubtful_words (document_id, start, end) VALUES (?, ?, ?) ON CONFLICT DO NOTHING',
  );
  return places.reduce((added, [start, end]) => added + insert.run(documentId, start, end).changes, 0);
}

/** Call inside a transaction. A word that was checked in another note with the same page, such as an earlier version, is right here too. */
export function inheritChecks(workspace: Workspace, documentId: number): void {
  workspace
    .sql(
      `UPDATE doubtful_words SET checked = 1 WHERE document_id = @documentId AND start IN (
         SELECT w.start - other.start + own.start FROM note_pages own
         JOIN note_pages other ON other.page_id = own.page_id AND other.document_id != own.document_id
         JOIN scanned_pages p ON p.id = own.page_id
         JOIN doubtful_words w ON w.document_id = other.document_id AND w.checked
           AND w.start >= other.start AND w.end <= other.start + (p.words ->> '$[#-1][1]')
         WHERE own.document_id = @documentId)`,
    )
    .run({ documentId });
}

/** Those that nobody has checked, in order. */
export function doubtfulPlacesIn(workspace: Workspace, documentId: number): Range[] {
  return workspace
    .sql<Range>('SELECT start, end FROM doubtful_words WHERE document_id = ? AND NOT checked ORDER BY start')
    .raw()
    .all(documentId);
}
