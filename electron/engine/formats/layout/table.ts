// A table's rows as lines, with a tab between cells and a place for every empty or merged one.
import type { NoteText } from '../../text/scanned-pages.ts';
import { Block } from './block.ts';

export interface CellSpan {
  columns?: number;
  rows?: number;
}

/** HTML's limit for one cell. Merged cells keep no places beyond it. */
const MOST_COLUMNS = 1000;
/** A cell with more lines than this lays out a part of the page, and is not one value. */
const MOST_LINES_IN_A_VALUE = 4;

/** A semicolon keeps "No fever" from denying the "Cough" below it. */
function separator(before: string, after: string): string {
  if (/[.,;:!?]/.test(before.at(-1)!)) return ' ';
  return /^[\p{Ll}(]/u.test(after) || (/^\d(?!\d*[.)] )/.test(after) && /\D/.test(before.at(-1)!))
    ? ' '
    : '; ';
}

function onOneLine(lines: string[], hasTable: boolean): string {
  const parts = lines.map((line) =>
    (hasTable ? line.replaceAll('\t', ' | ') : line.replace(/\t+/g, ' ')).trim(),
  );
  return parts.map((part, at) => (at > 0 ? separator(parts[at - 1], part) : '') + part).join('');
}

/** Cells keep their lines, in the order of reading, and each line is set in to its cell's column. */
function onSeveralLines(cells: string[][]): string[] {
  const lines = [''];
  let hasOwnTabs = false;
  for (const [column, cell] of cells.entries()) {
    const indent = cell.length > 0 ? '\t'.repeat(Math.min(column, MOST_COLUMNS)) : '';
    if (hasOwnTabs && cell.length === 0) continue;
    if (hasOwnTabs) lines.push(indent);
    else if (column > 0) lines[lines.length - 1] += '\t';
    lines[lines.length - 1] += cell[0] ?? '';
    for (const line of cell.slice(1)) lines.push(line === '' ? '' : indent + line);
    hasOwnTabs = cell.at(-1)?.includes('\t') ?? false;
  }
  return lines;
}

export class Table {
  /** Null is the place of a cell that is merged into another. */
  #cells: (Block | null)[] = [];
  /** For each column, the first row that no cell from above reaches into. */
  readonly #freeFrom: number[] = [];
  #row = 0;

  startCell({ columns = 1, rows = 1 }: CellSpan): Block {
    while (this.#freeFrom[this.#cells.length] > this.#row) this.#cells.push(null);
    const [cell, first] = [new Block(), this.#cells.length];
    this.#cells.push(cell);
    while (this.#cells.length < Math.min(first + columns, MOST_COLUMNS)) this.#cells.push(null);
    if (rows > 1)
      for (let at = first; at < Math.min(this.#cells.length, MOST_COLUMNS); at++)
        this.#freeFrom[at] = this.#row + rows;
    return cell;
  }

  /** The row's lines, and after them any scans that it holds. */
  endRow(): (string | NoteText)[] {
    const blocks = this.#cells;
    if (blocks.length > 0)
      for (const width = this.#freeFrom.findLastIndex((row) => row > this.#row); blocks.length <= width;)
        blocks.push(null);
    this.#cells = [];
    this.#row++;
    const scans = blocks.flatMap((block) => block?.lines.filter((line) => typeof line !== 'string') ?? []);
    const cells = blocks.map((block) => block?.lines.filter((line) => typeof line === 'string') ?? []);
    const filled = cells.map((lines) => lines.filter((line) => line.trim() !== ''));
    if (filled.every(({ length }) => length === 0)) return scans;
    const isAlone = blocks.filter((block) => block !== null).length === 1;
    const keepsLines =
      (isAlone && (blocks.length === 1 || filled.some(({ length }) => length > 1))) ||
      filled.some(({ length }) => length > MOST_LINES_IN_A_VALUE);
    if (keepsLines) return [...onSeveralLines(cells), ...scans];
    return [filled.map((lines, at) => onOneLine(lines, blocks[at]?.hasTable ?? false)).join('\t'), ...scans];
  }
}
