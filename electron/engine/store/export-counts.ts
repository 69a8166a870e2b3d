// How many notes and patients an export would hold, without reading any text.
import type { EntityFilter } from '../../contract/entities.ts';
import type { NoteCount } from '../../contract/exports.ts';
import type { Split } from '../../contract/records.ts';
import { noteCondition, spanCondition } from './span-rows.ts';
import type { Workspace } from './workspace.ts';

/** What a note must have in a layer: nothing, the layer's cover, or an entity that passes the filter. */
export type Need = 'nothing' | 'cover' | 'match';

export function countNotes(
  workspace: Workspace,
  scope: { corpusId: number; split?: Split; layerId?: number },
  filter: EntityFilter = {},
  need: Need = 'nothing',
): NoteCount {
  const { corpusId, split = null, layerId = 0 } = scope;
  const [notes, spans] = [noteCondition(filter), spanCondition(layerId, filter)];
  const inLayer = {
    nothing: '1',
    cover: 'EXISTS (SELECT 1 FROM covered WHERE layer_id = @layerId AND document_id = d.id)',
    match: `EXISTS (SELECT 1 FROM spans WHERE document_id = d.id AND ${spans.sql})`,
  }[need];
  return workspace
    .sql<NoteCount>(
      `SELECT count(*) AS documents, count(DISTINCT patient) AS patients FROM documents d
       WHERE corpus_id = @corpusId AND (@split IS NULL OR split = @split) AND ${notes.sql} AND ${inLayer}`,
    )
    .get({ ...notes.values, ...spans.values, corpusId, split })!;
}

export function hasNotesFrom(workspace: Workspace, paths: string[]): boolean {
  const found = workspace.sql('SELECT 1 FROM documents WHERE source IN (SELECT value FROM json_each(?))');
  return found.get(JSON.stringify(paths)) !== undefined;
}
