import type { CheckedInput } from '../../contract/calls.ts';
import type { PatientRow, Visit } from '../../contract/entities.ts';
import type { Page } from '../../contract/records.ts';
import { mentionOf, spanText } from '../text/document.ts';
import { digestsServe, matchesIn } from './digests/block-matches.ts';
import { readDigests, unlessTooLarge } from './digests/digest.ts';
import { pageOfPatients } from './digests/patient-page.ts';
import { textOf } from './documents.ts';
import { entityCondition } from './span-rows.ts';
import { entitiesOf } from './spans.ts';
import type { Workspace } from './workspace.ts';

type Query = CheckedInput<'entities.patients'>;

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

export function listPatients(workspace: Workspace, query: Query): Page<PatientRow> {
  const fromDigests = (): Page<PatientRow> =>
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
      const alike = Map.groupBy(
        all,
        (entity) => `${entity.label} ${entity.assertion} ${mentionOf(entity.text)}`,
      );
      return { ...row, entities: Array.from(alike.values(), ([first]) => first) };
    }),
  };
}
