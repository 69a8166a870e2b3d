// The stored notes that an incoming record could be a version of.
import type { Workspace } from '../workspace.ts';
import { VERSION_COLUMNS, type Version } from './versions.ts';

const NOTES = `SELECT ${VERSION_COLUMNS} FROM documents d`;
const MOST_UNSENT = 12;

/** Of the ids that notes came with. Both ends are included. */
export type IdRange = Record<'from' | 'to', string>;

const IN_RANGE = 'home_id = @corpusId AND given_id BETWEEN @from AND @to';

/** The ids that are made from positions in one file. `:` follows the digits. */
export const positionsIn = (givenId: string): IdRange => {
  const file = givenId.slice(0, givenId.lastIndexOf('/'));
  return { from: `${file}/0`, to: `${file}/:` };
};

/** Any version of any such note. */
export function anyNoteBetween(workspace: Workspace, corpusId: number, range: IdRange): number | undefined {
  const select = workspace.sql<number>(`SELECT id FROM documents WHERE ${IN_RANGE} LIMIT 1`);
  return select.pluck().get({ corpusId, ...range });
}

/** Each note's newest version, in the order of import. */
export function notesBetween(workspace: Workspace, corpusId: number, range: IdRange): Version[] {
  return workspace
    .sql<Version>(
      `${NOTES} INDEXED BY documents_by_given_id WHERE ${IN_RANGE} AND retired IS NOT 'replaced' ORDER BY id`,
    )
    .all({ corpusId, ...range });
}

/** The next version, between two ids, that was read from a row with these very cells. */
export function nextFromRow(
  workspace: Workspace,
  corpusId: number,
  rowHash: number,
  [after, before]: [number, number],
): Version | undefined {
  return workspace
    .sql<Version>(
      `${NOTES} INDEXED BY documents_by_row WHERE row_hash = ? AND id > ? AND id < ? AND home_id = ? ORDER BY id LIMIT 1`,
    )
    .get(rowHash, after, before, corpusId);
}

/** Notes with this id that have no sender's ids, as with all that an earlier format stored. */
export function notesWithoutSenderIds(workspace: Workspace, corpusId: number, givenId: string): Version[] {
  return workspace
    .sql<Version>(
      `${NOTES} WHERE id IN (SELECT id FROM documents WHERE home_id = ? AND given_id = ? LIMIT ${MOST_UNSENT})
       AND retired IS NULL AND row_hash IS NULL AND NOT EXISTS (SELECT 1 FROM sent_ids WHERE document_id = d.id) ORDER BY id`,
    )
    .all(corpusId, givenId);
}

export function setRowHash(workspace: Workspace, documentId: number, rowHash: number): void {
  workspace
    .sql('UPDATE documents SET row_hash = @rowHash WHERE id = @documentId AND row_hash IS NOT @rowHash')
    .run({ documentId, rowHash });
}

export function setSource(workspace: Workspace, documentId: number, source: string): void {
  workspace.sql('UPDATE documents SET source = ? WHERE id = ?').run(source, documentId);
}
