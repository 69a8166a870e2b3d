// What two sets of spans have in common, without reading all of either.
import { splits, type Split } from '../../../contract/records.ts';
import type { Workspace } from '../workspace.ts';

const SPANS_SAMPLED = 2000;

/** The splits in which a layer has a note whose text the other has too. Null stands for the notes in no split. */
export function sharedSplits(
  workspace: Workspace,
  layerId: number,
  other: { layerId: number } | { documentIds: number[] },
): (Split | null)[] {
  const [isOthers, others] =
    'layerId' in other
      ? ['EXISTS (SELECT 1 FROM covered WHERE layer_id = @others AND document_id = copy.id)', other.layerId]
      : ['copy.id IN (SELECT value FROM json_each(@others))', JSON.stringify(other.documentIds)];
  const shared = workspace.sql(
    `SELECT 1 FROM covered own CROSS JOIN documents d ON d.id = own.document_id
     CROSS JOIN documents copy ON copy.text_hash = d.text_hash
     WHERE own.layer_id = @layerId AND d.split IS @split AND ${isOthers}`,
  );
  return [...splits, null].filter((split) => shared.get({ layerId, split, others }));
}

/** The labels of a sample of the layer's spans. */
export function someLabelsOf(workspace: Workspace, layerId: number): string[] {
  return workspace.column<string>(
    `SELECT DISTINCT label FROM (SELECT label FROM spans WHERE layer_id = ? LIMIT ${SPANS_SAMPLED})`,
    layerId,
  );
}
