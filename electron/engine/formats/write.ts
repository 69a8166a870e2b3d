import { resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { UserError } from '../../contract/errors.ts';
import type { ExportRows, ExportSummary } from '../../contract/records.ts';
import { builtInRules } from '../clinical/built-in-rules.ts';
import { doubtfulPlacesOf, flagDoubtful, spansOfEntry } from '../clinical/doubt.ts';
import { kindsOfLabels, type KindOf } from '../clinical/entry-fields.ts';
import { version } from '../common/paths.ts';
import type { Vocabulary } from '../linking/vocabulary.ts';
import { Coder } from './coding/coder.ts';
import { formatNamed, writers } from './formats.ts';
import { readCrosswalk } from './output/crosswalk.ts';
import type { Exported } from './output/entities.ts';
import { ExportReport } from './output/losses.ts';
import { explainWriteFailure, writeWholeFile, writeWholeFolder } from './output/output.ts';
import { StableIds, type IdRegister } from './output/stable-ids.ts';
import type { Writer, Writing } from './writer.ts';

export interface WriteOptions {
  rows?: ExportRows;
  kindOf?: KindOf;
  /** The model that found the entities, if one did. */
  model?: string;
  withLinks?: boolean;
  /** The workspace's, in which standard codes are looked up. */
  imported?: Vocabulary[];
  overwrite?: boolean;
  /** The path of a table of the site's own ids for its patients. */
  crosswalk?: string;
  register?: IdRegister;
}

/** As in "CSV and XLSX". */
export const writersWith = (feature: keyof Writer): string =>
  writers.flatMap((writer) => (writer[feature] ? writer.name.toUpperCase() : [])).join(' and ');

/** `out` is null for a stream. */
export function writesFolder(format: string, out: string | null): boolean {
  const { files, chunks, fileNames } = formatNamed(writers, format);
  return files !== undefined && !(chunks && (out === null || fileNames?.test(out)));
}

export function checkDestination(
  format: string,
  { rows, crosswalk }: Pick<WriteOptions, 'rows' | 'crosswalk'>,
  out: string | null,
): void {
  const writer = formatNamed(writers, format);
  if (crosswalk !== undefined && !writer.crosswalk)
    throw new UserError('usage', `Only ${writersWith('crosswalk')} can use a crosswalk.`);
  if (rows && rows !== 'entities' && !writer.hasRows)
    throw new UserError('usage', `Only ${writersWith('hasRows')} can have a row for each of the ${rows}.`);
  if (out === null && writesFolder(format, out))
    throw new UserError('usage', `${format} is a folder of files: name one (--out).`);
  if (out === null && writer.isBinary)
    throw new UserError('usage', `${format.toUpperCase()} is not text: name a file (--out).`);
}

function withDoubtsFlagged(document: Exported): Exported {
  const doubtfulWords = doubtfulPlacesOf(document);
  if (doubtfulWords.length === 0) return document;
  const { spans, unfiltered, entries } = document;
  for (const own of [spans, unfiltered, entries?.flatMap(spansOfEntry)])
    flagDoubtful(own ?? [], doubtfulWords);
  return { ...document, doubtfulWords };
}

/**
 * Writes documents as they arrive. A file or folder is whole or absent. A stream is left open,
 * and its summary has the path "-".
 */
export async function writeDocuments(
  format: string,
  documents: AsyncIterable<Exported> | Iterable<Exported>,
  out: string | NodeJS.WritableStream,
  {
    rows = 'entities',
    kindOf = kindsOfLabels(builtInRules),
    model = 'annotations',
    withLinks = true,
    imported = [],
    overwrite,
    crosswalk,
    register,
  }: WriteOptions = {},
): Promise<ExportSummary> {
  const report = new ExportReport();
  const patients = new Set<string>();

  async function* counted(): AsyncGenerator<Exported> {
    for await (const document of documents) {
      report.documents++;
      // A slice would keep its whole file in memory.
      if (document.patient) patients.add(structuredClone(document.patient));
      yield withDoubtsFlagged(document);
    }
  }

  const path = typeof out === 'string' ? resolve(out) : null;
  checkDestination(format, { rows, crosswalk }, path);
  const writer = formatNamed(writers, format);
  const writing: Writing = {
    report,
    rows,
    kindOf,
    model,
    withLinks,
    system: `Chartmark ${version} (${model})`,
    coder: new Coder(imported, kindOf),
    ids: new StableIds(register),
    crosswalk: crosswalk === undefined ? undefined : await readCrosswalk(crosswalk, writer.crosswalk!),
  };
  try {
    if (typeof out !== 'string') await pipeline(writer.chunks!(counted(), writing), out, { end: false });
    else if (writesFolder(format, path)) {
      const earlier = await writeWholeFolder(
        { out: path!, format, overwrite },
        writer.files!(counted(), writing),
      );
      report.lose('Removed from the folder: {file} that only the earlier export had.', earlier.removed);
      report.lose('The folder also holds {file} of an earlier export, of other notes.', earlier.kept);
    } else await writeWholeFile({ out: path!, format, overwrite }, writer.chunks!(counted(), writing));
  } catch (error) {
    throw explainWriteFailure(error, path ?? 'the output');
  }
  return {
    path: path ?? '-',
    documents: report.documents,
    patients: patients.size,
    spans: report.spans,
    losses: report.losses(),
  };
}
