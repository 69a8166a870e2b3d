import type { CheckedInput } from '../../contract/calls.ts';
import type { EntityCounts, EntityFacets, EntityFilter, EntityRow } from '../../contract/entities.ts';
import type { Page, Span } from '../../contract/records.ts';
import { spanText } from '../text/document.ts';
import { textOf } from './documents.ts';
import { currentEdition } from './rules.ts';
import {
  BARE_COLUMNS,
  entityCondition,
  noteCondition,
  SPAN_COLUMNS,
  spanCondition,
  toSpan,
  type SpanRow,
} from './span-rows.ts';
import type { Workspace } from './workspace.ts';

const CONTEXT_LENGTH = 60;
const TOP_MENTIONS = 15;
const MOST_TYPES = 500;

const ORDERS = {
  position: ['document_id', 'start'],
  text: ['mention'],
  label: ['label'],
  confidence: ['confidence'],
  assertion: ['assertion'],
};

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
  filter: EntityFilter = {},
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
  return (
    workspace
      .sql(`SELECT 1 FROM documents WHERE id = @documentId AND ${sql}`)
      .get({ ...values, documentId }) !== undefined
  );
}

export function listEntities(workspace: Workspace, query: CheckedInput<'entities.list'>): Page<EntityRow> {
  const { sql, values } = entityCondition(query.layerId, query.filter);
  const order = [...ORDERS[query.order], 'id'].map(
    (column) => `${column} ${query.descending ? 'DESC' : 'ASC'}`,
  );
  const rows = workspace
    .sql<SpanRow & Pick<EntityRow, 'id' | 'documentId'>>(
      `SELECT id, document_id AS documentId, ${SPAN_COLUMNS} FROM spans WHERE ${sql}
       ORDER BY ${order.join(', ')} LIMIT @limit OFFSET @offset`,
    )
    .all({ ...values, limit: query.limit, offset: query.offset });
  const heading = workspace.sql<Pick<EntityRow, 'recordId' | 'patient' | 'date'>>(
    'SELECT record_id AS recordId, patient, date FROM documents WHERE id = ?',
  );
  const texts = new Map<number, string>();
  return {
    total: workspace.sql<number>(`SELECT count(*) FROM spans WHERE ${sql}`).pluck().get(values) ?? 0,
    rows: rows.map(({ id, documentId, ...row }) => {
      const text = texts.getOrInsertComputed(documentId, () => textOf(workspace, documentId));
      const span = toSpan(row);
      const before = text.slice(Math.max(0, span.start - CONTEXT_LENGTH), span.start).toWellFormed();
      const after = text.slice(span.end, span.end + CONTEXT_LENGTH).toWellFormed();
      return {
        ...span,
        id,
        documentId,
        ...heading.get(documentId)!,
        text: spanText(text, span),
        before,
        after,
      };
    }),
  };
}

export function countEntities(workspace: Workspace, layerId: number, filter: EntityFilter): EntityCounts {
  const { sql, values } = entityCondition(layerId, filter);
  const labels = workspace
    .sql<EntityCounts['labels'][number]>(
      `SELECT label, count(*) AS count FROM spans WHERE ${sql} GROUP BY label ORDER BY count DESC, label`,
    )
    .all(values);
  const mentions = workspace
    .sql<EntityCounts['mentions'][number]>(
      `SELECT mention AS text, label, count(*) AS count FROM spans WHERE ${sql}
       GROUP BY mention, label ORDER BY count DESC, mention LIMIT ${TOP_MENTIONS}`,
    )
    .all(values);
  return { total: labels.reduce((sum, { count }) => sum + count, 0), labels, mentions };
}

export function facetsOf(workspace: Workspace, layerId: number): EntityFacets {
  const pairs = workspace
    .sql<Pick<SpanRow, 'label' | 'section'>>('SELECT DISTINCT label, section FROM spans WHERE layer_id = ?')
    .all(layerId);
  const notes = 'FROM documents WHERE corpus_id = (SELECT corpus_id FROM layers WHERE id = ?)';
  const has = (column: string): boolean =>
    workspace.sql(`SELECT 1 ${notes} AND ${column} IS NOT NULL`).get(layerId) !== undefined;
  const { kindOf } = currentEdition(workspace).rulebook;
  return {
    sections: [...new Set(pairs.flatMap(({ section }) => section ?? []))].sort(),
    types: workspace
      .sql<string>(
        `SELECT DISTINCT type COLLATE NOCASE ${notes} AND type IS NOT NULL ORDER BY 1 LIMIT ${MOST_TYPES}`,
      )
      .pluck()
      .all(layerId),
    hasDates: has('date'),
    hasPatients: has('patient'),
    drugLabels: [...new Set(pairs.map(({ label }) => label))].filter((label) => kindOf(label) === 'drug'),
  };
}
