// A span as it is stored, and the conditions that an entity filter puts on it.
import type { EntityFilter } from '../../contract/entities.ts';
import { mentionOf, type Span } from '../text/document.ts';

export interface SpanRow {
  start: number;
  end: number;
  label: string;
  fragments: string | null;
  confidence: number | null;
  assertion?: Span['assertion'] | null;
  asserted_by?: Span['assertedBy'] | null;
  cue_start?: number | null;
  cue_end?: number | null;
  section?: string | null;
  heading?: string | null;
  status?: Span['status'] | null;
  status_by?: 'person' | null;
  historical?: number;
  historical_by?: 'person' | null;
  is_drug?: number;
}

export const BARE_COLUMNS = 'start, end, label, fragments, confidence';
/** What the rules and people's corrections decide. */
export const CONTEXT_COLUMNS =
  'assertion, asserted_by, cue_start, cue_end, section, heading, status, status_by, historical, historical_by';
export const SPAN_COLUMNS = `${BARE_COLUMNS}, is_drug, ${CONTEXT_COLUMNS}`;

export const placeholdersFor = (columns: string): string => columns.replace(/\w+/g, '?');

export function toSpan(row: SpanRow): Span {
  const span: Span = { start: row.start, end: row.end, label: row.label };
  if (row.fragments !== null) span.fragments = JSON.parse(row.fragments);
  if (row.confidence !== null) span.confidence = row.confidence;
  if (row.assertion) [span.assertion, span.assertedBy] = [row.assertion, row.asserted_by!];
  if (row.cue_end) span.cue = [row.cue_start!, row.cue_end];
  if (row.section) span.section = row.section;
  if (row.heading) span.heading = row.heading;
  if (row.status) span.status = row.status;
  if (row.status_by) span.statusBy = row.status_by;
  if (row.historical) span.historical = true;
  if (row.historical_by) span.historicalBy = row.historical_by;
  if (row.is_drug) span.isDrug = true;
  return span;
}

/** For `CONTEXT_COLUMNS`. */
export function contextValues(span: Span): (string | number | null)[] {
  return [
    span.assertion,
    span.assertedBy,
    span.cue?.[0],
    span.cue?.[1],
    span.section,
    span.heading,
    span.status,
    span.statusBy,
    span.historical ? 1 : 0,
    span.historicalBy,
  ].map((value) => value ?? null);
}

export interface Condition {
  sql: string;
  values: Record<string, unknown>;
}

const listed = (name: string): string => `(SELECT value FROM json_each(@${name}))`;

const OF_NOTES = {
  types: `type COLLATE NOCASE IN ${listed('types')}`,
  from: 'date >= @from',
  to: 'date <= @to',
  patient: 'patient = @patient',
};
const OF_SPANS = {
  labels: `label IN ${listed('labels')}`,
  text: 'instr(mention, @text)',
  // People's annotations have no confidence, and pass any threshold.
  minConfidence: 'coalesce(confidence, 1) >= @minConfidence',
  assertions: `assertion IN ${listed('assertions')}`,
  sections: `section COLLATE NOCASE IN ${listed('sections')}`,
  notSections: `coalesce(section, '') COLLATE NOCASE NOT IN ${listed('notSections')}`,
};

/** Only the conditions that are set are written, so that an index can serve them. */
function conditionOf(clauses: Partial<Record<keyof EntityFilter, string>>, filter: EntityFilter): Condition {
  const given = { ...filter, text: filter.text && mentionOf(filter.text.trim()) };
  const set = Object.entries(given).filter(
    ([name, value]) => name in clauses && (Array.isArray(value) ? value.length > 0 : value),
  );
  return {
    sql:
      set
        .map(([name]) => clauses[name as keyof EntityFilter])
        .sort()
        .join(' AND ') || '1',
    values: Object.fromEntries(
      set.map(([name, value]) => [name, Array.isArray(value) ? JSON.stringify(value) : value]),
    ),
  };
}

export const noteCondition = (filter: EntityFilter): Condition => conditionOf(OF_NOTES, filter);

export function spanCondition(layerId: number, filter: EntityFilter): Condition {
  const own = conditionOf(OF_SPANS, filter);
  return { sql: `layer_id = @layerId AND ${own.sql}`, values: { layerId, ...own.values } };
}

export function entityCondition(layerId: number, filter: EntityFilter): Condition {
  const [spans, notes] = [spanCondition(layerId, filter), noteCondition(filter)];
  const inNotes = `document_id IN (SELECT id FROM documents WHERE corpus_id = (SELECT corpus_id FROM layers WHERE id = @layerId) AND ${notes.sql})`;
  return notes.sql === '1'
    ? spans
    : { sql: `${spans.sql} AND ${inNotes}`, values: { ...spans.values, ...notes.values } };
}
