// CSV that opens safely in a spreadsheet.
import { stringify } from 'csv-stringify/sync';

/** Also after white space, which some spreadsheets trim, and in full width. */
const FORMULA = /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/;

export function inert<Cell>(cell: Cell): Cell | string {
  return typeof cell === 'string' && FORMULA.test(cell) ? `'${cell}` : cell;
}

/** At the start of a file, the byte-order mark tells Excel that it is UTF-8. */
export function csvLines(rows: unknown[][], { bom = false } = {}): string {
  return stringify(rows, { bom, record_delimiter: 'windows', quoted_match: /[\r\n\t;]/ });
}
