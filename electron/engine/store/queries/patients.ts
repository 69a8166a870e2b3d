import type { CheckedInput } from '../../../contract/calls.ts';
import type { PatientRow, Visit } from '../../../contract/entities.ts';
import type { Page } from '../../../contract/records.ts';
import { mentionOf, spanText } from '../../text/document.ts';
import { soughtTexts } from '../../text/word-search.ts';
import { BLOCK_SIZE, blocksOfLayer } from '../blocks.ts';
import { digestsServe, matchesIn } from '../digests/block-matches.ts';
import { readDigests, unlessTooLarge } from '../digests/digest.ts';
import { pageOfPatients } from '../digests/patient-page.ts';
import { textOf } from '../documents.ts';
import { entityCondition, noteCondition, spanCondition } from '../span-rows.ts';
import { entitiesOf } from '../spans.ts';
import type { Workspace } from '../workspace.ts';

type Query = CheckedInput<'entities.patients'>;

const WALK = { afterBlocks: 16, mostNotes: 2500 };

/** A page of `select`, over the notes that have an entity which passes the filter, as `found`. */
function overNotes<Row>(
  workspace: Workspace,
  { layerId, filter, limit, offset }: Query,
  select: string,
): Page<Row> {
  const { sql, values } = entityCondition(layerId, filter);
  const found = `WITH found AS (
    SELECT documents.*, entities FROM documents
    JOIN (SELECT document_id, count(*) AS entities FROM spans WHERE ${sql} GROUP BY document_id) ON document_id = id)`;
  return {
    total: workspace.sql<number>(`${found} SELECT count(*) FROM (${select})`).pluck().get(values)!,
    rows: workspace
      .sql<Row>(`${found} ${select} LIMIT @limit OFFSET @offset`)
      .all({ ...values, limit, offset }),
  };
}

/** Where most notes have an entity that passes, the first patients' own notes fill a page sooner than digests do. */
function firstPatients(
  workspace: Workspace,
  { layerId, filter, offset, limit }: Query,
): Page<PatientRow> | undefined {
  const blocks = blocksOfLayer(workspace, layerId);
  if (blocks.length <= WALK.afterBlocks) return undefined;
  const [sample] = matchesIn(workspace, layerId, filter, blocks);
  if (sample.estimate < BLOCK_SIZE) return undefined;

  const [spans, notes] = [spanCondition(layerId, filter), noteCondition(filter)];
  const walk = workspace.sql<{ patient: string; date: string | null; entities: number | null }>(
    `SELECT patient, date,
       iif(${notes.sql}, (SELECT count(*) FROM spans WHERE document_id = d.id AND ${spans.sql})) AS entities
     FROM documents d INDEXED BY documents_by_patient
     WHERE corpus_id = (SELECT corpus_id FROM layers WHERE id = @layerId) AND patient IS NOT NULL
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

function pageOf(workspace: Workspace, query: Query): Page<PatientRow> {
  const fromDigests = (): Page<PatientRow> =>
    firstPatients(workspace, query) ??
    pageOfPatients(matchesIn(workspace, query.layerId, query.filter), query);
  const digested = digestsServe(query.filter) && readDigests(workspace, () => unlessTooLarge(fromDigests));
  if (digested) return digested;
  return overNotes(
    workspace,
    query,
    `SELECT patient, count(*) AS notes, sum(entities) AS entities, min(date) AS first, max(date) AS last
     FROM found WHERE patient IS NOT NULL GROUP BY patient ORDER BY patient`,
  );
}

/** A drug that was active in January may have been stopped in March, whatever the filter's days, types and sections. */
function withLastMention(workspace: Workspace, { layerId, filter }: Query, row: PatientRow): PatientRow {
  const { sql, values } = spanCondition(layerId, {
    text: filter.text,
    labels: filter.labels,
    historical: false,
  });
  const lastMention = workspace
    .sql<PatientRow['lastMention']>(
      `SELECT mention AS text, status FROM documents d INDEXED BY documents_by_patient CROSS JOIN spans ON document_id = d.id
       WHERE corpus_id = (SELECT corpus_id FROM layers WHERE id = @layerId) AND patient = @patient AND date >= @last
         AND ${sql} AND status != 'planned' AND assertion NOT IN ('hypothetical', 'associated_with_someone_else')
         AND (status != 'active' OR assertion = 'present')
       ORDER BY date DESC, d.id DESC, start DESC LIMIT 1`,
    )
    .get({ ...values, patient: row.patient, last: row.last });
  return lastMention && lastMention.status !== 'active' ? { ...row, lastMention } : row;
}

export function listPatients(workspace: Workspace, query: Query): Page<PatientRow> {
  const page = pageOf(workspace, query);
  if (!query.filter.affirmed || soughtTexts(query.filter.text).length === 0) return page;
  return { ...page, rows: page.rows.map((row) => withLastMention(workspace, query, row)) };
}

export function timelineOf(workspace: Workspace, query: Query): Page<Visit> {
  const select =
    'SELECT id AS documentId, record_id AS recordId, date, type FROM found ORDER BY date NULLS LAST, id';
  const { total, rows } = overNotes<Omit<Visit, 'entities'>>(workspace, query, select);
  return {
    total,
    rows: rows.map((row) => {
      const text = textOf(workspace, row.documentId);
      const all = entitiesOf(workspace, query.layerId, row.documentId, query.filter).map((span) => ({
        ...span,
        text: spanText(text, span),
      }));
      const alike = Map.groupBy(all, ({ label, assertion, status, historical, heading, text: words }) =>
        JSON.stringify([label, assertion, status, historical, heading, mentionOf(words)]),
      );
      return { ...row, entities: Array.from(alike.values(), ([first]) => first) };
    }),
  };
}
