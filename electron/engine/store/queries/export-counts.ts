// How many notes and patients an export would hold, without reading any text.
import type { EntityFilter } from '../../../contract/entities.ts';
import type { NoteCount } from '../../../contract/exports.ts';
import type { Split } from '../../../contract/records.ts';
import { retiredLayerOf } from '../versions/retired-layers.ts';
import type { Workspace } from '../workspace.ts';
import { noteCondition, spanCondition } from './filter-sql.ts';

/** What a note must have in a layer: nothing, the layer's cover, or an entity that passes the filter. */
export type Need = 'nothing' | 'cover' | 'match';

export function countNotes(
  workspace: Workspace,
  scope: { corpusId: number; split?: Split; layerId?: number; allVersions?: boolean },
  filter: EntityFilter = {},
  need: Need = 'nothing',
): NoteCount {
  const { corpusId, split = null, layerId = 0 } = scope;
  const notes = noteCondition(filter);
  const spans = spanCondition(layerId, filter);
  const inLayer = {
    nothing: '1',
    cover: 'EXISTS (SELECT 1 FROM covered WHERE layer_id = @layerId AND document_id = d.id)',
    match: `EXISTS (SELECT 1 FROM spans WHERE document_id = d.id AND ${spans.sql})`,
  }[need];
  const select = (owner: string, condition: string): string =>
    `SELECT patient FROM documents d
     WHERE ${owner} = @corpusId AND (@split IS NULL OR split = @split) AND ${notes.sql} AND ${condition}`;
  const selects = [select('corpus_id', inLayer)];
  // No model reads a version that does not count, so it needs no cover.
  if (scope.allVersions)
    selects.push(
      select('former_corpus_id', need === 'match' ? inLayer.replaceAll('@layerId', '@retiredLayerId') : '1'),
    );
  const retiredLayerId = retiredLayerOf(workspace, layerId) ?? 0;
  return workspace
    .sql<NoteCount>(
      `SELECT count(*) AS documents, count(DISTINCT patient) AS patients FROM (${selects.join(' UNION ALL ')})`,
    )
    .get({ ...notes.values, ...spans.values, corpusId, split, retiredLayerId })!;
}

export function hasNotesFrom(workspace: Workspace, paths: string[]): boolean {
  const found = workspace.sql('SELECT 1 FROM documents WHERE source IN (SELECT value FROM json_each(?))');
  return found.get(JSON.stringify(paths)) !== undefined;
}
