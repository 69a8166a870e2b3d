// The stored notes that an incoming record could be a version of.
import { VERSION_COLUMNS, type Version } from './versions.ts';
import type { Workspace } from '../workspace.ts';

const NOTES = `SELECT ${VERSION_COLUMNS} FROM documents d`;
const MOST_UNSENT = 12;

/** Any version that came with this id. */
export function anyNamesake(workspace: Workspace, corpusId: number, givenId: string): number | undefined {
  return workspace
    .sql<number>('SELECT id FROM documents WHERE home_id = ? AND given_id = ? LIMIT 1')
    .pluck()
    .get(corpusId, givenId);
}

const IN_RANGE = 'home_id = @corpusId AND given_id BETWEEN @from AND @to';

/** The ids that are made from positions in one file. `:` follows the digits. */
export const positionsIn = (givenId: string): { from: string; to: string } => {
  const file = givenId.slice(0, givenId.lastIndexOf('/'));
  return { from: `${file}/0`, to: `${file}/:` };
};

export function hasIdsBetween(
  workspace: Workspace,
  corpusId: number,
  range: { from: string; to: string },
): boolean {
  return workspace.sql(`SELECT 1 FROM documents WHERE ${IN_RANGE}`).get({ corpusId, ...range }) !== undefined;
}

/** Each note's newest version, in the order of import. */
export function notesBetween(
  workspace: Workspace,
  corpusId: number,
  range: { from: string; to: string },
): Version[] {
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

/** Notes with this id of which no sender's word is known, as with all that an earlier format stored. */
export function unsentNamesakes(workspace: Workspace, corpusId: number, givenId: string): Version[] {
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
