// Finds the rows of a delimited file that open a quotation mark and do not close it. A parser would take the rows after
// one for the rest of its cell, and so give one patient's note the words of others.
import { randomUUID } from 'node:crypto';
import { counted } from '../wording.ts';

/** Such a row is replaced by one cell that starts with this. */
const PLACEHOLDER = randomUUID();
const LINE_END = /\r{0,2}\n|\r/g;
const LINE_BREAKS = /[\r\n]+/;
const INCHES = /(?:[ '’x]|ft)\d\d?(?:[./]\d+)?$/;
/** As in "1, rest" and "1,000 mg". */
const PROSE = /^[^,\t;|]*,(?: |\d{3}\b)/;

/** Why the row was left out, if these cells are its placeholder. */
export function quotationFault([cell]: string[]): string | undefined {
  if (!cell?.startsWith(PLACEHOLDER)) return undefined;
  const lines = Number(cell.slice(PLACEHOLDER.length));
  const rest = lines > 0 ? ` It is left out with the ${counted(lines, 'line')} after it.` : '';
  return `It has a quotation mark that is never closed, or one inside its text that is not doubled.${rest}`;
}

const unquoted = (cell: string): string => cell.replaceAll('"', '');

/** 2024-01-02 is 9-9-9, and AB12 is a9. */
const shapeOf = (cell: string): string => cell.replace(/\p{L}+/gu, 'a').replace(/\d+/g, '9');

/** Whether they could be in one column, as an id and a piece of a sentence could not. */
const isSameKind = (a: string, b: string): boolean =>
  a === '' ||
  b === '' ||
  (a.startsWith(' ') === b.startsWith(' ') && (/\d/.test(a) === /\d/.test(b) || !/\s/.test(a + b)));

/** A quoted cell that goes on past its line. */
interface OpenCell {
  /** The cells of its row before it. */
  before: string[];
  firstLine: string;
}

export class QuotationGuard {
  readonly #separator: string;
  readonly #cellEnd: RegExp;
  readonly #longestRow: number;
  #held = '';
  /** A long row is looked at again only when twice as much has come, which keeps the work linear. */
  #enough = 0;
  /** The last sound row of several cells. */
  #previous: string[] = [];

  constructor(separator: string, longestRow: number) {
    this.#separator = separator;
    this.#cellEnd = new RegExp(`[${separator}\\r\\n]|$`, 'g');
    this.#longestRow = longestRow;
  }

  /** The rows that are now whole, as they came, but for a placeholder in the place of each faulty one. */
  take(chunk: string, isLast = false): string {
    this.#held += chunk;
    if (!isLast && this.#held.length < this.#enough) return '';
    const held = this.#held;
    const wholeLines = isLast ? held.length : Math.max(held.lastIndexOf('\n'), held.lastIndexOf('\r')) + 1;
    const text = held.slice(0, wholeLines);
    const passed: string[] = [];
    let at = 0;
    while (at < text.length) {
      const row = this.#rowAt(text, at, isLast || held.length - at > this.#longestRow);
      if (!row) break;
      passed.push(row.placeholder ?? text.slice(at, row.end));
      at = row.end;
    }
    // The parser refuses a line past the limit.
    const rest = held.length - at > this.#longestRow ? held.length : at;
    this.#held = held.slice(rest);
    this.#enough = Math.min(2 * this.#held.length, this.#longestRow);
    return passed.join('') + held.slice(at, rest);
  }

  /** Undefined if it takes more text to tell. */
  #rowAt(text: string, start: number, isAll: boolean): { end: number; placeholder?: string } | undefined {
    const cells: string[] = [];
    for (let at = start; ; at++) {
      const from = at;
      if (text[at] === '"') {
        at = text.indexOf('"', at + 1);
        while (at >= 0 && text[at + 1] === '"') at = text.indexOf('"', at + 2);
        if (at < 0 && !isAll) return undefined;
        const inside = text.slice(from + 1, at < 0 ? undefined : at);
        const lineLength = inside.search(/[\r\n]/);
        const open = { before: cells, firstLine: lineLength < 0 ? inside : inside.slice(0, lineLength) };
        if (at < 0 || (lineLength >= 0 && this.#holdsRows(open, inside, text, at)))
          return this.#leftOut(open, text, from, isAll);
      }
      this.#cellEnd.lastIndex = at;
      at = this.#cellEnd.exec(text)!.index;
      cells.push(text.slice(from, at));
      if (text[at] !== this.#separator) {
        if (cells.length > 1) this.#previous = cells;
        return { end: Math.min(at + 1, text.length) };
      }
    }
  }

  /** Whether the mark at `close` belongs to a later row, and not to the cell that it would close. */
  #holdsRows(open: OpenCell, inside: string, text: string, close: number): boolean {
    const separator = this.#separator;
    const { before, firstLine } = open;
    const lastLine = inside.slice(Math.max(inside.lastIndexOf('\n'), inside.lastIndexOf('\r')) + 1);
    const opensCell = lastLine === '' || lastLine.endsWith(separator);
    const laterLines = (): string[] => inside.split(LINE_BREAKS).slice(1);
    if (!['', separator, '\r', '\n'].includes(text.charAt(close + 1)))
      return opensCell || laterLines().some((line) => line.split(separator).length > before.length);

    // It is well formed, but so is a lost mark followed by one for inches. Then its last line is a row.
    if (before.length === 0 && firstLine.split(separator).length < this.#previous.length) return false;
    const tail = before.length > 0 ? '' : text.slice(close, this.#lineEnd(text, close).index);
    const alike = this.#cellsAlike(open, lastLine + tail);
    if (alike.length === 0) return false;
    const isAllRows = laterLines()
      .slice(0, -1)
      .every((line) => this.#cellsAlike(open, line).length > 0);
    const isStray = opensCell || INCHES.test(lastLine.slice(-10));
    // Such as an id and a date. A single number may be the start of a sentence.
    return alike.length > 1 && alike.some((cell) => /\d/.test(cell))
      ? isStray || (isAllRows && !firstLine.trimEnd().endsWith(':'))
      : isStray && isAllRows && !PROSE.test(lastLine);
  }

  /** A line's cells, if all that can be compared have the shapes of the open row's. Otherwise none. */
  #cellsAlike(open: OpenCell, line: string): string[] {
    const pairs = this.#pairs(open, line)?.filter(([a, b]) => a !== '' && b !== '') ?? [];
    return pairs.every(([a, b]) => shapeOf(a) === shapeOf(b)) ? pairs.map(([, cell]) => cell) : [];
  }

  /**
   * Each cell before the open one, with a line's cell of the same column. If the open cell is its row's first, those
   * after it serve. Undefined if the line has too few.
   */
  #pairs({ before, firstLine }: OpenCell, line: string): [string, string][] | undefined {
    const count = before.length || Math.max(0, this.#previous.length - 1);
    const cells = line.split(this.#separator, before.length > 0 ? count + 1 : undefined);
    if (cells.length <= count) return undefined;
    if (before.length > 0) return before.map((cell, at) => [unquoted(cell), unquoted(cells[at])]);
    const first = firstLine.split(this.#separator);
    const model = first.length > count ? first : this.#previous;
    return model
      .slice(model.length - count)
      .map((cell, at) => [unquoted(cell), unquoted(cells.at(at - count)!)]);
  }

  #lineEnd(text: string, from: number): { index: number; next: number } {
    LINE_END.lastIndex = from;
    const found = LINE_END.exec(text);
    return found
      ? { index: found.index, next: LINE_END.lastIndex }
      : { index: text.length, next: text.length };
  }

  /** The faulty row reaches to the next line that could start one. */
  #leftOut(
    open: OpenCell,
    text: string,
    from: number,
    isAll: boolean,
  ): { end: number; placeholder: string } | undefined {
    let end = this.#lineEnd(text, from).next;
    let lines = 0;
    while (end < text.length) {
      const { index, next } = this.#lineEnd(text, end);
      const line = text.slice(end, index);
      const isRow = this.#pairs(open, line)?.every(([a, b]) => isSameKind(a, b));
      if (isRow || (open.before.length === 0 && line.startsWith('"'))) break;
      if (line.trim() !== '') lines++;
      end = next;
    }
    return end < text.length || isAll ? { end, placeholder: `${PLACEHOLDER}${lines}\n` } : undefined;
  }
}
