// One set of spans held against another over the same notes: a model against annotations, or two people.
import { z } from 'zod';
import { id, page, returns } from '../call.ts';
import type { Figure, Table } from './tables-and-figures.ts';
import type { Evaluation } from './settings.ts';
import { name } from '../names.ts';
import { split, type Page, type Span, type Split } from '../records.ts';

/** A layer of any corpus, or what an experiment's arm found in its test notes with its best seed. */
const spanSource = z.union([z.object({ layerId: id }), z.object({ experiment: name, arm: z.string() })]);
export type SpanSource = z.infer<typeof spanSource>;

export const errorKinds = ['miss', 'false alarm', 'wrong boundary', 'wrong label'] as const;
export type ErrorKind = (typeof errorKinds)[number];

export const errorTitles: Record<ErrorKind, string> = {
  miss: 'Misses',
  'false alarm': 'False alarms',
  'wrong boundary': 'Wrong boundaries',
  'wrong label': 'Wrong labels',
};

export const comparisonRequest = z.object({
  reference: spanSource,
  candidate: spanSource,
  split: split.optional(),
});
export type ComparisonRequest = z.infer<typeof comparisonRequest>;

export const errorFilter = z.object({
  kind: z.enum(errorKinds).optional(),
  /** On either side. */
  label: z.string().optional(),
});
export type ErrorFilter = z.infer<typeof errorFilter>;

export interface Mistake {
  kind: ErrorKind;
  documentId: number;
  recordId: string;
  reference: (Span & { text: string }) | null;
  candidate: (Span & { text: string }) | null;
  /** The words on either side of both. */
  before: string;
  text: string;
  after: string;
}

export interface Comparison {
  scores: Evaluation;
  /** Cohen's kappa over the labels of words. Null where chance alone would agree on all. */
  kappa: number | null;
  counts: Record<'right' | ErrorKind, number>;
  /** Rows are the reference's labels and columns the candidate's, each followed by "nothing". */
  confusion: { labels: string[]; counts: number[][] };
  /** By whether the words were annotated, in any letter case, in the notes that the candidate was trained on. */
  familiarity: Record<'seen' | 'unseen', { mentions: number; found: number }> | null;
  /** Empty for spans that have no confidence. */
  thresholds: { threshold: number; precision: number; recall: number; f1: number }[];
  reliability: { confidence: number; right: number; spans: number }[];
  warnings: string[];
}

/** What a candidate has in common with a reference. */
export interface Overlap {
  /** Those in which both have a note. Null stands for the notes in no split. */
  splits: (Split | null)[];
  sharesLabels: boolean;
}

export const comparisonCalls = {
  /** For each candidate in turn, with this layer as the reference. */
  'comparison.overlaps': returns<Overlap[]>()(z.object({ layerId: id, candidates: z.array(spanSource) })),
  /** Of these evaluations, those whose annotations have changed since. */
  'comparison.outdated': returns<number[]>()(z.object({ jobIds: z.array(id) })),
  'comparison.get': returns<{ comparison: Comparison; tables: Table[]; figures: Figure[] }>()(
    comparisonRequest,
  ),
  'comparison.errors': returns<Page<Mistake>>()(comparisonRequest.extend({ ...errorFilter.shape, ...page })),
  /** Null where the source does not cover the note. */
  'comparison.spans': returns<Span[] | null>()(z.object({ source: spanSource, documentId: id })),
};
