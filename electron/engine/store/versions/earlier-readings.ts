// The notes that an earlier release's readers made. Their files may now give another text.
import { findCorpus } from '../corpora.ts';
import type { Workspace } from '../workspace.ts';
import { VERSION_COLUMNS, type Version } from './versions.ts';

/** Only this many notes of one id are read, since some senders give every note the same id. */
const MOST_READ = 24;

export const hasEarlierReadings = (workspace: Workspace, corpusId: number): boolean =>
  workspace.exists(
    'SELECT 1 FROM documents INDEXED BY documents_read_earlier WHERE home_id = ? AND reading IS NOT NULL',
    corpusId,
  );

/** The corpus's id, if it exists and has such notes. */
export function corpusReadEarlier(workspace: Workspace, corpus: string): number | undefined {
  const id = findCorpus(workspace, corpus);
  return id !== undefined && hasEarlierReadings(workspace, id) ? id : undefined;
}

const among = (index: string, condition: string): string =>
  `SELECT ${VERSION_COLUMNS} FROM documents d WHERE reading IS NOT NULL AND id IN
     (SELECT id FROM documents INDEXED BY ${index} WHERE home_id = ? AND ${condition} LIMIT ${MOST_READ}) ORDER BY id`;

export const earlierWithId = (workspace: Workspace, corpusId: number, givenId: string): Version[] =>
  workspace.sql<Version>(among('documents_by_given_id', 'given_id = ?')).all(corpusId, givenId);

export const earlierWithText = (
  workspace: Workspace,
  corpusId: number,
  givenId: string,
  textHash: string,
): Version[] =>
  workspace
    .sql<Version>(among('documents_by_given_id', 'given_id = ? AND text_hash = ?'))
    .all(corpusId, givenId, textHash);

export const earlierFromRow = (workspace: Workspace, corpusId: number, rowHash: number): Version[] =>
  workspace.sql<Version>(among('documents_by_row', 'row_hash = ?')).all(corpusId, rowHash);

export const isEarlierReading = (workspace: Workspace, id: number): boolean =>
  workspace.exists('SELECT 1 FROM documents WHERE id = ? AND reading IS NOT NULL', id);

export function markReadAgain(workspace: Workspace, id: number): void {
  workspace.sql('UPDATE documents SET reading = NULL WHERE id = ? AND reading IS NOT NULL').run(id);
}

/** Gives the ids of the file's earlier notes that still count and were not read again. Each is given once. */
export function markMissed(workspace: Workspace, corpusId: number, source: string): string[] {
  return workspace.column<string>(
    `UPDATE documents INDEXED BY documents_read_earlier SET reading = 'missed'
     WHERE home_id = ? AND source = ? AND reading = 'earlier' AND retired IS NULL
     RETURNING record_id`,
    corpusId,
    source,
  );
}
