// Recognises what Chartmark has written by its contents.
import { closeSync, existsSync, fstatSync, openSync, readSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { constants, gunzipSync, inflateRawSync } from 'node:zlib';
import { exportRows, type ExportFormat } from '../../../contract/records.ts';
import type { ReportFormat } from '../../../contract/learning/experiments.ts';
import { BACKUP_EXTENSION } from '../../../contract/safekeeping/workspace.ts';
import { columnsFor } from '../sheets/sheets.ts';

export type OutputFormat =
  | ExportFormat
  | `report-${ReportFormat}`
  | `audit-${'csv' | 'jsonl'}`
  | 'model'
  | 'results'
  | 'vectors'
  | 'elmo'
  | 'rules'
  | 'plan'
  | 'backup'
  | 'recovery-sheet';

const SHORT_BYTES = 2 ** 14;
/** A line of JSON Lines begins with its whole note. */
const LINE_BYTES = 2 ** 23;
const UNFINISHED = { finishFlush: constants.Z_SYNC_FLUSH };

/** A negative position counts from the end. */
function bytesAt(path: string, position: number, most = SHORT_BYTES): Buffer {
  const file = openSync(path, 'r');
  try {
    const { size } = fstatSync(file);
    const bytes = Buffer.alloc(Math.min(most, size));
    const from = position < 0 ? Math.max(0, size + position) : position;
    return bytes.subarray(0, readSync(file, bytes, { position: from }));
  } finally {
    closeSync(file);
  }
}

const opening = (path: string, most?: number): string => bytesAt(path, 0, most).toString();
const opensWith =
  (pattern: RegExp, most?: number) =>
  (path: string): boolean =>
    pattern.test(opening(path, most));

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

/** A site's own tables have the same columns, but no ID_MAP.csv beside them, and people with a year of birth. */
function isOwnTable(path: string): boolean {
  const folder = dirname(path).replace(/[\\/]unmatched$/, '');
  const idMap = join(folder, 'ID_MAP.csv');
  return (
    existsSync(idMap) &&
    opening(idMap).startsWith('field,number,source_value\r\n') &&
    /^(?:field,|note_id,.*\r\n(?:$|.*,32817,0,)|note_nlp_id,.*\r\n(?:$|[^]*,Chartmark )|person_id,.*\r\n(?:$|\d+,0,0,))/.test(
      opening(path),
    )
  );
}

/** The formats that are missing are for people to edit, or have nothing that marks them. */
const SIGNS: Partial<Record<OutputFormat, (path: string) => boolean>> = {
  jsonl: opensWith(
    /^\{"id":".*?","entities":\[(?:\],"annotated":|\{"start":\d+,"end":\d+,"text":"[^{}]*?","(?:confidence|assertedBy)":)/,
    LINE_BYTES,
  ),
  csv: (path) => isOwnHeader(/^\uFEFF(.*)\r\n/.exec(opening(path))?.[1].split(',') ?? []),
  xlsx: isOwnWorkbook,
  conll: opensWith(/^-DOCSTART-\tid=\S*\tO\n/),
  omop: isOwnTable,
  fhir: opensWith(/^\{"resourceType":.*"system":"urn:chartmark:tags"/),
  'report-html': opensWith(/^<!doctype html>\n.*\n.*default-src 'none'; style-src 'unsafe-inline'">\n/),
  'audit-csv': opensWith(/^\uFEFFnumber,at,who,action,what,record,patient,/),
  'audit-jsonl': opensWith(/^\{"number":\d+,"at":"[^"]+","who":/),
  model: opensWith(/^CHARTMRK/),
  results: (path) => gunzipSync(bytesAt(path, 0), UNFINISHED).includes('{"kind":"chartmark-results"'),
};

export function looksLike(format: OutputFormat, path: string): boolean {
  try {
    return SIGNS[format]?.(path) ?? false;
  } catch {
    // It is not packed as that format is.
    return false;
  }
}

/** What a file is, if no option may replace it. A backup that is cut short still has its name. */
export function irreplaceableKind(path: string): string | undefined {
  if (basename(path).toLowerCase().endsWith(BACKUP_EXTENSION) || bytesAt(path, -8).toString() === 'CHARTBAK')
    return 'a backup';
  // Without the zero bytes of UTF-16, in which Windows may have saved it.
  const text = opening(path).replaceAll('\0', '');
  if (/^\W*Chartmark recovery key|^\{"recoveryKey":/.test(text)) return 'a recovery key';
  const isKeyFile = ['salt', 'nonce', 'sealed'].every((name) => text.includes(`"${name}":`));
  return isKeyFile && /^\W*\{/.test(text) ? "a workspace's key" : undefined;
}
