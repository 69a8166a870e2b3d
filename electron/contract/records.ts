import { z } from 'zod';
import type { Link, LinkSettings } from './concepts/links.ts';
import type { MeasuredValue } from './concepts/values.ts';

export const splits = ['train', 'dev', 'test'] as const;
export const split = z.enum(splits);
export type Split = z.infer<typeof split>;

/** What a row of CSV or XLSX stands for. */
export const exportRows = ['entities', 'medications', 'measurements', 'patients'] as const;
export type ExportRows = (typeof exportRows)[number];

/** i2b2 2010's six. */
export const assertions = [
  'present',
  'absent',
  'possible',
  'conditional',
  'hypothetical',
  'associated_with_someone_else',
] as const;
export type Assertion = (typeof assertions)[number];

/** What became of a drug, treatment or test. */
export const statuses = ['active', 'stopped', 'held', 'planned', 'not-taken', 'allergy'] as const;
export type Status = (typeof statuses)[number];
export const statusNames: Record<Status, string> = {
  active: 'Active',
  stopped: 'Stopped',
  held: 'Held',
  planned: 'Planned',
  'not-taken': 'Not taken',
  allergy: 'Allergy',
};

/** Offsets count UTF-16 units, end excluded. Only `formats/` converts them. */
export type Range = [start: number, end: number];

export interface Span {
  start: number;
  end: number;
  label: string;
  /** Present when the span is in several pieces: sorted, apart, and reaching from `start` to `end`. */
  fragments?: Range[];
  /** From 0 to 1, on a model's spans. */
  confidence?: number;
  assertion?: Assertion;
  assertedBy?: 'rules' | 'file' | 'person';
  /** The words, or the heading, by which the rules decided the assertion. */
  cue?: Range;
  /** The listed name of the section that it is in. */
  section?: string;
  /** The heading above it, as written. */
  heading?: string;
  /** On drugs, treatments and tests. */
  status?: Status;
  statusBy?: 'file' | 'person';
  /** It lies before this episode of care. */
  historical?: true;
  /** Without `historical`, it was said not to be. */
  historicalBy?: 'file' | 'person';
  /** On a treatment that the model takes for a drug, and that so has a medication entry. */
  isDrug?: true;
  concept?: Link;
  /** The rest, for a mention of several things such as "nausea and vomiting". */
  otherConcepts?: Link[];
  /** Without `concept`, it was said to have none. */
  linkedBy?: 'file' | 'person';
  /** It was found by matching a vocabulary's names, and not by the model. */
  isTerm?: true;
  /** A test's results. Blood pressure has two, systolic first. */
  values?: MeasuredValue[];
  /** Where they stand in the note, if they were read from it. */
  valuesAt?: Range;
  /** Without `values`, it was said to have none. */
  valuesBy?: 'file';
  /** Its words, its cue or its values were read from a scan with doubt, and nobody has checked them. It is not stored. */
  doubtful?: true;
}

/**
 * A set of spans over a corpus: the annotations of finished and imported notes, those of unfinished notes, a version
 * that an import set aside, or one model's run.
 */
export interface Layer {
  id: number;
  kind: 'annotations' | 'unfinished' | 'aside' | 'run';
  /** For a run, the model's name. */
  name: string;
  documents: number;
  /** On the run of an earlier version of a built-in model: when that version was made. */
  earlier?: string;
  /** How many of its documents the present rules have yet to read, if any. */
  stale?: number;
  /** What it is linked with, once that has been chosen. Until then it is the built-in vocabulary. */
  linking?: LinkSettings;
}

/** How a command or a request names a run: by its model, and an earlier version's also by that version's day. */
export function runName({ name, earlier }: Pick<Layer, 'name' | 'earlier'>): string {
  return earlier === undefined ? name : `${name}@${earlier.slice(0, 10)}`;
}

export interface Label {
  name: string;
  hue: number;
  key: string | null;
  /** Its former names and those merged into it. A model's span with one of them is suggested as this label. */
  aliases: string[];
}

export interface Corpus {
  name: string;
  documents: number;
  /** Documents marked finished, or imported with annotations. */
  annotated: number;
  /** Documents whose annotation was begun or reopened. */
  unfinished: number;
  /** Documents with a person's work, finished or not, which no imported file holds. */
  edited: number;
  splits: Record<Split, number>;
  layers: Layer[];
  labels: Label[];
}

/** Why a version does not count. `superseded`: its sender has a later one, which has not been imported. */
export type Retirement = 'replaced' | 'superseded' | 'withdrawn';

export interface DocumentHeading {
  id: number;
  corpus: string;
  /** Unique within the corpus; the `id` of exports. */
  recordId: string;
  split: Split | null;
  patient: string | null;
  date: string | null;
  /** As in 14:05 or 14:05:09+01:00. */
  time: string | null;
  type: string | null;
  title: string | null;
}

export interface DocumentRow extends DocumentHeading {
  annotated: boolean;
  unfinished: boolean;
  /** The note's opening words or, in a search, the words around a match. */
  snippet: { text: string; match: boolean }[];
}

export interface DocumentView extends DocumentHeading {
  text: string;
  source: string;
  /** Why it does not count, if it does not. */
  retired: Retirement | null;
  /** On a note that was read from a scan. One that came through JSON Lines has no pages. */
  scan?: { pages: number };
  /** The layers that cover this document. */
  layers: Omit<Layer, 'documents'>[];
}

export interface Page<Row> {
  total: number;
  /** Counting stopped early, so there may be more than `total`. Later pages count further. */
  atLeast?: true;
  rows: Row[];
}

export interface ExportSummary {
  path: string;
  documents: number;
  patients: number;
  spans: number;
  /** What the format could not hold, in plain words. */
  losses: string[];
}
