import { inflateRawSync } from 'node:zlib';
import { exportRows } from '../../../contract/records.ts';
import { bytesAt, opening, SHORT_BYTES, UNFINISHED } from '../output/file-opening.ts';
import type { Writer } from '../writer.ts';
import { columnsFor, sheetsFor } from './sheets.ts';
import { csvChunks, workbookChunks } from './spreadsheets.ts';

/** Columns are only ever added at the end, so an earlier release has the first of them. */
function isOwnHeader(names: string[]): boolean {
  return exportRows.some(
    (rows) => names.length >= 6 && names.every((name, at) => name === columnsFor(rows)[at]),
  );
}

/** A spreadsheet program adds docProps when it saves. The first of the shared strings are the header. */
function isOwnWorkbook(path: string): boolean {
  const directory = bytesAt(path, -SHORT_BYTES);
  const name = directory.lastIndexOf('xl/sharedStrings.xml');
  if (name < 0 || directory.includes('docProps/')) return false;
  // In a zip's directory, an entry's position comes just before its name.
  const entry = bytesAt(path, directory.readUInt32LE(name - 4));
  const packed = entry.subarray(30 + entry.readUInt16LE(26) + entry.readUInt16LE(28));
  const strings = inflateRawSync(packed, UNFINISHED).toString();
  return isOwnHeader(Array.from(strings.matchAll(/>([^<]*)<\/t>/g), ([, text]) => text).slice(0, 6));
}

export const csvWriter: Writer = {
  name: 'csv',
  label: 'CSV',
  use: 'For a spreadsheet, of any length.',
  hasRows: true,
  chunks: (documents, writing) => csvChunks(documents, sheetsFor(writing, false)[0], writing.report),
  wrote: (path) => isOwnHeader(/^\uFEFF(.*)\r\n/.exec(opening(path))?.[1].split(',') ?? []),
};

export const xlsxWriter: Writer = {
  name: 'xlsx',
  label: 'Excel (XLSX)',
  use: 'Keeps leading zeros. Up to 200,000 rows.',
  hasRows: true,
  isBinary: true,
  chunks: (documents, writing) => workbookChunks(documents, sheetsFor(writing, true), writing.report),
  wrote: isOwnWorkbook,
};
