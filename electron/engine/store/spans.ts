import type { EntityFilter } from '../../contract/entities.ts';
import type { Span } from '../../contract/records.ts';
import { noteCondition, spanCondition } from './queries/filter-sql.ts';
import type { SpanFilter } from './queries/filter.ts';
import { BARE_COLUMNS, SPAN_COLUMNS, toSpan, type SpanRow } from './span-rows.ts';
import type { Workspace } from './workspace.ts';

/** Places, labels and confidences alone. */
export function spansOf(workspace: Workspace, layerId: number, documentId: number): Span[] {
  return workspace
    .sql<SpanRow>(
      `SELECT ${BARE_COLUMNS} FROM spans WHERE layer_id = ? AND document_id = ? ORDER BY start, end, label`,
    )
    .all(layerId, documentId)
    .map(toSpan);
}

/** With their assertions and sections. What the filter asks of the note itself is for `passesFilter`. */
export function entitiesOf(
  workspace: Workspace,
  layerId: number,
  documentId: number,
  filter: SpanFilter = {},
): Span[] {
  const { sql, values } = spanCondition(layerId, filter);
  return workspace
    .sql<SpanRow>(
      `SELECT ${SPAN_COLUMNS} FROM spans WHERE document_id = @documentId AND ${sql} ORDER BY start, end, label`,
    )
    .all({ ...values, documentId })
    .map(toSpan);
}

export function passesFilter(workspace: Workspace, documentId: number, filter: EntityFilter): boolean {
  const { sql, values } = noteCondition(filter);
  return workspace.exists(`SELECT 1 FROM documents WHERE id = @documentId AND ${sql}`, {
    ...values,
    documentId,
  });
}
