// The entities that have values: a page of a layer's, and all of one patient's.
import type { CheckedInput } from '../../../contract/calls.ts';
import type { Trend } from '../../../contract/concepts/trends.ts';
import type { MeasurementRow } from '../../../contract/entities.ts';
import type { Page } from '../../../contract/records.ts';
import { flagDoubtful } from '../../clinical/doubt.ts';
import { inUsualUnit, nameOfValues } from '../../measurements/naming.ts';
import { trendsOf, type MeasuredEntity } from '../../measurements/trends.ts';
import { doubtfulPlacesIn } from '../scans/doubtful-words.ts';
import { SPAN_COLUMNS, toSpan, type SpanRow } from '../span-rows.ts';
import type { Workspace } from '../workspace.ts';
import { listEntities } from './entity-list.ts';
import { IN_CORPUS, TIME_OF_DAY } from './patients.ts';

export function listMeasurements(
  workspace: Workspace,
  query: CheckedInput<'entities.measurements'>,
): Page<MeasurementRow> {
  const filter = { ...query.filter, measured: {} };
  const page = listEntities(workspace, { ...query, filter, order: 'position', descending: false });
  return {
    ...page,
    rows: page.rows.map((row) => {
      const converted = row.values!.flatMap((value) => inUsualUnit(value) ?? []);
      return {
        ...row,
        name: nameOfValues(row, row.text),
        converted: converted.length === row.values!.length ? converted : undefined,
      };
    }),
  };
}

export function trendsOfPatient(workspace: Workspace, layerId: number, patient: string): Trend[] {
  const notes = workspace.sql<Omit<MeasuredEntity, 'span' | 'mention'>>(
    `SELECT id AS documentId, record_id AS recordId, date, time FROM documents INDEXED BY documents_by_patient
     WHERE ${IN_CORPUS} AND patient = @patient ORDER BY date, ${TIME_OF_DAY}, id`,
  );
  const spans = workspace.sql<SpanRow & { mention: string }>(
    `SELECT mention, ${SPAN_COLUMNS} FROM spans WHERE layer_id = ? AND document_id = ? AND measured IS NOT NULL ORDER BY start`,
  );
  return trendsOf(
    notes.all({ layerId, patient }).flatMap((note) => {
      const rows = spans.all(layerId, note.documentId);
      const flagged = flagDoubtful(rows.map(toSpan), doubtfulPlacesIn(workspace, note.documentId));
      return flagged.map((span, at) => ({ ...note, span, mention: rows[at].mention }));
    }),
  );
}
