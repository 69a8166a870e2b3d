// The workspace's list of imported vocabularies.
import type { VocabularySummary } from '../../../contract/concepts/vocabularies.ts';
import { UserError } from '../../../contract/errors.ts';
import { failureOf } from '../../common/failures.ts';
import { NAME_KEY_VERSION } from '../../linking/name-key.ts';
import type { Vocabulary } from '../../linking/vocabulary.ts';
import { getJob } from '../jobs.ts';
import { VOCABULARY_TABLES, vocabularyTables } from '../schema/vocabularies.ts';
import type { Workspace } from '../workspace.ts';
import { tablePrefix } from './name-rows.ts';
import { StoredVocabulary } from './stored-vocabulary.ts';

interface Row {
  id: number;
  name: string;
  key_version: number;
  stamp: number;
  summary: string;
}

const summaryOf = ({ name, summary }: Row): VocabularySummary => ({
  name,
  ...JSON.parse(summary),
});

export function storedSummaries(workspace: Workspace): VocabularySummary[] {
  return workspace
    .sql<Row>('SELECT * FROM vocabularies WHERE name IS NOT NULL ORDER BY name')
    .all()
    .map(summaryOf);
}

export function storedVocabulary(workspace: Workspace, name: string): Vocabulary | undefined {
  const row = workspace.sql<Row>('SELECT * FROM vocabularies WHERE name = ?').get(name);
  if (!row) return undefined;
  if (row.key_version !== NAME_KEY_VERSION)
    throw new UserError(
      'bad-input',
      `The vocabulary "${row.name}" was indexed by another version of Chartmark. Delete it and import it again.`,
    );
  return new StoredVocabulary(workspace, row.id, {
    name: row.name,
    stamp: row.stamp,
    size: summaryOf(row).names,
  });
}

export const storedVocabularyId = (workspace: Workspace, name: string): number | undefined =>
  workspace.value('SELECT id FROM vocabularies WHERE name = ?', name);

/** Makes the empty tables that a job will fill, and returns their vocabulary's id. */
export function beginVocabulary(workspace: Workspace, jobId: number): number {
  return workspace.write(() => {
    const insert = workspace.sql('INSERT INTO vocabularies (job_id, key_version) VALUES (?, ?)');
    const id = Number(insert.run(jobId, NAME_KEY_VERSION).lastInsertRowid);
    for (const statement of vocabularyTables(tablePrefix(id))) workspace.sql(statement).run();
    return id;
  });
}

/** From now on it can be found. */
export function nameVocabulary(
  workspace: Workspace,
  id: number,
  stamp: number,
  { name, ...summary }: VocabularySummary,
): void {
  workspace
    .sql('UPDATE vocabularies SET name = ?, stamp = ?, summary = ?, job_id = NULL WHERE id = ?')
    .run(name, stamp, JSON.stringify(summary), id);
}

export function dropVocabulary(workspace: Workspace, id: number): void {
  workspace.write(() => {
    for (const table of VOCABULARY_TABLES)
      workspace.sql(`DROP TABLE IF EXISTS ${tablePrefix(id)}_${table}`).run();
    workspace.sql('DELETE FROM vocabularies WHERE id = ?').run(id);
  });
}

/** Overwriting its pages needs as much room again for the log, which an import that filled the disk does not have. */
export function dropUnfinished(workspace: Workspace, id: number): void {
  try {
    dropVocabulary(workspace, id);
  } catch (error) {
    if (failureOf(error).code !== 'disk-full') throw error;
    workspace.pragma('secure_delete = FAST');
    try {
      dropVocabulary(workspace, id);
    } catch {
      // The rows have no name, and go when the workspace is next opened.
    } finally {
      workspace.pragma('secure_delete = ON');
    }
  }
}

/** What killed imports wrote. `restarted` is a job that is running again, and so has no use for its earlier rows. */
export function dropUnfinishedVocabularies(workspace: Workspace, restarted?: number): void {
  const unfinished = workspace.sql<{ id: number; job_id: number | null }>(
    'SELECT id, job_id FROM vocabularies WHERE name IS NULL',
  );
  const areLeft = (): number[] =>
    unfinished
      .all()
      .filter(
        ({ job_id: job }) => job === null || job === restarted || getJob(workspace, job).status !== 'running',
      )
      .map(({ id }) => id);
  // One moment's state, or an import that ended between the two reads would look abandoned.
  for (const id of workspace.read(areLeft)) dropUnfinished(workspace, id);
}
