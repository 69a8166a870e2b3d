// A span as it is stored, and the conditions that an entity filter puts on it.
import type { EntityFilter } from '../../contract/entities.ts';
import type { Span } from '../text/document.ts';
import { soughtTexts } from '../text/word-search.ts';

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

/** The store's own filter, which can also ask for drugs alone. */
export interface SpanFilter extends EntityFilter {
  /** Only spans that a model took for drugs, or that have one of these labels. */
  drugs?: { labels: string[] };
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
  drugs: `(is_drug OR label IN (SELECT value FROM json_each(@drugs, '$.labels')))`,
  text: 'has_words(mention, @text)',
  headings: 'has_words(heading, @headings)',
  // People's annotations have no confidence, and pass any threshold.
  minConfidence: 'coalesce(confidence, 1) >= @minConfidence',
  assertions: `assertion IN ${listed('assertions')}`,
  statuses: `status IN ${listed('statuses')}`,
  affirmed: "assertion = 'present' AND coalesce(status, 'active') = 'active'",
  historical: 'historical = @historical',
  sections: `section COLLATE NOCASE IN ${listed('sections')}`,
  notSections: `coalesce(section, '') COLLATE NOCASE NOT IN ${listed('notSections')}`,
};

const isSet = (value: unknown): boolean => (Array.isArray(value) ? value.length > 0 : Boolean(value));

/** Only the conditions that are set are written, so that an index can serve them. */
function conditionOf(clauses: Partial<Record<keyof SpanFilter, string>>, filter: SpanFilter): Condition {
  const given = { ...filter, text: soughtTexts(filter.text), headings: soughtTexts(filter.headings) };
  const set = Object.entries(given).filter(
    ([name, value]) => name in clauses && (name === 'historical' ? value !== undefined : isSet(value)),
  );
  const bound = (value: unknown): unknown =>
    typeof value === 'object' ? JSON.stringify(value) : typeof value === 'boolean' ? Number(value) : value;
  return {
    sql:
      set
        .map(([name]) => clauses[name as keyof SpanFilter])
        .sort()
        .join(' AND ') || '1',
    values: Object.fromEntries(set.map(([name, value]) => [name, bound(value)])),
  };
}

export const noteCondition = (filter: EntityFilter): Condition => conditionOf(OF_NOTES, filter);

/** False for a filter that asks only about the note, such as its patient or date. */
export const asksOfEntities = (filter: EntityFilter): boolean => conditionOf(OF_SPANS, filter).sql !== '1';

export function spanCondition(layerId: number, filter: SpanFilter): Condition {
  const own = conditionOf(OF_SPANS, filter);
  return { sql: `layer_id = @layerId AND ${own.sql}`, values: { layerId, ...own.values } };
}

export function entityCondition(layerId: number, filter: SpanFilter): Condition {
  const [spans, notes] = [spanCondition(layerId, filter), noteCondition(filter)];
  const inNotes = `document_id IN (SELECT id FROM documents WHERE corpus_id = (SELECT corpus_id FROM layers WHERE id = @layerId) AND ${notes.sql})`;
  return notes.sql === '1'
    ? spans
    : { sql: `${spans.sql} AND ${inNotes}`, values: { ...spans.values, ...notes.values } };
}
