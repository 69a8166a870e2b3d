// A layer's spans on retired versions of notes are kept in its retired layer, which has the same kind and name.
import { moveSpans, uncover } from '../layers.ts';
import type { Workspace } from '../workspace.ts';

export function retiredLayerOf(workspace: Workspace, layerId: number): number | undefined {
  return workspace.value<number>('SELECT id FROM layers WHERE twin_of = ?', layerId);
}

function ensureRetiredLayer(workspace: Workspace, layerId: number): number {
  const insert = workspace.sql(
    'INSERT INTO layers (kind, name, version, twin_of) SELECT kind, name, version, id FROM layers WHERE id = ?',
  );
  return retiredLayerOf(workspace, layerId) ?? Number(insert.run(layerId).lastInsertRowid);
}

/** Call inside a transaction. The layer itself or, for a retired version, its retired layer. */
export function layerForVersion(workspace: Workspace, layerId: number, documentId: number): number {
  const isRetired = workspace.sql(
    'SELECT 1 FROM documents d, layers l WHERE d.id = ? AND retired IS NOT NULL AND l.id = ? AND twin_of IS NULL',
  );
  return isRetired.get(documentId, layerId) ? ensureRetiredLayer(workspace, layerId) : layerId;
}

export interface LayerOver {
  id: number;
  kind: string;
  /** The corpus's own layer, if this is its retired layer. */
  listedId: number;
}

export function layersOver(workspace: Workspace, documentId: number): LayerOver[] {
  return workspace
    .sql<LayerOver>(
      'SELECT id, kind, coalesce(twin_of, id) AS listedId FROM covered JOIN layers ON id = layer_id WHERE document_id = ?',
    )
    .all(documentId);
}

export function hideSpans(workspace: Workspace, documentId: number): void {
  for (const { id, kind } of layersOver(workspace, documentId)) {
    if (kind !== 'suggestions') moveSpans(workspace, documentId, id, ensureRetiredLayer(workspace, id));
    else uncover(workspace, id, documentId);
  }
}

export function showSpans(workspace: Workspace, documentId: number): void {
  for (const { id, listedId } of layersOver(workspace, documentId))
    moveSpans(workspace, documentId, id, listedId);
}
