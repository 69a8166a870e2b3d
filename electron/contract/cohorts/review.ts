// Chart review: a person's decisions on the patients of a saved cohort.
import { z } from 'zod';
import { id, returns } from '../call.ts';
import { name } from '../names.ts';
import { count } from '../quantities.ts';
import {
  patientReference,
  type CohortPatient,
  type PatientEvidence,
  type PatientReference,
} from './cohorts.ts';

export const verdicts = ['included', 'excluded', 'unsure'] as const;
export type Verdict = (typeof verdicts)[number];

export const LONGEST_COMMENT = 2000;
export const MISSES_AT_FIRST = 100;

/** A patient's id, or the document id of a note that has no patient. */
export type PatientKey = string | number;
export const patientKey = (of: PatientReference): PatientKey =>
  'patient' in of ? of.patient : of.documentId;

export interface Decision {
  /** Null if there is only a comment. */
  verdict: Verdict | null;
  comment: string | null;
  who: string;
  at: string;
  /** The cohort's criteria have changed since. */
  isEarlier: boolean;
  /** The patient's notes that have arrived or changed since. */
  newNotes: number;
  /** It is unsure, because the notes were then several patients' who got different decisions, or now are several patients'. */
  isRegrouped: boolean;
}

export type ReviewRow = CohortPatient & {
  /** Whether the criteria find the patient. */
  isFound: boolean;
  decision?: Decision;
};

export const reviewSample = z.object({
  /** Null is the whole cohort, which is also taken in a random order. */
  size: z.number().int().min(1).nullable(),
  seed: z
    .number()
    .int()
    .min(1)
    .max(2 ** 31 - 1),
});
export type ReviewSample = z.infer<typeof reviewSample>;

/** In percent, with Wilson's 95% interval. */
export interface Precision {
  value: number;
  low: number;
  high: number;
  /** Whether the decisions behind it are those on a random sample. */
  isRandom: boolean;
}

export interface ReviewSummary {
  cohort: string;
  sample: ReviewSample;
  /** The patients whom the criteria find. */
  found: number;
  /** Those of them in the sample, and the decisions on these. */
  sampled: Record<'patients' | Verdict, number>;
  precision: Precision | null;
  /** The reviewed cohort: those found, less the excluded, with the added. */
  reviewed: Record<'patients' | 'excluded' | 'added', number>;
  warnings: string[];
}

export interface Review {
  summary: ReviewSummary;
  /** The start of the sample, in the order of review. */
  queue: ReviewRow[];
  /** Everyone with a decision or a comment, the latest first. */
  decided: ReviewRow[];
}

export interface ChartNote {
  documentId: number;
  recordId: string;
  date: string | null;
  type: string | null;
}

/** A name of a criterion's concept, in a place that has no entity of that concept. */
export interface MissedWords extends Omit<ChartNote, 'type'> {
  criterion: string;
  start: number;
  end: number;
  text: string;
  before: string;
  after: string;
}

export interface Chart extends PatientEvidence {
  /** The latest first. */
  allNotes: ChartNote[];
  missedWords: MissedWords[];
  decision?: Decision;
}

export type Miss = ReviewRow & {
  /** Whether the patient would join or leave the cohort if the words counted. */
  isDecisive: boolean;
  /** The first place for each criterion. */
  words: MissedWords[];
};

export interface Misses {
  /** Patients outside the cohort, with the words of a criterion that they lack. */
  outside: Miss[];
  /** Patients in it, with the words of an exclusion. */
  inside: Miss[];
  /** False if a higher limit may find more. */
  isComplete: boolean;
  warnings: string[];
}

export const decisionRequest = z.object({
  name,
  /** All of the notes that the reviewer was shown. They say who is meant even if the patient's id has just changed. */
  notes: z.array(id).min(1),
  /** What is left out stays as it is. */
  verdict: z.enum(verdicts).nullish(),
  comment: z.string().trim().max(LONGEST_COMMENT).optional(),
});
export type DecisionRequest = z.infer<typeof decisionRequest>;

/** The cohort is run again only when `run` changes. */
const ofRun = z.object({ name, run: z.string() });

export const reviewCalls = {
  /** The queue goes a page beyond `reach`, and beyond the first patient with no decision. */
  'review.get': returns<Review>()(ofRun.extend({ reach: z.number().int().min(0).default(0) })),
  'review.missed': returns<Misses>()(ofRun.extend({ limit: z.number().int().min(1) })),
  'review.chart': returns<Chart>()(z.object({ name, of: patientReference })),
  'review.sample': returns<null>()(reviewSample.extend({ name })),
  'review.decide': returns<null>()(decisionRequest),
  /** Takes back the cohort's latest decision, and says whose it was. */
  'review.undo': returns<CohortPatient | null>()(z.object({ name })),
};

/** Including someone whom the criteria did not find adds them. */
export function outcomeOfReview({ isFound, decision }: Omit<ReviewRow, 'id'>): Verdict | 'added' | undefined {
  return decision?.verdict === 'included' && !isFound ? 'added' : (decision?.verdict ?? undefined);
}

export function precisionText({ precision, sampled: { included, excluded } }: ReviewSummary): string {
  if (!precision) return 'No precision yet';
  const [value, low, high] = [precision.value, precision.low, precision.high].map((own) => own.toFixed(1));
  return `Precision ${value}% (${count(included)} of ${count(included + excluded)}; 95% interval ${low} to ${high}%)`;
}
