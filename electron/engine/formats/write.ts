import { resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { UserError } from '../../contract/errors.ts';
import {
  folderFormats,
  type ExportFormat,
  type ExportRows,
  type ExportSummary,
} from '../../contract/records.ts';
import { builtInRules } from '../clinical/built-in-rules.ts';
import type { KindOf } from '../clinical/entry-fields.ts';
import { kindsOfLabels } from '../clinical/rulebook.ts';
import { version } from '../common/paths.ts';
import { readCrosswalk } from './crosswalk.ts';
import type { Exported } from './output/entities.ts';
import { fhirFiles, fhirLines } from './fhir/write/files.ts';
import { files2009, files2010 } from './i2b2/write.ts';
import { jsonLine } from './jsonl/write.ts';
import { omopFiles } from './omop/write.ts';
import { sheetsFor } from './sheets/sheets.ts';
import { csvChunks, workbookChunks } from './sheets/spreadsheets.ts';
import { StableIds, type IdRegister } from './output/stable-ids.ts';
import { ExportReport, type Writing } from './output/losses.ts';
import { explainWriteFailure, writeWholeFile, writeWholeFolder, type OutputFile } from './output/output.ts';
import { bratFiles } from './brat/write.ts';
import { conllDocument } from './conll/write.ts';

export interface WriteOptions {
  rows?: ExportRows;
  kindOf?: KindOf;
  /** The model that found the entities, if one did. */
  model?: string;
  overwrite?: boolean;
  /** The path of a table of the site's own ids for its patients. */
  crosswalk?: string;
  register?: IdRegister;
}

type Documents = AsyncIterable<Exported>;

async function* chunksOf(
  format: ExportFormat,
  documents: Documents,
  rows: ExportRows,
  writing: Writing,
): AsyncGenerator<string | Uint8Array> {
  const { report } = writing;
  if (format === 'csv') return yield* csvChunks(documents, sheetsFor(rows, writing, false)[0], report);
  if (format === 'xlsx') return yield* workbookChunks(documents, sheetsFor(rows, writing, true), report);
  if (format === 'fhir') return yield* fhirLines(documents, writing);
  for await (const document of documents)
    yield format === 'conll' ? conllDocument(document, report) : jsonLine(document, writing);
}

const folderWriters: Record<
  (typeof folderFormats)[number],
  (documents: Documents, writing: Writing) => AsyncIterable<OutputFile>
> = {
  brat: (documents, { report }) => bratFiles(documents, report),
  omop: omopFiles,
  fhir: fhirFiles,
  'i2b2-2009': files2009,
  'i2b2-2010': files2010,
};

/** FHIR is one file if it is named like one. `out` is null for a stream. */
function folderWriterFor(
  format: ExportFormat,
  out: string | null,
): (typeof folderWriters)['brat'] | undefined {
  const own = folderFormats.find((name) => name === format);
  return own && !(own === 'fhir' && (out === null || /\.(?:ndjson|jsonl)$/i.test(out)))
    ? folderWriters[own]
    : undefined;
}

export const writesFolder = (format: ExportFormat, out: string): boolean =>
  folderWriterFor(format, out) !== undefined;

export function checkDestination(
  format: ExportFormat,
  { rows, crosswalk }: Pick<WriteOptions, 'rows' | 'crosswalk'>,
  out: string | null,
): void {
  if (crosswalk !== undefined && format !== 'omop' && format !== 'fhir')
    throw new UserError('usage', 'Only OMOP and FHIR can use a crosswalk.');
  if (rows && rows !== 'entities' && format !== 'csv' && format !== 'xlsx')
    throw new UserError('usage', `Only CSV and XLSX can have a row for each of the ${rows}.`);
  if (out === null && folderWriterFor(format, out))
    throw new UserError('usage', `${format} is a folder of files: name one (--out).`);
  if (out === null && format === 'xlsx')
    throw new UserError('usage', 'XLSX is not text: name a file (--out).');
}

/**
 * Writes documents as they arrive. A file or folder is whole or absent. A stream is left open,
 * and its summary has the path "-".
 */
export async function writeDocuments(
  format: ExportFormat,
  documents: Documents | Iterable<Exported>,
  out: string | NodeJS.WritableStream,
  {
    rows = 'entities',
    kindOf = kindsOfLabels(builtInRules),
    model = 'annotations',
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
      yield document;
    }
  }

  const path = typeof out === 'string' ? resolve(out) : null;
  checkDestination(format, { rows, crosswalk }, path);
  const writing: Writing = {
    ...{ report, kindOf, model, system: `Chartmark ${version} (${model})`, ids: new StableIds(register) },
    crosswalk:
      crosswalk === undefined ? undefined : await readCrosswalk(crosswalk, format as 'omop' | 'fhir'),
  };
  const toFolder = folderWriterFor(format, path);
  try {
    if (typeof out !== 'string')
      await pipeline(chunksOf(format, counted(), rows, writing), out, { end: false });
    else if (toFolder) {
      const earlier = await writeWholeFolder({ out: path!, format, overwrite }, toFolder(counted(), writing));
      report.lose('removedFiles', earlier.removed);
      report.lose('keptFiles', earlier.kept);
    } else
      await writeWholeFile({ out: path!, format, overwrite }, chunksOf(format, counted(), rows, writing));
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
