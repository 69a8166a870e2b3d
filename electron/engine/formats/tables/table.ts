// What CSV, a worksheet and a list of JSON records have in common, and how a header is found in a grid.
import { sampleOf } from '../sample.ts';
import { refuse } from '../wording.ts';
import { headerScore, looksLikeName } from './columns.ts';

/** What a worksheet's formatting does to a row. */
export interface RowLook {
  /** Its cells before that. They tell the row from others, whatever is later hidden, struck or merged. */
  stored: string[];
  isHidden: boolean;
  /** Whether the column's cell is merged into one that came before. */
  repeats?(column: number): boolean;
  /** Whether the cell's text is white, with no fill of its own. A table's style may yet fill a header. */
  isWhiteIn(column: number): boolean;
  /** The report's lines for what was left out of a cell. */
  lossesIn(column: number): string[];
}

export interface Row {
  /** Its place, for the report: "row 12". */
  item: string;
  cells: string[];
  /** Why it cannot be used. */
  fault?: string;
  look?: RowLook;
}

export interface Table {
  /** In a workbook of several. */
  sheet?: string;
  /** In a worksheet a row ends at its last value, and a stray cell shifts no other. */
  isSheet: boolean;
  columns: string[];
  hiddenColumns?: Set<number>;
  /** What to add to its day numbers, if they are not counted from 1900. */
  firstDay?: number;
  /** The report's lines for what it holds outside its cells. */
  remarks?: string[];
  /** Where columns can appear late: how many the first rows have, and a reading that adds the others. */
  firstColumns?: number;
  survey?(): AsyncGenerator<unknown>;
  /** From the start, each time. None is empty. */
  rows(): AsyncGenerator<Row>;
}

/** Opened when its turn comes, so that one bad sheet does not cost the others. */
export interface Sheet {
  name?: string;
  open(): Promise<Table>;
}

/** Rows that are not empty, with their numbers as a spreadsheet shows them. */
export type Grid = () => AsyncGenerator<Omit<Row, 'item'> & { number: number }>;

/** Titles and notes that may stand above a header. */
export const MOST_ROWS_ABOVE_HEADER = 30;

export const NO_HEADER = 'It has no row of column names. Add one, with "text" above the notes.';

export const widthOf = (cells: string[]): number => cells.findLastIndex((cell) => cell.trim() !== '') + 1;

/** The row with the most known names; failing that, the first that is as wide as the table, if it holds only names. */
export function headerAmong(rows: string[][], named: string[]): { at: number; score: number } | undefined {
  const top = rows.slice(0, MOST_ROWS_ABOVE_HEADER + 1);
  const widest = Math.max(...top.map(widthOf));
  // A title such as "Notes" is alone on its row.
  const scores = top.map((cells) => (widest > 1 && widthOf(cells) === 1 ? 0 : headerScore(cells, named)));
  const score = Math.max(0, ...scores);
  const at = score > 0 ? scores.indexOf(score) : top.findIndex((cells) => widthOf(cells) === widest);
  const isHeader =
    score > 0 || (at >= 0 && top[at].every((cell) => cell.trim() === '' || looksLikeName(cell)));
  return isHeader ? { at, score } : undefined;
}

export async function tableIn(grid: Grid, named: string[], isSheet: boolean): Promise<Table> {
  const top = (await sampleOf(grid(), ({ length }) => length > MOST_ROWS_ABOVE_HEADER)).map(
    ({ cells }) => cells,
  );
  if (top.length === 0) refuse('It is empty.');
  const { at } = headerAmong(top, named) ?? refuse(NO_HEADER);
  const header = top[at].slice(0, widthOf(top[at])).map((cell) => cell.trim());
  const isHeaderAgain = (cells: string[]): boolean =>
    header.length > 1 && header.every((name, column) => cells[column]?.trim() === name);
  const isRule = (cells: string[]): boolean =>
    header.length > 1 && cells.length > 0 && cells.every((cell) => /^\s*-{2,}\s*$/.test(cell));
  const taken = new Set(['']);
  return {
    isSheet,
    columns: header.map((name, column) => {
      const isTaken = taken.has(name);
      taken.add(name);
      return isTaken ? `Column ${column + 1}` : name;
    }),
    async *rows() {
      let above = at + 1;
      for await (const { number, cells, fault: found, look } of grid()) {
        if (above-- > 0 || isHeaderAgain(cells) || isRule(cells)) continue;
        const fault = isSheet
          ? undefined
          : widthOf(cells) > header.length
            ? 'It has more cells than the header. A note with a separator in it must be in quotation marks.'
            : cells.length === 1 && header.length > 1
              ? 'It has only one cell. It may be a footer, or the rest of a note whose line break is not in quotation marks.'
              : undefined;
        yield { item: `row ${number}`, cells, fault: found ?? fault, look };
      }
    },
  };
}
