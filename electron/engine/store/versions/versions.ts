// Which version of a note counts. `schema/versions.ts` says how the others are kept out of sight.
import type { Split } from '../../../contract/records.ts';
import type { Retirement } from '../../../contract/versions.ts';
import { noSuchDocument } from '../documents.ts';
import type { Workspace } from '../workspace.ts';
import { hideSpans, showSpans } from './retired-layers.ts';

/** A longer series keeps its number when it joins a short one, so that each new version does not rewrite all its rows. */
const LONG_SERIES = 20;

export interface Version {
  id: number;
  corpusId: number;
  /** The same for all versions of a note. */
  series: number;
  retired: Retirement | null;
  givenId: string;
  recordId: string;
  patient: string | null;
  date: string | null;
  type: string | null;
  split: Split | null;
  source: string;
  textHash: string;
  rowHash: number | null;
  edited: 0 | 1;
  /** 1 once a person has decided how it relates to other versions. */
  placed: 0 | 1;
}

export const VERSION_COLUMNS = `d.id, home_id AS corpusId, coalesce(series, d.id) AS series, retired, given_id AS givenId,
  record_id AS recordId, d.patient, date, type, split, source, text_hash AS textHash, row_hash AS rowHash, edited, placed`;

export function findVersion(workspace: Workspace, id: number): Version | undefined {
  return workspace.sql<Version>(`SELECT ${VERSION_COLUMNS} FROM documents d WHERE id = ?`).get(id);
}

export function versionOf(workspace: Workspace, id: number): Version {
  return findVersion(workspace, id) ?? noSuchDocument();
}

/** The last version of the note that this is a version of. It may have been withdrawn. */
export function newestOf(workspace: Workspace, id: number): Version {
  const own = versionOf(workspace, id);
  if (own.retired !== 'replaced') return own;
  const select = `SELECT ${VERSION_COLUMNS} FROM documents d WHERE d.series = @series AND retired`;
  return workspace.sql<Version>(`${select} IS NULL UNION ALL ${select} > 'replaced'`).get(own)!;
}

/** In the order of import. */
export function allVersionsOf(workspace: Workspace, id: number): Version[] {
  const own = versionOf(workspace, id);
  const all = workspace
    .sql<Version>(`SELECT ${VERSION_COLUMNS} FROM documents d WHERE d.series = ? ORDER BY id`)
    .all(own.series);
  return all.length > 0 ? all : [own];
}

/** What goes when these are erased: the newest version of a note takes its earlier ones, whoever's they were. */
export function withEarlierVersions(workspace: Workspace, ids: Iterable<number>): number[] {
  const all = [...ids].flatMap((id) =>
    versionOf(workspace, id).retired === 'replaced' ? id : allVersionsOf(workspace, id).map((own) => own.id),
  );
  return [...new Set(all)];
}

/** The note with this id in a corpus, even if it was withdrawn. */
export function newestNamed(workspace: Workspace, corpusId: number, recordId: string): number | undefined {
  return workspace.value<number>(
    `SELECT id FROM documents WHERE corpus_id = @corpusId AND record_id = @recordId UNION ALL
       SELECT id FROM documents WHERE former_corpus_id = @corpusId AND record_id = @recordId AND retired > 'replaced'`,
    { corpusId, recordId },
  );
}

/** Call inside a transaction. Null makes it count. */
export function setRetired(workspace: Workspace, id: number, retired: Retirement | null): void {
  const before = versionOf(workspace, id);
  if (before.retired === retired) return;
  workspace
    .sql('UPDATE documents SET retired = ?, corpus_id = ?, former_corpus_id = ? WHERE id = ?')
    .run(retired, retired ? null : before.corpusId, retired ? before.corpusId : null, id);
  if (before.retired === null) hideSpans(workspace, id);
  else if (retired === null) showSpans(workspace, id);
}

/** Call inside a transaction. Makes two notes' versions those of one. */
export function joinSeries(workspace: Workspace, one: Version, other: Version): void {
  const isLong = workspace.sql(`SELECT 1 FROM documents WHERE series = ? LIMIT 1 OFFSET ${LONG_SERIES}`);
  const [first, second] = [one.series, other.series].sort((a, b) => a - b);
  const [series, joining] = isLong.get(second) && !isLong.get(first) ? [second, first] : [first, second];
  workspace
    .sql('UPDATE documents SET series = ? WHERE id IN (?, ?) OR series = ?')
    .run(series, one.id, other.id, joining);
}

export function setRecordId(workspace: Workspace, id: number, recordId: string): void {
  workspace.sql('UPDATE documents SET record_id = ? WHERE id = ?').run(recordId, id);
}

/** Call inside a transaction, for a version that was replaced. */
export function leaveSeries(workspace: Workspace, version: Version, recordId: string): void {
  // The others' series must not be the id of a note that is no longer among them.
  const rest = allVersionsOf(workspace, version.id).filter(({ id }) => id !== version.id);
  if (version.series === version.id)
    workspace.sql('UPDATE documents SET series = ? WHERE series = ?').run(rest[0].id, version.series);
  workspace.sql('UPDATE documents SET series = NULL, record_id = ? WHERE id = ?').run(recordId, version.id);
}

export function markPlaced(workspace: Workspace, id: number): void {
  workspace.sql('UPDATE documents SET placed = 1 WHERE id = ?').run(id);
}
