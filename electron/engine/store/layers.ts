import { facts } from '../../contract/corrections.ts';
import type { Layer, Span } from '../../contract/records.ts';
import { mentionOf, spanText, type StoredNote } from '../text/document.ts';
import {
  CONTEXT_COLUMNS,
  contextValues,
  placeholdersFor,
  SPAN_COLUMNS,
  toSpan,
  type SpanRow,
} from './span-rows.ts';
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

/** It covers only the notes that Teach may offer next, so it is listed nowhere. */
export function suggestionsOf(corpusId: number): LayerKey {
  return { corpusId, kind: 'suggestions', name: 'Suggestions', version: '' };
}

/** People's work first, then the newest. */
export const LAYER_ORDER = "kind = 'annotations' DESC, kind = 'unfinished' DESC, kind = 'run' DESC, id DESC";

export function findLayer(workspace: Workspace, key: LayerKey): number | undefined {
  return workspace.value<number>(
    'SELECT id FROM layers WHERE corpus_id = @corpusId AND kind = @kind AND name = @name AND version = @version',
    key,
  );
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

/** Marks the layer as complete for a note. False if it was already. */
export function cover(workspace: Workspace, layerId: number, documentId: number): boolean {
  const insert = workspace.sql('INSERT OR IGNORE INTO covered (layer_id, document_id) VALUES (?, ?)');
  return insert.run(layerId, documentId).changes > 0;
}

/** Deletes the note's spans in this layer too. */
export function uncover(workspace: Workspace, layerId: number, documentId: number): void {
  workspace.sql('DELETE FROM covered WHERE layer_id = ? AND document_id = ?').run(layerId, documentId);
}

/** Adds to a note that the layer already covers. */
export function insertSpans(
  workspace: Workspace,
  layerId: number,
  document: StoredNote,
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
      span.isTerm ? 1 : 0,
      contextValues(span),
    );
  }
}

/** `update` gives the spans back in the same order. Counts those whose assertion, status or time changed. */
export function updateSpans(
  workspace: Workspace,
  layerId: number,
  documentId: number,
  update: (spans: Span[]) => Span[],
): number {
  const rows = workspace
    .sql<SpanRow & { id: number }>(
      `SELECT id, ${SPAN_COLUMNS} FROM spans WHERE layer_id = ? AND document_id = ? ORDER BY start, end`,
    )
    .all(layerId, documentId);
  const save = workspace.sql(
    `UPDATE spans SET (${CONTEXT_COLUMNS}) = (${placeholdersFor(CONTEXT_COLUMNS)}) WHERE id = ?`,
  );
  const before = rows.map(toSpan);
  let changed = 0;
  for (const [at, span] of update(before).entries()) {
    const values = contextValues(span);
    if (String(values) !== String(contextValues(before[at]))) save.run(values, rows[at].id);
    if (facts.some((fact) => span[fact] !== before[at][fact])) changed++;
  }
  return changed;
}

/** Moves all of a note's spans from one layer to another. */
export function moveSpans(workspace: Workspace, documentId: number, from: number, to: number): void {
  workspace
    .sql('UPDATE covered SET layer_id = ? WHERE layer_id = ? AND document_id = ?')
    .run(to, from, documentId);
}

export function isCovered(workspace: Workspace, layerId: number, documentId: number): boolean {
  const select = workspace.sql('SELECT 1 FROM covered WHERE layer_id = ? AND document_id = ?');
  return select.get(layerId, documentId) !== undefined;
}

export function coveredDocuments(workspace: Workspace, layerId: number): number[] {
  return workspace.column<number>(
    'SELECT document_id FROM covered WHERE layer_id = ? ORDER BY document_id',
    layerId,
  );
}

export function layerWithId(workspace: Workspace, id: number): LayerKey | undefined {
  return workspace
    .sql<LayerKey>('SELECT corpus_id AS corpusId, kind, name, version FROM layers WHERE id = ?')
    .get(id);
}

export const isAnnotationKind = (kind?: string): boolean => kind === 'annotations' || kind === 'unfinished';

export const isAnnotationLayer = (workspace: Workspace, layerId: number): boolean =>
  isAnnotationKind(layerWithId(workspace, layerId)?.kind);

/** The runs of other models that cover a note, the newest version first. `isLater` is against this layer. */
export function otherRunsOver(
  workspace: Workspace,
  layerId: number,
  documentId: number,
): { id: number; name: string; isLater: number }[] {
  return workspace
    .sql<{ id: number; name: string; isLater: number }>(
      `SELECT l.id, l.name, l.version > own.version AND l.id > own.id AS isLater
       FROM layers own, covered JOIN layers l ON l.id = layer_id
       WHERE own.id = ? AND document_id = ? AND l.kind = 'run' AND l.name != own.name ORDER BY l.version DESC`,
    )
    .all(layerId, documentId);
}
