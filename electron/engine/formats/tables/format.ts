// The formats in which a row is a note.
import type { Steps } from '../collector.ts';
import { findLayout } from '../conll/layout.ts';
import type { TextFile } from '../containers/text-file.ts';
import type { Match, Reader, Reading } from '../reader.ts';
import { hasTextColumn } from './columns.ts';
import type { JsonTable } from './json-table.ts';
import { tableIn, type Sheet } from './table.ts';

/** Where a table that is named like a note must have its header. */
const TOP_CHARACTERS = 2000;

const asTables = (sheets: Sheet[]): Match => ({
  sheets,
  read: async (reading) => (await import('./read-table.ts')).readSheets(sheets, reading),
});

/** A cheap look for a header, so that a folder of notes is not parsed as tables too. */
function mayHaveHeader(opening: string): boolean {
  const rows = opening
    .slice(0, TOP_CHARACTERS)
    .split(/[\r\n]+/)
    .map((line) => line.split(/[\t,;|]/));
  return rows.some((cells) => cells.length > 1 && hasTextColumn(cells));
}

export const delimitedReader: Reader = {
  name: 'table',
  description: 'a table',
  label: 'Table',
  extensions: /^(?:csv|tsv|tab|psv)$/,
  patientIds: 'bare',
  async guess({ file, source, declared, named }) {
    if (declared ? declared !== 'table' : named.length === 0 && !mayHaveHeader(file.opening)) return false;
    const { delimitedGrid, dialectOf } = await import('./delimited.ts');
    const dialect = dialectOf(file.opening, named);
    const tables = asTables([{ open: () => tableIn(delimitedGrid(file, dialect), named, false) }]);
    if (dialect.isCertain || source.format === 'table') return tables;
    // CoNLL is often named as a table is.
    return declared === 'table' && !findLayout(file.opening, file.content.extension === 'tsv') && tables;
  },
};

export const xlsxReader: Reader = {
  name: 'xlsx',
  description: 'a workbook',
  patientIds: 'bare',
  async recogniseBinary({ entries, named }) {
    if (!entries?.has('xl/workbook.xml')) return false;
    const { sheets, reportOthers } = await (await import('../xlsx/workbook.ts')).openWorkbook(entries, named);
    return {
      sheets,
      async read(reading) {
        reportOthers(reading.collector);
        return (await import('./read-table.ts')).readSheets(sheets, reading);
      },
    };
  },
};

/** Only its last record may show what fields it has, and whether its notes are annotated. */
async function* readJsonTable(file: TextFile, table: JsonTable, reading: Reading): Steps {
  const { isAnnotatedRecord, readAnnotated } = await import('../jsonl/read.ts');
  const withoutEmptyLists = (record: object): Record<string, unknown> =>
    Object.fromEntries(Object.entries(record).filter(([, own]) => !Array.isArray(own) || own.length > 0));
  for await (const record of table.survey()) {
    const isAnnotated = isAnnotatedRecord(record) && isAnnotatedRecord(withoutEmptyLists(record));
    if (isAnnotated && reading.source.format !== 'table') return yield* readAnnotated(file, reading);
    yield;
  }
  yield* (await import('./read-table.ts')).readSheets([{ open: async () => table }], reading);
}

export const jsonTableReader: Reader = {
  name: 'json-table',
  description: 'JSON records',
  patientIds: 'bare',
  async recognise({ file, isJson, records, named }) {
    if (!isJson) return false;
    const table = new (await import('./json-table.ts')).JsonTable(file, await records(), named);
    return {
      sheets: [{ open: async () => table }],
      read: async (reading) => readJsonTable(file, table, reading),
    };
  },
};
