import type { CheckedInput } from '../../../contract/calls.ts';
import type { PatientRow, Visit } from '../../../contract/entities.ts';
import type { Page } from '../../../contract/records.ts';
import { flagDoubtful } from '../../clinical/doubt.ts';
import { mentionOf, spanText } from '../../text/document.ts';
import { soughtTexts } from '../../text/word-search.ts';
import { readIndexes } from '../block-index/block-index.ts';
import { BLOCK_SIZE } from '../blocks.ts';
import { textOf } from '../documents.ts';
import { doubtfulPlacesIn } from '../scans/doubtful-words.ts';
import { entitiesOf } from '../spans.ts';
import type { Workspace } from '../workspace.ts';
import { totalOf } from './entity-counts.ts';
import { noteCondition, spanCondition } from './filter-sql.ts';
import type { SpanFilter } from './filter.ts';
import { findMatches, type LayerMatches } from './find-matches.ts';
import { pageOfPatients } from './patient-page.ts';

type Query = CheckedInput<'entities.patients'> & { filter: SpanFilter };

const WALK = { afterBlocks: 16, mostNotes: 2500 };
export const IN_CORPUS = 'corpus_id = (SELECT corpus_id FROM layers WHERE id = @layerId)';

/** Where most notes have an entity that passes, the first patients' own notes fill a page sooner than every block does. */
function firstPatients(
  workspace: Workspace,
  { layerId, filter, offset, limit }: Query,
  { blocks, inBlock }: LayerMatches,
): Page<PatientRow> | undefined {
  if (blocks.length <= WALK.afterBlocks || filter.patient) return undefined;
  if (totalOf(inBlock(blocks[0]).flatMap((matches) => matches.byLabel())) < BLOCK_SIZE) return undefined;

  const spans = spanCondition(layerId, filter);
  const notes = noteCondition(filter);
  const walk = workspace.sql<{ patient: string; date: string | null; entities: number | null }>(
    `SELECT patient, date,
       iif(${notes.sql}, (SELECT count(*) FROM spans WHERE document_id = d.id AND ${spans.sql})) AS entities
     FROM documents d INDEXED BY documents_by_patient
     WHERE ${IN_CORPUS} AND patient IS NOT NULL
     ORDER BY patient LIMIT ${WALK.mostNotes}`,
  );
  const rows: PatientRow[] = [];
  for (const { patient, date, entities } of walk.iterate({ ...spans.values, ...notes.values })) {
    if (!entities) continue;
    if (rows.at(-1)?.patient !== patient) {
      if (rows.length === offset + limit)
        return { total: rows.length + 1, atLeast: true, rows: rows.slice(offset) };
      rows.push({ patient, notes: 0, entities: 0, first: null, last: null });
    }
    const row = rows.at(-1)!;
    row.notes++;
    row.entities += entities;
    if (date && (!row.first || date < row.first)) row.first = date;
    if (date && (!row.last || date > row.last)) row.last = date;
  }
  return undefined;
}

/** Orders the notes of one day: by the moment if every time has an offset from UTC, and otherwise by the clock. */
export const TIME_OF_DAY = `iif(min(time IS NULL OR time GLOB '*[Z+-]*') OVER (PARTITION BY date), julianday(date || 'T' || time), time)`;

/** A drug that was active in January may have been stopped in March, whatever the filter's days, types and sections. */
function withLastMention(workspace: Workspace, { layerId, filter }: Query, row: PatientRow): PatientRow {
  const { sql, values } = spanCondition(layerId, {
    text: filter.text,
    orConcepts: filter.orConcepts,
    concepts: filter.concepts,
    labels: filter.labels,
    historical: false,
  });
  const lastMention = workspace
    .sql<PatientRow['lastMention']>(
      `SELECT mention AS text, status FROM documents d INDEXED BY documents_by_patient CROSS JOIN spans ON document_id = d.id
       WHERE ${IN_CORPUS} AND patient = @patient AND date >= @last
         AND ${sql} AND status != 'planned' AND assertion NOT IN ('hypothetical', 'associated_with_someone_else')
         AND (status != 'active' OR assertion = 'present')
       ORDER BY date DESC, ${TIME_OF_DAY} DESC, d.id DESC, start DESC LIMIT 1`,
    )
    .get({ ...values, patient: row.patient, last: row.last });
  return lastMention && lastMention.status !== 'active' ? { ...row, lastMention } : row;
}

export function listPatients(workspace: Workspace, query: Query): Page<PatientRow> {
  const page = readIndexes(workspace, () => {
    const matches = findMatches(workspace, query.layerId, query.filter);
    return firstPatients(workspace, query, matches) ?? pageOfPatients(matches, query);
  });
  const { affirmed, text, concepts } = query.filter;
  if (!affirmed || (soughtTexts(text).length === 0 && !concepts?.length)) return page;
  return { ...page, rows: page.rows.map((row) => withLastMention(workspace, query, row)) };
}

export function timelineOf(workspace: Workspace, query: Query): Page<Visit> {
  const spans = spanCondition(query.layerId, query.filter);
  const notes = noteCondition(query.filter);
  const values = { ...spans.values, ...notes.values, limit: query.limit, offset: query.offset };
  const found = `FROM documents d WHERE ${IN_CORPUS} AND ${notes.sql}
    AND EXISTS (SELECT 1 FROM spans WHERE document_id = d.id AND ${spans.sql})`;
  const rows = workspace
    .sql<Omit<Visit, 'entities'>>(
      `SELECT id AS documentId, record_id AS recordId, date, time, type ${found}
       ORDER BY date NULLS LAST, ${TIME_OF_DAY}, id LIMIT @limit OFFSET @offset`,
    )
    .all(values);
  return {
    total: workspace.value<number>(`SELECT count(*) ${found}`, values)!,
    rows: rows.map((row) => {
      const text = textOf(workspace, row.documentId);
      const all = entitiesOf(workspace, query.layerId, row.documentId, query.filter).map((span) => ({
        ...span,
        text: spanText(text, span),
      }));
      flagDoubtful(all, doubtfulPlacesIn(workspace, row.documentId));
      const alike = Map.groupBy(
        all,
        ({ label, assertion, status, historical, doubtful, heading, values, text: words }) =>
          JSON.stringify([label, assertion, status, historical, doubtful, heading, values, mentionOf(words)]),
      );
      return { ...row, entities: Array.from(alike.values(), ([first]) => first) };
    }),
  };
}
