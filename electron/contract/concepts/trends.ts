// One patient's values over time.
import type { Span } from '../records.ts';
import type { MeasuredValue } from './values.ts';

export interface TrendPoint {
  documentId: number;
  recordId: string;
  date: string;
  time: string | null;
  span: Span;
  /** What it measures. A blood pressure has two lines. */
  line: string;
  written: MeasuredValue;
  /** In the trend's unit. */
  value: MeasuredValue;
}

/** Why a value is not charted, and how that is said after its number. */
export const omissionWords = {
  unaffirmed: 'not stated as the patient’s own result',
  historical: 'from before the note, on a day that is not known',
  undated: 'in a note with no date',
  unconverted: 'with no unit, or one that cannot be converted',
} as const;
export type Omission = keyof typeof omissionWords;

/** One patient's results of one test. */
export interface Trend {
  name: string;
  /** The built-in vocabulary's codes for its lines, where they are known. */
  tests: string[];
  /** In UCUM. */
  unit?: string;
  /** Oldest first. */
  points: TrendPoint[];
  leftOut: Partial<Record<Omission, number>>;
}
