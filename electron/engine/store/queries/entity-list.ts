// A page of a layer's entities, filtered and sorted.
import type { CheckedInput } from '../../../contract/calls.ts';
import type { EntityRow } from '../../../contract/entities.ts';
import type { Page } from '../../../contract/records.ts';
import { flagDoubtful } from '../../clinical/doubt.ts';
import { spanText, type Range } from '../../text/document.ts';
import { readIndexes } from '../block-index/block-index.ts';
import { idsOf } from '../blocks.ts';
import { textOf } from '../documents.ts';
import { doubtfulPlacesIn } from '../scans/doubtful-words.ts';
import { SPAN_COLUMNS, toSpan, type SpanRow } from '../span-rows.ts';
import type { Workspace } from '../workspace.ts';
import { totalOf } from './entity-counts.ts';
import { SORT_VALUES, spanCondition } from './filter-sql.ts';
import type { SpanFilter } from './filter.ts';
import { findMatches, type LayerMatches } from './find-matches.ts';
import type { Hit, SortValue } from './matches.ts';

type Query = CheckedInput<'entities.list'> & { filter: SpanFilter };
type Row = SpanRow & Hit & Pick<EntityRow, 'id'>;

const CONTEXT_LENGTH = 60;
/** A longer list is counted only as far as it is read, unless it is one patient's. */
const BLOCKS_COUNTED = 16;

function firstHits({ blocks, inBlock }: LayerMatches, { order, descending }: Query, limit: number): Hit[] {
  const ascending = (a: Hit, b: Hit): number =>
    a.value === b.value ? a.documentId - b.documentId : a.value < b.value ? -1 : 1;
  const compare = (a: Hit, b: Hit): number => (descending ? ascending(b, a) : ascending(a, b));
  let first: Hit[] = [];
  for (const block of descending ? blocks.toReversed() : blocks) {
    const last = first.at(limit - 1);
    if (last && order === 'position') break;
    const documentId = idsOf(block)[0];
    const isWanted = (value: SortValue): boolean => !last || compare({ value, documentId }, last) < 0;
    const hits = inBlock(block).flatMap((matches) =>
      matches.firstHits({ order, descending, limit, isWanted }),
    );
    if (hits.length > 0) first = first.concat(hits).sort(compare).slice(0, limit);
  }
  return first;
}

/** The rows of the hits from `offset` on. A note's nth hit with some value is its nth row with that value. */
function rowsOfHits(
  workspace: Workspace,
  { layerId, filter, order, descending, offset }: Query,
  hits: Hit[],
): Row[] {
  const { sql, values } = spanCondition(layerId, filter);
  const direction = descending ? 'DESC' : 'ASC';
  const ofNote = workspace.sql<Row>(
    `SELECT id, document_id AS documentId, ${SORT_VALUES[order]} AS value, ${SPAN_COLUMNS} FROM spans
     WHERE document_id = @documentId AND ${sql} ORDER BY start ${direction}, id ${direction}`,
  );
  const keyOf = ({ documentId, value }: Hit): string => `${documentId} ${value}`;
  const notes = new Set(hits.slice(offset).map(({ documentId }) => documentId));
  const waiting = Map.groupBy(
    notes.values().flatMap((documentId) => ofNote.all({ ...values, documentId })),
    keyOf,
  );
  return hits.map((hit) => waiting.get(keyOf(hit))?.shift()).slice(offset) as Row[];
}

function pageOf(workspace: Workspace, query: Query): Page<Row> {
  const matches = findMatches(workspace, query.layerId, query.filter);
  const end = query.offset + query.limit;
  const hits = firstHits(matches, query, end + 1);
  const rows = rowsOfHits(workspace, query, hits.slice(0, end));
  if (hits.length <= end) return { total: hits.length, rows };
  if (matches.blocks.length > BLOCKS_COUNTED && !query.filter.patient)
    return { total: hits.length, atLeast: true, rows };
  return {
    total: totalOf(matches.blocks.flatMap((block) => matches.inBlock(block).flatMap((own) => own.byLabel()))),
    rows,
  };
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

export function inContext(workspace: Workspace, rows: Omit<Row, 'value'>[]): EntityRow[] {
  const heading = workspace.sql<Pick<EntityRow, 'recordId' | 'patient' | 'date'>>(
    'SELECT record_id AS recordId, patient, date FROM documents WHERE id = ?',
  );
  const notes = new Map<number, { text: string; doubtful: Range[] }>();
  return rows.map(({ id, documentId, ...row }) => {
    const { text, doubtful } = notes.getOrInsertComputed(documentId, () => ({
      text: textOf(workspace, documentId),
      doubtful: doubtfulPlacesIn(workspace, documentId),
    }));
    const [span] = flagDoubtful([toSpan(row)], doubtful);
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
  return readIndexes(workspace, () => {
    const page = pageOf(workspace, query);
    return { ...page, rows: inContext(workspace, page.rows) };
  });
}
