// A page of a layer's entities, filtered and sorted.
import type { CheckedInput } from '../../../contract/calls.ts';
import type { EntityOrder, EntityRow } from '../../../contract/entities.ts';
import type { Page } from '../../../contract/records.ts';
import { spanText } from '../../text/document.ts';
import { blocksOfLayer } from '../blocks.ts';
import { digestsServe, matchesIn } from '../digests/block-matches.ts';
import { readDigests, unlessTooLarge } from '../digests/digest.ts';
import { firstHits, type SortValue } from '../digests/sorted-hits.ts';
import { UNSCORED } from '../digests/span-digest.ts';
import { textOf } from '../documents.ts';
import {
  entityCondition,
  SPAN_COLUMNS,
  spanCondition,
  toSpan,
  type SpanFilter,
  type SpanRow,
} from '../span-rows.ts';
import type { Workspace } from '../workspace.ts';

type Query = CheckedInput<'entities.list'> & { filter: SpanFilter };
type Row = SpanRow & Pick<EntityRow, 'id' | 'documentId'> & { value: SortValue };

const CONTEXT_LENGTH = 60;
/** A longer list is counted only as far as it is read. */
const BLOCKS_COUNTED = 16;

const SORT_VALUES: Record<EntityOrder, string> = {
  position: '0',
  text: 'mention',
  label: 'label',
  confidence: `coalesce(confidence, ${UNSCORED})`,
  assertion: "coalesce(assertion, '')",
  status: "coalesce(status, '')",
};

function selection({ order, descending }: Query, condition: string): string {
  const columns = [...(order === 'position' ? [] : ['value']), 'document_id', 'start', 'id'];
  return `SELECT id, document_id AS documentId, ${SORT_VALUES[order]} AS value, ${SPAN_COLUMNS} FROM spans
    WHERE ${condition} ORDER BY ${columns.map((column) => `${column} ${descending ? 'DESC' : 'ASC'}`).join(', ')}`;
}

function pageFromRows(workspace: Workspace, query: Query): Page<Row> {
  const { sql, values } = entityCondition(query.layerId, query.filter);
  return {
    total: workspace.sql<number>(`SELECT count(*) FROM spans WHERE ${sql}`).pluck().get(values)!,
    rows: workspace
      .sql<Row>(`${selection(query, sql)} LIMIT @limit OFFSET @offset`)
      .all({ ...values, limit: query.limit, offset: query.offset }),
  };
}

function pageFromDigests(workspace: Workspace, query: Query): Page<Row> {
  const { layerId, filter, order, descending, offset, limit } = query;
  const { sql, values } = spanCondition(layerId, filter);
  const inNote = `document_id = @documentId AND ${sql}`;
  const ofNote = workspace.sql<Row>(selection(query, inNote));
  const valuesOfNote = workspace
    .sql<SortValue>(`SELECT ${SORT_VALUES[order]} FROM spans WHERE ${inNote}`)
    .pluck();

  const blocks = blocksOfLayer(workspace, layerId);
  const end = offset + limit;
  const hits = firstHits(
    matchesIn(workspace, layerId, filter, descending ? blocks.toReversed() : blocks),
    { order, descending, valuesIn: (documentId) => valuesOfNote.all({ ...values, documentId }) },
    end + 1,
  );

  // A note's nth hit with some value is its nth row with that value.
  const keyOf = ({ documentId, value }: Pick<Row, 'documentId' | 'value'>): string =>
    `${documentId} ${value}`;
  const notes = new Set(hits.slice(offset, end).map(({ documentId }) => documentId));
  const waiting = Map.groupBy(
    notes.values().flatMap((documentId) => ofNote.all({ ...values, documentId })),
    keyOf,
  );
  const rows = hits
    .slice(0, end)
    .map((hit) => waiting.get(keyOf(hit))?.shift())
    .slice(offset) as Row[];

  if (hits.length <= end) return { total: hits.length, rows };
  if (blocks.length > BLOCKS_COUNTED) return { total: hits.length, atLeast: true, rows };
  const counts = matchesIn(workspace, layerId, filter, blocks).flatMap((block) => block.byLabel());
  return { total: counts.reduce((sum, count) => sum + count, 0), rows };
}

export function wordsAround(
  text: string,
  { start, end }: Pick<EntityRow, 'start' | 'end'>,
): Pick<EntityRow, 'before' | 'after'> {
  return {
    before: text.slice(Math.max(0, start - CONTEXT_LENGTH), start).toWellFormed(),
    after: text.slice(end, end + CONTEXT_LENGTH).toWellFormed(),
  };
}

function inContext(workspace: Workspace, rows: Row[]): EntityRow[] {
  const heading = workspace.sql<Pick<EntityRow, 'recordId' | 'patient' | 'date'>>(
    'SELECT record_id AS recordId, patient, date FROM documents WHERE id = ?',
  );
  const texts = new Map<number, string>();
  return rows.map(({ id, documentId, ...row }) => {
    const text = texts.getOrInsertComputed(documentId, () => textOf(workspace, documentId));
    const span = toSpan(row);
    return {
      ...span,
      id,
      documentId,
      ...heading.get(documentId)!,
      text: spanText(text, span),
      ...wordsAround(text, span),
    };
  });
}

export function listEntities(workspace: Workspace, query: Query): Page<EntityRow> {
  return readDigests(workspace, () => {
    const digested = digestsServe(query.filter)
      ? unlessTooLarge(() => pageFromDigests(workspace, query))
      : undefined;
    const page = digested ?? pageFromRows(workspace, query);
    return { ...page, rows: inContext(workspace, page.rows) };
  });
}
