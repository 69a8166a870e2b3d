// A span as it is stored.
import { setConcepts, type Span } from '../text/document.ts';
import { LINK_COLUMNS, linkValues, unpackLinks } from './links/link-columns.ts';
import { measuredValues, unpackValues, VALUE_COLUMNS } from './values/value-columns.ts';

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
  is_term?: number;
  concepts?: string | null;
  linked_by?: Span['linkedBy'] | null;
  measured?: string | null;
  measured_start?: number | null;
  measured_end?: number | null;
  measured_by?: Span['valuesBy'] | null;
}

export const BARE_COLUMNS = 'start, end, label, fragments, confidence';
/** What the pipeline and people's corrections decide. */
export const CONTEXT_COLUMNS = `assertion, asserted_by, cue_start, cue_end, section, heading, status, status_by, historical, historical_by, ${LINK_COLUMNS}, ${VALUE_COLUMNS}`;
export const SPAN_COLUMNS = `${BARE_COLUMNS}, is_drug, is_term, ${CONTEXT_COLUMNS}`;

export const placeholdersFor = (columns: string): string => columns.replace(/\w+/g, '?');

export function toSpan(row: SpanRow): Span {
  const span: Span = { start: row.start, end: row.end, label: row.label };
  if (row.fragments !== null) span.fragments = JSON.parse(row.fragments);
  if (row.confidence !== null) span.confidence = row.confidence;
  if (row.assertion) {
    span.assertion = row.assertion;
    span.assertedBy = row.asserted_by!;
  }
  if (row.cue_end) span.cue = [row.cue_start!, row.cue_end];
  if (row.section) span.section = row.section;
  if (row.heading) span.heading = row.heading;
  if (row.status) span.status = row.status;
  if (row.status_by) span.statusBy = row.status_by;
  if (row.historical) span.historical = true;
  if (row.historical_by) span.historicalBy = row.historical_by;
  if (row.is_drug) span.isDrug = true;
  if (row.is_term) span.isTerm = true;
  if (row.concepts) setConcepts(span, unpackLinks(row.concepts));
  if (row.linked_by) span.linkedBy = row.linked_by;
  if (row.measured) span.values = unpackValues(row.measured);
  if (row.measured_end) span.valuesAt = [row.measured_start!, row.measured_end];
  if (row.measured_by) span.valuesBy = row.measured_by;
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
    ...linkValues(span),
    ...measuredValues(span),
  ].map((value) => value ?? null);
}
