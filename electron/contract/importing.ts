// Reading files: what can be asked for, and what is reported.
import { z } from 'zod';
import { id, page, path, returns } from './call.ts';
import { name } from './names.ts';
import { split, type Page } from './records.ts';

export const importFormats = ['text', 'brat', 'conll', 'pubtator'] as const;
export type ImportFormat = (typeof importFormats)[number];

/** Shared by `import` and `tag`. */
export const readingFields = { paths: z.array(path).min(1), encoding: z.string().optional() };

export const importRequest = z.object({
  kind: z.literal('import'),
  ...readingFields,
  corpus: name,
  split: split.optional(),
  format: z.enum(importFormats).optional(),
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
  skipped: { path: string; reason: string }[];
  spans: SpanTally;
  /** Files by the encoding they were read in. */
  encodings: Record<string, number>;
}

export const importCalls = {
  'imports.report': returns<Page<ImportLine>>()(
    z.object({ jobId: id, outcome: z.enum(importOutcomes).optional(), ...page }),
  ),
};
