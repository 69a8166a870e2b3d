// Each note of a layer has a stamp, in `covered.rules`, which stands for the versions of the steps that have read it.
import { indexFinishedBlock } from './block-index/block-index.ts';
import { spanIndex } from './block-index/span-index.ts';
import type { Workspace } from './workspace.ts';

export interface Stamp {
  stamp: number;
  versions: string[];
}

/** Call inside the transaction that saves the note's spans. */
export function markRead(workspace: Workspace, layerId: number, documentId: number, read: Stamp): void {
  indexFinishedBlock(workspace, spanIndex, layerId, documentId);
  workspace
    .sql('INSERT OR IGNORE INTO step_versions (stamp, versions) VALUES (?, ?)')
    .run(read.stamp, JSON.stringify(read.versions));
  workspace
    .sql('UPDATE covered SET rules = ? WHERE layer_id = ? AND document_id = ?')
    .run(read.stamp, layerId, documentId);
}

export function stampOfNote(workspace: Workspace, layerId: number, documentId: number): number | null {
  const select = 'SELECT rules FROM covered WHERE layer_id = ? AND document_id = ?';
  return workspace.value<number>(select, layerId, documentId) ?? null;
}

/** Empty if they are not known. */
export function versionsOfStamp(workspace: Workspace, stamp: number | null): string[] {
  return JSON.parse(workspace.value('SELECT versions FROM step_versions WHERE stamp = ?', stamp) ?? '[]');
}

/** In one layer, or with null in all. */
export function countWithoutStamp(workspace: Workspace, stamp: number, layerId: number | null): number {
  return workspace.value<number>(
    'SELECT total(documents) FROM cover_counts WHERE rules != @stamp AND (@layerId IS NULL OR layer_id = @layerId)',
    { stamp, layerId },
  )!;
}

export interface StampedNote {
  layerId: number;
  documentId: number;
  stamp: number | null;
}

/** A page of the notes that `countWithoutStamp` counts. */
export function notesWithoutStamp(
  workspace: Workspace,
  stamp: number,
  layerId: number | null,
  { after, limit }: { after?: StampedNote; limit: number },
): StampedNote[] {
  const onward =
    layerId === null
      ? '(layer_id, document_id) > (@layer, @document)'
      : 'layer_id = @layerId AND document_id > @document';
  return workspace
    .sql<StampedNote>(
      `SELECT layer_id AS layerId, document_id AS documentId, rules AS stamp FROM covered
       WHERE ${onward} AND rules IS NOT @stamp ORDER BY layer_id, document_id LIMIT @limit`,
    )
    .all({ layer: after?.layerId ?? 0, document: after?.documentId ?? 0, stamp, layerId, limit });
}
