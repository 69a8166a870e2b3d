// CSV and XLSX in which no cell can run as a formula.
import { csvLines, inert } from '../csv.ts';
import type { ExportReport } from '../output/losses.ts';
import { counted, refuse } from '../wording.ts';
import type { Documents } from '../writer.ts';
import type { Cell, Sheet } from './sheet.ts';

/** The library builds a workbook in memory. */
const MOST_WORKBOOK_ROWS = 200_000;
const LONGEST_CELL = 32_767;
const COLUMN_WIDTHS: Partial<Record<string, number>> = {
  text: 30,
  drug: 24,
  reason: 24,
  section: 18,
  heading: 24,
  steps: 40,
  context: 90,
  evidence: 120,
  criterion: 60,
  warning: 120,
};

function inertLines(rows: Cell[][], report: ExportReport): string {
  const safe = rows.map((cells) => cells.map(inert));
  report.lose(
    'In {row}, an apostrophe was put before a cell that a spreadsheet would take for a formula.',
    safe.filter((cells, row) => cells.some((cell, column) => cell !== rows[row][column])).length,
  );
  return csvLines(safe);
}

export async function* csvChunks(
  documents: Documents,
  sheet: Sheet,
  report: ExportReport,
): AsyncGenerator<string> {
  yield csvLines([sheet.columns.map(inert)], { bom: true });
  for await (const document of documents) yield inertLines(sheet.add(document), report);
  yield inertLines(sheet.end?.() ?? [], report);
}

/** A workbook reads `_x0041_` as "A". That is also how it holds what XML cannot, which the library would drop. */
function escapedForWorkbook(text: string): string {
  return text.replace(
    /_(?=x[\da-f]{4})|(?![\t\n])\p{Cc}|[\uFDD0-\uFDEF\uFFFD-\uFFFF]/giu,
    (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
  );
}

/** Every text is a string in a cell formatted as text, so it is no formula even after it has been edited. */
export async function* workbookChunks(
  documents: Documents,
  sheets: Sheet[],
  report: ExportReport,
): AsyncGenerator<Uint8Array> {
  const rows = sheets.map((): Cell[][] => []);
  for await (const document of documents) {
    for (const [at, sheet] of sheets.entries()) for (const row of sheet.add(document)) rows[at].push(row);
    if (rows.some(({ length }) => length > MOST_WORKBOOK_ROWS))
      refuse(
        `A workbook can have ${counted(MOST_WORKBOOK_ROWS, 'row')}, and this would have more. Narrow the filters, or choose CSV.`,
      );
  }
  function cellOf(value: Cell): { value: string | number; format?: string } | null {
    // The library refuses a format for an empty text.
    if (value === undefined || value === '') return null;
    if (typeof value === 'number') return { value };
    if (value.length > LONGEST_CELL)
      report.lose('The text of {cell} was cut to the 32,767 characters that a cell can hold.');
    return { value: escapedForWorkbook(value.slice(0, LONGEST_CELL).toWellFormed()), format: '@' };
  }
  const { default: writeWorkbook } = await import('write-excel-file/node');
  yield await writeWorkbook(
    sheets.map(({ name, columns, end }, at) => ({
      sheet: name,
      stickyRowsCount: 1,
      columns: columns.map((column) => ({
        width: Object.hasOwn(COLUMN_WIDTHS, column) ? COLUMN_WIDTHS[column] : Math.max(13, column.length + 2),
      })),
      data: [
        columns.map((value) => ({ value, fontWeight: 'bold' as const })),
        ...rows[at].concat(end?.() ?? []).map((cells) => cells.map(cellOf)),
      ],
    })),
  ).toBuffer();
}
