// Finds the tables of terms in CSV and TSV files and in workbooks, below any title.
import { parse } from 'csv-parse/sync';
import { sampleOf } from '../sample.ts';
import { MOST_ROWS_ABOVE_HEADER } from '../tables/table.ts';
import { reasonOf, refuse } from '../wording.ts';
import { worksheetsOf } from '../xlsx/workbook.ts';
import { blame, type ReleaseFile } from './files.ts';
import type { Reading } from './reading.ts';
import { eachGridRow, eachRow, unquoted, type RowVisitor } from './rows.ts';
import { systemOfColumn, termColumnsIn, type TermColumns } from './term-columns.ts';
import { guessSystem } from './term-systems.ts';

const SAMPLE_ROWS = 5000;
const NO_HEADER =
  'It is no vocabulary that Chartmark knows. A list of terms needs a row of column names, with "code" above the codes and "term" above the names.';

export interface TermTable {
  /** The file's or the sheet's. */
  name: string;
  file: ReleaseFile;
  columns: TermColumns;
  /** The standard system that its codes are in. */
  system: string | undefined;
  /** Its first rows. */
  sample: string[][];
  /** From the top of the file, title and header included. */
  each(reading: Reading, visit: RowVisitor): Promise<void>;
}

function withHeader(
  rows: string[][],
  title: string,
): Pick<TermTable, 'columns' | 'sample' | 'system'> | undefined {
  for (const [at, cells] of rows.slice(0, MOST_ROWS_ABOVE_HEADER + 1).entries()) {
    const columns = termColumnsIn(cells);
    if (!columns) continue;
    const sample = rows.slice(at + 1);
    const codes = sample.map((row) => row[columns.code]?.trim() ?? '');
    return { columns, sample, system: systemOfColumn(columns) ?? guessSystem(title, codes) };
  }
  return undefined;
}

async function textTable(file: ReleaseFile): Promise<TermTable> {
  const { opening } = await file.open();
  for (const delimiter of ['\t', ',', ';', '|']) {
    if (!opening.includes(delimiter)) continue;
    const rows: string[][] = parse(opening, {
      delimiter,
      quote: delimiter === '\t' ? null : '"',
      record_delimiter: ['\r\r\n', '\r\n', '\n', '\r'],
      relax_column_count: true,
      relax_quotes: true,
      skip_empty_lines: true,
      skip_records_with_error: true,
      to: SAMPLE_ROWS,
    });
    const found = withHeader(
      rows.map((cells) => cells.map(unquoted)),
      file.name,
    );
    if (found)
      return {
        ...found,
        name: file.name,
        file,
        each: (reading, visit) => eachRow(reading, file, delimiter, visit),
      };
  }
  refuse(NO_HEADER);
}

/** `unread` gets the files and sheets that hold no terms, with the reason. */
export async function termTablesIn(
  file: ReleaseFile,
  unread: { name: string; reason: string }[],
): Promise<TermTable[]> {
  const tables: TermTable[] = [];
  try {
    if (!file.entries) return [await textTable(file)];
    for (const { name = file.name, isHidden, open } of await worksheetsOf(file.entries)) {
      const label = name === file.name ? name : `The sheet "${name}" of ${file.name}`;
      if (isHidden) {
        unread.push({ name: label, reason: 'It is hidden.' });
        continue;
      }
      const { grid } = await open();
      const rows = await sampleOf(grid(), ({ length }) => length >= SAMPLE_ROWS);
      const found = withHeader(
        rows.map(({ cells }) => cells),
        `${file.name} ${name}`,
      );
      const each: TermTable['each'] = (reading, visit) =>
        eachGridRow(reading, file, grid, visit).catch((error) => blame(file, error));
      if (found) tables.push({ ...found, name, file, each });
      else if (rows.length > 0) unread.push({ name: label, reason: NO_HEADER });
    }
  } catch (error) {
    // A sheet that is damaged must not pass for one that holds no terms.
    if (file.entries) blame(file, error);
    unread.push({ name: file.name, reason: reasonOf(error) });
  }
  return tables;
}
