// What a format's module declares in order to be written.
import type { ExportChoice } from '../../contract/exports.ts';
import type { ExportRows } from '../../contract/records.ts';
import type { KindOf } from '../clinical/entry-fields.ts';
import type { Coder } from './coding/coder.ts';
import type { Exported } from './output/entities.ts';
import type { ExportReport } from './output/losses.ts';
import type { Crosswalk, StableIds } from './output/stable-ids.ts';

/** What every writer is given. */
export interface Writing {
  report: ExportReport;
  rows: ExportRows;
  kindOf: KindOf;
  /** Names the program and the model. */
  system: string;
  model: string;
  /** False for annotations that nobody asked to have linked. */
  withLinks: boolean;
  coder: Coder;
  ids: StableIds;
  crosswalk?: Crosswalk;
}

export interface OutputFile {
  /** Relative to the folder. */
  name: string;
  /** Null where there must be no such file. Several of one name are stretches of the file, in order. */
  content: string | Uint8Array | null;
}

export type Documents = AsyncIterable<Exported>;
export type Files = AsyncIterable<OutputFile>;

/** The column of a crosswalk that holds the site's own ids. */
export interface CrosswalkIds {
  /** The likeliest name first. */
  columns: string[];
  idOf(cell: string): string | undefined;
  /** Completes "… is not …". */
  rule: string;
}

export interface Writer extends Omit<ExportChoice, 'isFolder' | 'crosswalkColumn'> {
  /** Writes one file or a stream. */
  chunks?(documents: Documents, writing: Writing): AsyncIterable<string | Uint8Array>;
  /** Writes a folder. */
  files?(documents: Documents, writing: Writing): Files;
  /** For a writer that can do both: the names that ask for one file. */
  fileNames?: RegExp;
  isBinary?: boolean;
  crosswalk?: CrosswalkIds;
  /** Whether it needs the spans that a filter left out, as `unfiltered`. */
  needsEverySpan?: boolean;
  /** Whether it gives out numbers, which a workspace must remember. */
  givesNumbers?: boolean;
  /** Whether a file is an earlier export in this format, and so may be replaced unasked. */
  wrote?(path: string): boolean;
}
