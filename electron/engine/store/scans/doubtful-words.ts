// The words of a note that were read with doubt, and whether a person has checked them. No two of them overlap.
import { UserError } from '../../../contract/errors.ts';
import type { DoubtfulWord } from '../../../contract/scans.ts';
import type { Range } from '../../text/document.ts';
import { idsOf } from '../blocks.ts';
import type { Workspace } from '../workspace.ts';

/** One attachment may come with thousands of notes, so only the latest are asked. */
const NOTES_INHERITED_FROM = 20;

/** Only the last word that starts before a place ends can reach into it, so this reads one row of the index. */
const touches = (documentId: string, start: string, end: string, among: string): string =>
  `coalesce((SELECT w.end FROM doubtful_words w WHERE w.document_id = ${documentId} AND w.start < ${end} AND ${among}
     ORDER BY w.start DESC LIMIT 1) > ${start}, 0)`;
const spanTouches = (start: string, end: string): string =>
  touches('spans.document_id', start, end, 'NOT w.checked');

/** For a row of `spans`, as `flagDoubtful` decides. */
export const SPAN_IS_DOUBTFUL = `(${spanTouches('spans.cue_start', 'spans.cue_end')}
  OR ${spanTouches('spans.measured_start', 'spans.measured_end')} OR iif(spans.fragments IS NULL,
  ${spanTouches('spans.start', 'spans.end')},
  EXISTS (SELECT 1 FROM json_each(spans.fragments) f WHERE ${spanTouches('f.value ->> 0', 'f.value ->> 1')})))`;

/** For a row of `spans`. */
export const NOTE_HAS_DOUBTS =
  'EXISTS (SELECT 1 FROM doubtful_words w WHERE w.document_id = spans.document_id AND NOT w.checked)';

/** Call inside a transaction. A word that is there already stays as it is. Gives how many are new. */
export function addDoubtfulWords(workspace: Workspace, documentId: number, places: Range[]): number {
  const insert = workspace.sql(
    `INSERT INTO doubtful_words (document_id, start, end) SELECT @documentId, @start, @end
     WHERE NOT ${touches('@documentId', '@start', '@end', '1')}`,
  );
  return places.reduce((added, [start, end]) => added + insert.run({ documentId, start, end }).changes, 0);
}

/** Call inside a transaction. A word checked in another note with the same page, such as a version, is right here too. */
export function inheritChecks(workspace: Workspace, documentId: number): void {
  workspace
    .sql(
      `UPDATE doubtful_words SET checked = 1 WHERE document_id = @documentId AND start IN (
         SELECT w.start - other.start + own.start FROM note_pages own
         CROSS JOIN note_pages other ON other.page_id = own.page_id AND other.document_id IN (
           SELECT document_id FROM note_pages WHERE page_id = own.page_id AND document_id != @documentId
           ORDER BY document_id DESC LIMIT ${NOTES_INHERITED_FROM})
         CROSS JOIN doubtful_words w ON w.document_id = other.document_id AND w.checked
           AND w.start >= other.start AND w.start < other.end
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

export function doubtfulWordsIn(workspace: Workspace, documentId: number): DoubtfulWord[] {
  return workspace
    .sql<Record<'start' | 'end' | 'checked', number>>(
      'SELECT start, end, checked FROM doubtful_words WHERE document_id = ? ORDER BY start',
    )
    .all(documentId)
    .map(({ start, end, checked }) => ({ start, end, isChecked: checked === 1 }));
}

export function setChecked(
  workspace: Workspace,
  documentId: number,
  start: number,
  isChecked: boolean,
): void {
  const { changes } = workspace
    .sql('UPDATE doubtful_words SET checked = ? WHERE document_id = ? AND start = ?')
    .run(Number(isChecked), documentId, start);
  if (changes === 0) throw new UserError('not-found', 'That doubtful word is no longer in the workspace.');
}

const IN_BLOCK_OF_LAYER = `FROM doubtful_words w CROSS JOIN covered c ON c.layer_id = ? AND c.document_id = w.document_id
  WHERE w.document_id BETWEEN ? AND ? AND NOT checked`;

/** Whether a note of this layer and block has a word that nobody has checked. */
export function hasDoubtsIn(workspace: Workspace, layerId: number, block: number): boolean {
  return workspace.exists(`SELECT 1 ${IN_BLOCK_OF_LAYER}`, layerId, ...idsOf(block));
}

export function notesWithDoubts(workspace: Workspace, layerId: number, block: number): number[] {
  return workspace.column<number>(
    `SELECT DISTINCT w.document_id ${IN_BLOCK_OF_LAYER}`,
    layerId,
    ...idsOf(block),
  );
}
