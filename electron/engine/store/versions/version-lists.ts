// Versions as people see them, each under a name of its own.
import type { NoteVersion } from '../../../contract/versions.ts';
import { allVersionsOf, VERSION_COLUMNS, type Version } from './versions.ts';
import type { Workspace } from '../workspace.ts';

function shown(version: Version, number: number): NoteVersion {
  const { id, recordId, retired, patient, date, type, source } = version;
  const name = retired
    ? `${recordId}~${retired === 'withdrawn' ? 'withdrawn' : 'replaced'}-${number}`
    : recordId;
  return { documentId: id, recordId: name, number, retired, patient, date, type, source };
}

/** The newest first, and then the latest to be imported. */
export function historyOf(workspace: Workspace, documentId: number): NoteVersion[] {
  const isEarlier = ({ retired }: NoteVersion): number => Number(retired === 'replaced');
  return allVersionsOf(workspace, documentId)
    .map((version, at) => shown(version, at + 1))
    .sort((a, b) => isEarlier(a) - isEarlier(b) || b.number - a.number);
}

export function countRetired(workspace: Workspace, corpusId: number): number {
  return workspace.value<number>('SELECT count(*) FROM documents WHERE former_corpus_id = ?', corpusId)!;
}

/** A corpus's versions that do not count, the latest to be imported first. */
export function retiredVersions(
  workspace: Workspace,
  corpusId: number,
  { offset = 0, limit = -1 } = {},
): NoteVersion[] {
  return workspace
    .sql<Version & { number: number }>(
      `WITH numbered AS (
         SELECT id, row_number() OVER (PARTITION BY series ORDER BY id) AS number FROM documents
         WHERE series IN (SELECT series FROM documents WHERE former_corpus_id = @corpusId))
       SELECT ${VERSION_COLUMNS}, coalesce(number, 1) AS number FROM documents d LEFT JOIN numbered USING (id)
       WHERE former_corpus_id = @corpusId ORDER BY d.id DESC LIMIT @limit OFFSET @offset`,
    )
    .all({ corpusId, offset, limit })
    .map((version) => shown(version, version.number));
}
