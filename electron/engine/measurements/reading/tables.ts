// A test's result in a table, whose cells are parted by tabs, by bars or by several spaces.
import { asAnnotation, ucumOf } from '../written-units.ts';
import { isNoResult } from './context.ts';
import { valuesIn } from './fitting.ts';
import type { Subject } from './names.ts';
import { placeOf, type Reading } from './prose.ts';
import { quantityAt, type Quantity } from './quantities.ts';
import { isMoment, kindOfColumn, latestFirst, type ColumnKind } from './table-columns.ts';

interface Cell {
  text: string;
  start: number;
  end: number;
}

interface Row {
  start: number;
  end: number;
  cells: Cell[];
  /** Spaces keep no place for an empty cell, and can part sentences too. */
  isSpaced: boolean;
  below?: Row[];
}

interface Header {
  row: Row;
  kinds: ColumnKind[];
}

const LONGEST_ROW = 2000;
const MOST_ROWS = 200;
const FLAG = /^(?:[*!↑↓]+|\(?[HL]{1,2}\)?\s)\s*/;
const AFTER_RESULT =
  /^\s*(?:$|[*!↑↓(.,;[]|(?:[HLAN]{1,2}|high|low|normal|abnormal|critical|on|at|by|RA|regular)\b)/i;

function rowAt(text: string, start: number): Row {
  const found = text.indexOf('\n', start);
  const end = found < 0 ? text.length : found;
  const line = end - start > LONGEST_ROW ? '' : text.slice(start, end);
  const separator = line.includes('\t') ? /\t/g : line.includes('|') ? /\|/g : undefined;
  const cells: Cell[] = [];
  let from = 0;
  for (const { index, 0: gap } of [
    ...line.matchAll(separator ?? /(?<=\S) {2,}(?=\S)/g),
    { index: line.length, 0: '' },
  ]) {
    const written = line.slice(from, index);
    const cellStart = start + from + written.length - written.trimStart().length;
    cells.push({ text: written.trim(), start: cellStart, end: cellStart + written.trim().length });
    from = index + gap.length;
  }
  return { start, end, cells, isSpaced: !separator };
}

const isRule = ({ cells }: Row): boolean => cells.every(({ text }) => /^[-=:_+ ]*$/.test(text));

const unitInBrackets = (text: string): string | undefined =>
  ucumOf(/[([,] ?([^()[\]]+)[)\]]?:?$/.exec(text)?.[1] ?? '');

/** Reads a note's tables. Ask for its tests in order, so that each line is parsed once. */
export class Tables {
  readonly #text: string;
  readonly #starts: ReadonlySet<number>;
  #row: Row;
  #header?: Header;

  /** `starts` are those of all the tests' names. */
  constructor(text: string, starts: ReadonlySet<number>) {
    this.#text = text;
    this.#starts = starts;
    this.#row = { start: 0, end: -1, cells: [], isSpaced: true };
  }

  /** Null if the name is in a table that has no sure result for it, and undefined if it is in none. */
  resultOf(subject: Subject): Reading | null | undefined {
    const row = this.#rowWith(subject.span.start);
    const own = row.cells.findIndex(({ end }) => end >= subject.end);
    if (row.cells.length < 2 || own < 0) return undefined;
    const cell = row.cells[own];
    const rest = this.#text.slice(subject.end, cell.end).replace(/\(.*?\)|\[.*?\]/g, '');
    if (/\d/.test(rest) && !ucumOf(rest.replace(/^\W+/, ''))) return undefined;
    const inRow = this.#inRow(row, own);
    const found = inRow ?? this.#inColumn(row, own);
    if (!found) return row.isSpaced && inRow === undefined ? undefined : null;
    // Other words make another test of it, as in "Cholesterol/HDL ratio".
    if (/ratio|goal|target|change|dose/i.test(rest) || cell.text[subject.span.start - cell.start - 1] === '/')
      return null;
    const unit = found.unit ?? unitInBrackets(cell.text);
    const hasUnit = found.quantity.some((amount) => amount.unit && !amount.beforeLetter);
    const quantity = found.quantity.map((amount) =>
      hasUnit || !unit ? amount : { ...amount, unit, beforeLetter: undefined },
    );
    const values =
      !isNoResult(this.#text, subject.span, quantity, true) &&
      valuesIn(quantity, subject.tests, subject.name);
    if (!values) return null;
    const [start, end] = placeOf(quantity);
    return { values, place: [start, Math.max(end, found.unitEnd ?? 0)] };
  }

  #rowWith(place: number): Row {
    while (this.#row.end < place) {
      const row = (this.#row = rowAt(this.#text, this.#row.end + 1));
      if (row.cells.length < 2) {
        // A line such as "Chemistry" may stand between the rows, but a sentence or a blank line ends the table.
        if (!/^[^.\d]{1,40}$/.test(row.cells[0].text)) this.#header = undefined;
        continue;
      }
      if (isRule(row)) continue;
      const kinds = row.cells.map(({ text }) => (text.length > 40 ? 'unknown' : kindOfColumn(text)));
      const hasNumber = row.cells.some(
        (cell, at) => kinds[at] !== 'moment' && /^[<>]?\s?[\d.]/.test(cell.text),
      );
      const isOfTest = this.#starts.has(row.cells.find(({ text }) => text)!.start);
      if (!hasNumber && !isOfTest && kinds.some((kind) => kind !== 'unknown')) this.#header = { row, kinds };
    }
    return this.#row;
  }

  /** Over names, a header often has only spaces, which keep no place for that column. */
  #headerOf(row: Row): Header | undefined {
    const header = this.#header;
    if (!header?.row.isSpaced || header.kinds.length !== row.cells.length - 1) return header;
    const { start, cells } = header.row;
    if (cells[0].start - start <= row.cells[0].start - row.start + 1) return header;
    return {
      row: { ...header.row, cells: [{ text: '', start, end: start }, ...cells] },
      kinds: ['unknown', ...header.kinds],
    };
  }

  #quantityIn(cell: Cell | undefined): Quantity | undefined {
    if (!cell?.text) return undefined;
    const written = cell.text.replace(FLAG, '');
    const start = cell.end - written.length;
    const isNegative = /^[-−]\d/.test(written);
    const quantity = quantityAt(written, Number(isNegative));
    if (!quantity || !AFTER_RESULT.test(written.slice(quantity.at(-1)!.end))) return undefined;
    return quantity.map((amount, at) => ({
      ...amount,
      number: isNegative && at === 0 ? -amount.number : amount.number,
      start: amount.start + start,
      end: amount.end + start,
    }));
  }

  #inRow(row: Row, own: number): Found | null | undefined {
    const next = row.cells.findIndex((cell, at) => at > own && this.#starts.has(cell.start));
    const columns = [...row.cells.keys()].slice(own + 1, next < 0 ? undefined : next);
    const header = this.#headerOf(row);
    const isAligned =
      header && header.row !== row && (!row.isSpaced || header.kinds.length === row.cells.length);
    const kindAt = (column: number): ColumnKind =>
      isAligned ? (header.kinds[column] ?? 'unknown') : 'unknown';
    const ofKind = (kind: ColumnKind): number[] => columns.filter((column) => kindAt(column) === kind);
    const quantityAt = (column: number): Quantity | undefined => this.#quantityIn(row.cells[column]);
    const numeric = columns.filter(quantityAt);
    if (numeric.length === 0 || (row.isSpaced && !isAligned && row.cells.length < 3)) return undefined;

    let column: number | undefined;
    const [results, moments] = [ofKind('result'), ofKind('moment')];
    if (results.length > 0) column = results.length === 1 ? results[0] : undefined;
    else if (moments.length > 0)
      column = latestFirst(moments.map((at) => header!.row.cells[at].text))
        ?.map((at) => moments[at])
        .find((at) => /[\p{L}\d]/u.test(row.cells[at].text));
    else {
      const open = numeric.filter((at) => kindAt(at) === 'unknown');
      const isPlain = (at: number): boolean =>
        quantityAt(at)!.every(({ high, comparator }) => !high && !comparator);
      const sure = open.filter((at) => isPlain(at) && (at === open[0] || !isMoment(row.cells[at].text)));
      const isFirst = open[0] === own + 1;
      const [{ comparator, unit }] = (isFirst && quantityAt(open[0])) || [{}];
      column =
        sure.length === 1 ? sure[0] : sure.length === 0 && (comparator || unit === '%') ? open[0] : undefined;
      // In "<0.01, 0.04" the second may be the limit.
      if (comparator && sure.length > 0) column = undefined;
    }
    const quantity = column === undefined ? undefined : quantityAt(column);
    if (column === undefined || !quantity) return null;

    const listed = ofKind('unit').at(0);
    const unitCell =
      row.cells[listed ?? columns.find((at) => row.cells[at].text !== 'L' && ucumOf(row.cells[at].text))!];
    const heading = isAligned ? header.row.cells[column]?.text : undefined;
    return {
      quantity,
      unit: unitCell?.text ? unitIn(unitCell.text) : unitInBrackets(heading ?? ''),
      unitEnd: unitCell?.end,
    };
  }

  /** None if they name tests of their own. */
  #rowsBelow(top: Row): Row[] {
    const rows: Row[] = [];
    for (let row = top, read = 0; row.end < this.#text.length && read < MOST_ROWS; read++) {
      row = rowAt(this.#text, row.end + 1);
      if (row.cells.length !== top.cells.length) return rows;
      if (row.cells.some(({ start, text }) => text && this.#starts.has(start))) return [];
      if (!isRule(row)) rows.push(row);
    }
    // The latest may be among those that were not read.
    return rows.length < MOST_ROWS ? rows : [];
  }

  /** For a table with the tests across its top. Of several rows, it takes the one with the latest date. */
  #inColumn(top: Row, own: number): Found | undefined {
    if (top.cells.some((cell) => /^[<>]?[\d.]+$/.test(cell.text))) return undefined;
    const rows = (top.below ??= this.#rowsBelow(top));
    if (rows.length === 0) return undefined;
    const unit = rows.map(({ cells }) => ucumOf(cells[own].text)).find(Boolean);
    const filled = rows.filter(
      ({ cells }) => this.#quantityIn(cells[own]) && (own === 0 || kindOfColumn(cells[0].text) !== 'other'),
    );
    const kinds = top.cells.map(({ text }) => kindOfColumn(text));
    const dateOf = ({ cells }: Row): string =>
      cells.flatMap(({ text }, at) => (kinds[at] === 'date' || (at === 0 && own > 0) ? text : [])).join(' ');
    const latest = filled.length === 1 ? 0 : latestFirst(filled.map(dateOf))?.[0];
    return latest === undefined
      ? undefined
      : { quantity: this.#quantityIn(filled[latest].cells[own])!, unit };
  }
}

interface Found {
  quantity: Quantity;
  unit?: string;
  unitEnd?: number;
}

/** Words such as "ratio" name no unit. */
const unitIn = (cell: string): string | undefined =>
  ucumOf(cell) ?? (cell.includes('/') && !/^n\/a$/i.test(cell) ? asAnnotation(cell) : undefined);
