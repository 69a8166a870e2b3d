import type { Link } from '../../contract/concepts/links.ts';
import type { Range, Span } from '../../contract/records.ts';
import type { FieldKind } from '../../contract/rules.ts';
import type { PatientId } from './patient-id.ts';
import type { PlacedPage } from './scanned-pages.ts';

export type { Range, Span };

export interface MedicationEntry {
  drug: Span;
  /** Its dosages, routes, frequencies, durations and reasons, in order. */
  fields: Span[];
  /** Such as a brand in brackets. They are entities, and have no entry of their own. */
  otherNames?: Span[];
  /** For a taper or a titration: the dosage, frequency and duration of each step, all of them among `fields`. */
  steps?: Span[][];
  /** What a change has replaced, as the 5 mg of "from 5 mg to 10 mg". It is not among `fields`. */
  previous?: Span[];
  /** A person has added or removed a field. */
  tiedBy?: 'person';
}

/** A drug with all of its fields, as a person left them. */
export interface CorrectedEntry {
  drug: Place;
  fields: (Place & { kind: FieldKind })[];
}

/** What every format is read to and written from. */
export interface Document {
  id: string;
  text: string;
  /** Null when nobody annotated the note; empty when somebody did, and found nothing. */
  spans: Span[] | null;
  /** The id that its patient is shown by. From a reader it is a bare value, which two people may have. */
  patient?: string;
  /** All the ids that its file gives the patient, where that format knows authorities. */
  patientIds?: PatientId[];
  /** The patient's id with its authority, whether or not it is shown so. Only notes that are not stored have it. */
  patientKey?: string;
  /** The patient as workspace formats before 7 read it. It finds the copies that those formats stored. */
  formerPatient?: string;
  /** YYYY-MM-DD. */
  date?: string;
  /** On that date, as written: HH:MM, then any seconds and any offset from UTC, as in 14:05:09+01:00. */
  time?: string;
  type?: string;
  title?: string;
  /** The scans that its text was read from. */
  pages?: PlacedPage[];
  /** The words that were read from a scan with doubt, in order and apart, where it does not have the pages to say so. */
  doubtfulWords?: Range[];
  /** Doses, routes, frequencies and durations that a model found beside its entities. They are no entities. */
  fields?: Span[];
  /** Which of the spans belong to which drug, where a file says so. */
  entries?: MedicationEntry[];
  /** The entries that its file marks as a person's. */
  correctedEntries?: CorrectedEntry[];
}

export interface StoredNote {
  id: number;
  text: string;
}

export type Place = Pick<Span, 'start' | 'end'>;

export const rangeOf = ({ start, end }: Place): Range => [start, end];

export const overlap = (a: Place, b: Place): boolean => a.start < b.end && b.start < a.end;

export function piecesOf(span: Span): Range[] {
  return span.fragments ?? [[span.start, span.end]];
}

export const conceptsOf = ({
  concept,
  otherConcepts = [],
}: Pick<Span, 'concept' | 'otherConcepts'>): Link[] => (concept ? [concept, ...otherConcepts] : []);

export function setConcepts(span: Span, [first, ...others]: Link[]): void {
  span.concept = first;
  span.otherConcepts = others.length > 0 ? others : undefined;
}

/** A span's words, its fragments joined by one space. */
export function spanText(text: string, span: Span): string {
  return piecesOf(span)
    .map(([start, end]) => text.slice(start, end))
    .join(' ');
}

/** Equal for two spans with the same place and label. */
export function spanKey(span: Span): string {
  return `${piecesOf(span).join(';')} ${span.label}`;
}

/** The same for two mentions that differ only in letter case or spacing. */
export function mentionOf(text: string): string {
  return text.toLowerCase().replace(/\s+/g, ' ');
}
