// The dosages, routes, frequencies and durations that a run found beside a note's entities.
import type { Span } from '../text/document.ts';
import type { Workspace } from './workspace.ts';

/** Call inside the transaction that marks the note as covered. */
export function addFields(workspace: Workspace, layerId: number, documentId: number, fields: Span[]): void {
  if (fields.length === 0) return;
  workspace
    .sql('INSERT INTO medication_fields (layer_id, document_id, fields) VALUES (?, ?, ?)')
    .run(layerId, documentId, JSON.stringify(fields.map(({ start, end, label }) => [start, end, label])));
}

export function fieldsOf(workspace: Workspace, layerId: number, documentId: number): Span[] {
  const stored = workspace.value<string>(
    'SELECT fields FROM medication_fields WHERE layer_id = ? AND document_id = ?',
    layerId,
    documentId,
  );
  const rows: [number, number, string][] = JSON.parse(stored ?? '[]');
  return rows.map(([start, end, label]) => ({ start, end, label }));
}
