// Reading files: what can be asked for, and what is reported.
import { z } from 'zod';
import { id, page, path, returns } from './call.ts';
import { name } from './names.ts';
import { split, type Page } from './records.ts';
import type { VersionTally } from './versions.ts';

/** `line` numbers the rows of a note that takes up several. */
export const columnRoles = ['text', 'id', 'patient', 'date', 'type', 'title', 'line'] as const;
export type ColumnRole = (typeof columnRoles)[number];
export const dateOrders = ['day-first', 'month-first'] as const;
export type DateOrder = (typeof dateOrders)[number];

/** Null for no column. A role that is left out is found by its name. */
const column = z.string().min(1).nullish();
const columnChoice = z.object({
  text: column,
  id: column,
  patient: column,
  date: column,
  type: column,
  title: column,
  line: column,
});
export type ColumnChoice = z.infer<typeof columnChoice>;

const tableChoice = columnChoice.extend({
  /** It is for the tables with these columns. Without them it is for all the others. */
  header: z.array(z.string()).optional(),
  dateOrder: z.enum(dateOrders).optional(),
});
export type TableChoice = z.infer<typeof tableChoice>;

export interface TablePreview {
  /** The first table with these columns, and how many others that were looked at have them. */
  path: string;
  sheet: string | null;
  alike: number;
  header: string[];
  roles: Record<ColumnRole, string | null>;
  /** The first few, with long cells cut short. */
  rows: string[][];
  /** What its first rows show. `plain`: the order does not matter. */
  dates: DateOrder | 'plain' | 'ambiguous' | 'mixed';
  problem: string | null;
}

export const PATIENT_MARK = '{patient}';
/** Each one multiplies the time that a long path can take. */
const MOST_WILDCARDS = 4;

/** As in `{patient}/*.txt`. */
export const patientPattern = z
  .string()
  .trim()
  .max(200)
  .refine(
    (pattern) => pattern.toLowerCase().split(PATIENT_MARK).length === 2,
    `The pattern must have ${PATIENT_MARK} once, where the id stands`,
  )
  .refine(
    (pattern) => (pattern.match(/\*\*?/g) ?? []).length <= MOST_WILDCARDS,
    `The pattern may have * at most ${MOST_WILDCARDS} times`,
  );

export interface PathPreview {
  /** How many were tried, and how many of those name a patient. */
  files: number;
  fitting: number;
  examples: { file: string; patient: string | null }[];
}

/** Shared by `import` and `tag`. */
export const readingFields = {
  paths: z.array(path).min(1),
  encoding: z.string().optional(),
  tables: z.array(tableChoice).optional(),
  /** For notes that name no patient themselves. */
  patientFrom: patientPattern.optional(),
  /** Tesseract's files for the languages, besides English, that scans are in. */
  scanLanguages: z.array(path).optional(),
};

export const importRequest = z.object({
  kind: z.literal('import'),
  ...readingFields,
  corpus: name,
  split: split.optional(),
  /** One of the `imports` of `formats.list`, where a file's own content does not tell. */
  format: z.string().optional(),
});

export const importOutcomes = ['kept', 'unchanged', 'repaired', 'dropped'] as const;
export type ImportOutcome = (typeof importOutcomes)[number];

/** One line of an import report: a file, a record in it, or a span that was not simply kept. */
export interface ImportLine {
  subject: 'file' | 'record' | 'span';
  outcome: ImportOutcome;
  path: string;
  /** Which record or span, such as "T12" or "line 40". Never note text. */
  item: string | null;
  reason: string;
}

export interface SpanTally {
  read: number;
  kept: number;
  repaired: number;
  dropped: number;
}

export interface ImportSummary {
  imported: number;
  unchanged: number;
  /** Documents already there whose annotations or split changed. */
  updated: number;
  /** Rows, messages and resources that gave no note, in files that gave others. */
  droppedRecords: number;
  /** Notes that had been deleted, or whose patient had. */
  skippedAsDeleted: number;
  /** Only if any note was replaced, withdrawn or left to decide. */
  versions?: VersionTally;
  skipped: { path: string; reason: string }[];
  spans: SpanTally;
  /** Files by the encoding they were read in. */
  encodings: Record<string, number>;
}

export const importCalls = {
  /** One for each set of columns, among the first tables that these paths hold. */
  'imports.preview': returns<TablePreview[]>()(
    importRequest.pick({ paths: true, encoding: true, tables: true, format: true }),
  ),
  'imports.patients': returns<PathPreview>()(
    z.object({ paths: readingFields.paths, patientFrom: patientPattern }),
  ),
  'imports.report': returns<Page<ImportLine>>()(
    z.object({ jobId: id, outcome: z.enum(importOutcomes).optional(), ...page }),
  ),
};
