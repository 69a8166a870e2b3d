import type { CheckedInput } from '../../contract/calls.ts';
import type { EntityFilter } from '../../contract/jobs.ts';
import type { EntityCounts, EntityRow, Page, Span } from '../../contract/records.ts';
import { mentionOf, spanText } from '../text/document.ts';
import { textOf } from './documents.ts';
import type { Workspace } from './workspace.ts';

const CONTEXT_LENGTH = 60;
const TOP_MENTIONS = 15;

interface SpanRow {
  start: number;
  end: number;
  label: string;
  fragments: string | null;
  confidence: number | null;
}

const SPAN_COLUMNS = 'start, end, label, fragments, confidence';

// People's annotations have no confidence, and pass any threshold.
const FILTERED = `layer_id = @layerId
  AND (@labels IS NULL OR label IN (SELECT value FROM json_each(@labels)))
  AND (@text = '' OR instr(mention, @text))
  AND coalesce(confidence, 1) >= @minConfidence`;

const ORDERS = {
  position: ['document_id', 'start'],
  text: ['mention'],
  label: ['label'],
  confidence: ['confidence'],
};

function filterValues(
  layerId: number,
  { labels, text = '', minConfidence = 0 }: EntityFilter,
): Record<string, unknown> {
  return {
    layerId,
    labels: labels?.length ? JSON.stringify(labels) : null,
    text: mentionOf(text.trim()),
    minConfidence,
  };
}

function toSpan({ start, end, label, fragments, confidence }: SpanRow): Span {
  return {
    start,
    end,
    label,
    ...(fragments !== null && { fragments: JSON.parse(fragments) }),
    ...(confidence !== null && { confidence }),
  };
}

export function spansOf(
  workspace: Workspace,
  layerId: number,
  documentId: number,
  filter: EntityFilter = {},
): Span[] {
  return workspace
    .sql<SpanRow>(
      `SELECT ${SPAN_COLUMNS} FROM spans WHERE document_id = @documentId AND ${FILTERED} ORDER BY start, end, label`,
    )
    .all({ ...filterValues(layerId, filter), documentId })
    .map(toSpan);
}

export function listEntities(workspace: Workspace, query: CheckedInput<'entities.list'>): Page<EntityRow> {
  const values = filterValues(query.layerId, query.filter);
  const order = [...ORDERS[query.order], 'id'].map(
    (column) => `${column} ${query.descending ? 'DESC' : 'ASC'}`,
  );
  const rows = workspace
    .sql<SpanRow & Pick<EntityRow, 'id' | 'documentId' | 'recordId'>>(
      `SELECT *, (SELECT record_id FROM documents WHERE id = documentId) AS recordId FROM (
         SELECT id, document_id AS documentId, ${SPAN_COLUMNS} FROM spans WHERE ${FILTERED}
         ORDER BY ${order.join(', ')} LIMIT @limit OFFSET @offset)`,
    )
    .all({ ...values, limit: query.limit, offset: query.offset });
  const texts = new Map<number, string>();
  return {
    total: workspace.sql<number>(`SELECT count(*) FROM spans WHERE ${FILTERED}`).pluck().get(values) ?? 0,
    rows: rows.map(({ id, documentId, recordId, ...row }) => {
      const text = texts.getOrInsertComputed(documentId, () => textOf(workspace, documentId));
      const span = toSpan(row);
      const before = text.slice(Math.max(0, span.start - CONTEXT_LENGTH), span.start).toWellFormed();
      const after = text.slice(span.end, span.end + CONTEXT_LENGTH).toWellFormed();
      return { ...span, id, documentId, recordId, text: spanText(text, span), before, after };
    }),
  };
}

export function countEntities(workspace: Workspace, layerId: number, filter: EntityFilter): EntityCounts {
  const values = filterValues(layerId, filter);
  const labels = workspace
    .sql<EntityCounts['labels'][number]>(
      `SELECT label, count(*) AS count FROM spans WHERE ${FILTERED} GROUP BY label ORDER BY count DESC, label`,
    )
    .all(values);
  const mentions = workspace
    .sql<EntityCounts['mentions'][number]>(
      `SELECT mention AS text, label, count(*) AS count FROM spans WHERE ${FILTERED}
       GROUP BY mention, label ORDER BY count DESC, mention LIMIT ${TOP_MENTIONS}`,
    )
    .all(values);
  return { total: labels.reduce((sum, { count }) => sum + count, 0), labels, mentions };
}
