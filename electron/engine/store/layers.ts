import type { Layer, Span } from '../../contract/records.ts';
import { mentionOf, spanText } from '../text/document.ts';
import { judged } from './judging.ts';
import { addFields } from './medication-fields.ts';
import { contextValues, placeholdersFor, SPAN_COLUMNS } from './span-rows.ts';
import { layerHolding } from './versions/twin-layers.ts';
import type { Workspace } from './workspace.ts';

export interface LayerKey {
  corpusId: number;
  kind: Layer['kind'] | 'suggestions';
  name: string;
  version: string;
}

export function annotationsOf(corpusId: number): LayerKey {
  return { corpusId, kind: 'annotations', name: 'Annotations', version: '' };
}

export function unfinishedOf(corpusId: number): LayerKey {
  return { corpusId, kind: 'unfinished', name: 'Unfinished annotations', version: '' };
}

/** It covers only the notes that a course may offer next, so it is listed nowhere. */
export function suggestionsOf(corpusId: number): LayerKey {
  return { corpusId, kind: 'suggestions', name: 'Suggestions', version: '' };
}

/** People's work first, then the newest. */
export const LAYER_ORDER = "kind = 'annotations' DESC, kind = 'unfinished' DESC, kind = 'run' DESC, id DESC";

export function findLayer(workspace: Workspace, key: LayerKey): number | undefined {
  return workspace
    .sql<number>(
      'SELECT id FROM layers WHERE corpus_id = @corpusId AND kind = @kind AND name = @name AND version = @version',
    )
    .pluck()
    .get(key);
}

export function ensureLayer(workspace: Workspace, key: LayerKey): number {
  const insert = workspace.sql(
    'INSERT INTO layers (corpus_id, kind, name, version) VALUES (@corpusId, @kind, @name, @version)',
  );
  return workspace.write(() => findLayer(workspace, key) ?? Number(insert.run(key).lastInsertRowid));
}

/** Finishing or reopening a note can leave a layer of annotations empty, and then it is not listed. */
export function listLayers(workspace: Workspace, corpusId: number): Layer[] {
  return workspace
    .sql<Layer>(
      `SELECT id, kind, name, (SELECT total(documents) FROM cover_counts WHERE layer_id = id) AS documents
       FROM layers WHERE corpus_id = ? AND kind != 'suggestions' ORDER BY ${LAYER_ORDER}`,
    )
    .all(corpusId)
    .filter(({ kind, documents }) => kind === 'run' || documents > 0);
}

export function deleteRunsOf(workspace: Workspace, model: string): void {
  workspace.sql("DELETE FROM layers WHERE kind = 'run' AND name = ?").run(model);
}

export function deleteLayer(workspace: Workspace, layerId: number): void {
  workspace.sql('DELETE FROM layers WHERE id = ?').run(layerId);
}

export function emptyLayer(workspace: Workspace, layerId: number): void {
  workspace.sql('DELETE FROM covered WHERE layer_id = ?').run(layerId);
}

/** Call inside a transaction. Adds nothing, and returns false, if the layer already covers the document. */
export function addSpans(
  workspace: Workspace,
  listedId: number,
  document: { id: number; text: string },
  spans: Span[],
  fields: Span[] = [],
): boolean {
  // A note can be replaced while a model is reading it.
  const layerId = layerHolding(workspace, listedId, document.id);
  const cover = workspace.sql('INSERT OR IGNORE INTO covered (layer_id, document_id) VALUES (?, ?)');
  if (cover.run(layerId, document.id).changes === 0) return false;
  insertSpans(workspace, layerId, document, judged(workspace, layerId, document, spans));
  addFields(workspace, layerId, document.id, fields);
  return true;
}

/** Adds to a document that the layer already covers. Its spans must then be judged again. */
export function insertSpans(
  workspace: Workspace,
  layerId: number,
  document: { id: number; text: string },
  spans: Span[],
): void {
  const insert = workspace.sql(
    `INSERT INTO spans (layer_id, document_id, mention, ${SPAN_COLUMNS}) VALUES (?, ?, ?, ${placeholdersFor(SPAN_COLUMNS)})`,
  );
  for (const span of spans) {
    const fragments = span.fragments ? JSON.stringify(span.fragments) : null;
    const mention = mentionOf(spanText(document.text, span));
    insert.run(
      layerId,
      document.id,
      mention,
      span.start,
      span.end,
      span.label,
      fragments,
      span.confidence ?? null,
      span.isDrug ? 1 : 0,
      contextValues(span),
    );
  }
}

/** Hands all of a document's spans from one layer to another. */
export function moveSpans(
  workspace: Workspace,
  documentId: number,
  fromLayer: number,
  toLayer: number,
): void {
  workspace
    .sql('UPDATE covered SET layer_id = ? WHERE layer_id = ? AND document_id = ?')
    .run(toLayer, fromLayer, documentId);
}

export function isCovered(workspace: Workspace, layerId: number, documentId: number): boolean {
  return (
    workspace.sql('SELECT 1 FROM covered WHERE layer_id = ? AND document_id = ?').get(layerId, documentId) !==
    undefined
  );
}

export function coveredDocuments(workspace: Workspace, layerId: number): number[] {
  return workspace
    .sql<number>('SELECT document_id FROM covered WHERE layer_id = ? ORDER BY document_id')
    .pluck()
    .all(layerId);
}

export function layerWithId(workspace: Workspace, id: number): LayerKey | undefined {
  return workspace
    .sql<LayerKey>('SELECT corpus_id AS corpusId, kind, name, version FROM layers WHERE id = ?')
    .get(id);
}
