// Each layer has a twin, of the same kind and name, for its spans on the versions of notes that do not count.
import type { Workspace } from '../workspace.ts';

const MOVE = 'UPDATE covered SET layer_id = ? WHERE layer_id = ? AND document_id = ?';

export function twinOf(workspace: Workspace, layerId: number): number | undefined {
  return workspace.sql<number>('SELECT id FROM layers WHERE twin_of = ?').pluck().get(layerId);
}

function ensureTwin(workspace: Workspace, layerId: number): number {
  const insert = workspace.sql(
    'INSERT INTO layers (kind, name, version, twin_of) SELECT kind, name, version, id FROM layers WHERE id = ?',
  );
  return twinOf(workspace, layerId) ?? Number(insert.run(layerId).lastInsertRowid);
}

/** Call inside a transaction. The layer itself or, for a version that does not count, its twin. */
export function layerHolding(workspace: Workspace, layerId: number, documentId: number): number {
  const needsTwin = workspace.sql(
    'SELECT 1 FROM documents d, layers l WHERE d.id = ? AND retired IS NOT NULL AND l.id = ? AND twin_of IS NULL',
  );
  return needsTwin.get(documentId, layerId) ? ensureTwin(workspace, layerId) : layerId;
}

export interface LayerOver {
  id: number;
  kind: string;
  /** The corpus's own layer, of which it may be the twin. */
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
    if (kind !== 'suggestions') workspace.sql(MOVE).run(ensureTwin(workspace, id), id, documentId);
    else workspace.sql('DELETE FROM covered WHERE layer_id = ? AND document_id = ?').run(id, documentId);
  }
}

export function showSpans(workspace: Workspace, documentId: number): void {
  for (const { id, listedId } of layersOver(workspace, documentId))
    workspace.sql(MOVE).run(listedId, id, documentId);
}
