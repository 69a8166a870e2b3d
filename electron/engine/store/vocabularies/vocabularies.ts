// The workspace's list of imported vocabularies.
import type { VocabularySummary } from '../../../contract/concepts/vocabularies.ts';
import { UserError } from '../../../contract/errors.ts';
import { NAME_KEY_VERSION } from '../../linking/name-key.ts';
import type { Vocabulary } from '../../linking/vocabulary.ts';
import type { Workspace } from '../workspace.ts';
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
  builtIn: false,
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
