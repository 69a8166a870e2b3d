// Tables that have no lines between their cells, and are known by how their words line up.
import { boundsOf, median, type Rect } from './geometry.ts';
import { columnOf, isFull } from './lines.ts';
import { phraseOf } from './phrases.ts';
import { breaksOff, isLabel, runsOn } from './wording.ts';
import type { Cell, Phrase, Table } from './words.ts';

type Span = Pick<Rect, 'left' | 'right'>;

/** Between baselines, in multiples of the type's size. */
const SPACING = { overlapping: 0.85, close: 1.9, widest: 3.6 };

const overlap = (a: Span, b: Span): boolean => a.left < b.right && b.left < a.right;
const stepTo = (row: Phrase[], above: Phrase[]): number =>
  (row[0].baseline - above[0].baseline) / row[0].size;

/** The fullest rows set the columns, since an entry in another may span several. */
export function columnsOf(rows: Span[][]): Span[] {
  const columns: (Span & { rows: Set<Span[]> })[] = [];
  for (const row of rows.toSorted((a, b) => b.length - a.length))
    for (const entry of row) {
      const [column, other] = columns.filter((column) => overlap(column, entry));
      if (!column) columns.push({ left: entry.left, right: entry.right, rows: new Set([row]) });
      else if (!other) {
        [column.left, column.right] = [
          Math.min(column.left, entry.left),
          Math.max(column.right, entry.right),
        ];
        column.rows.add(row);
      }
    }
  columns.sort((a, b) => a.left - b.left);
  // A heading and the numbers under it need not overlap, if one is set to the left and the others to the right.
  const isHeadingOnly = ({ rows: own }: (typeof columns)[number]): boolean =>
    own.size === 1 && own.has(rows[0]);
  for (let at = columns.length - 1; at > 0; at--) {
    const [column, next] = [columns[at - 1], columns[at]];
    if (!column.rows.isDisjointFrom(next.rows) || !(isHeadingOnly(column) || isHeadingOnly(next))) continue;
    columns.splice(at - 1, 2, { left: column.left, right: next.right, rows: column.rows.union(next.rows) });
  }
  return columns;
}

export const columnAt = (columns: Span[], entry: Span): number =>
  Math.max(
    0,
    columns.findIndex((column) => overlap(column, entry)),
  );

/** How many rows from `first` are one table. */
export function tableLength(rows: Phrase[][], first: number): number {
  if (rows[first].length < 2)
    return rows[first + 1]?.length > 1 && stepTo(rows[first + 1], rows[first]) < SPACING.overlapping
      ? 1 + tableLength(rows, first + 1)
      : 0;
  let [fullest, last] = [rows[first], first];
  for (let at = first + 1; at < rows.length; at++) {
    const [row, step] = [rows[at], stepTo(rows[at], rows[at - 1])];
    const under = (entry: Phrase): number => fullest.filter((cell) => overlap(cell, entry)).length;
    if (step > SPACING.widest) break;
    if (row.length > 1 && step > SPACING.close && !row.slice(1).some(under)) break;
    if (row.length === 1 && (under(row[0]) > 1 || isLabel(row[0]) || at - last > 3)) break;
    const isIndented = row[0].left > fullest[0].right && under(row[0]) === 1;
    const runsOver = step < SPACING.overlapping || (step < SPACING.close && runsOn(rows[at - 1][0], row[0]));
    if (row.length > 1 || (last === at - 1 && (isIndented || runsOver))) last = at;
    if (row.length > fullest.length) fullest = row;
  }
  return last - first + 1;
}

/** Cuts a phrase where a column starts, if its cells were set too close to be told apart. */
function cutAt(columns: Span[], phrase: Phrase): Phrase[] {
  const { words, size } = phrase;
  const at = words.findIndex(
    (word, at) =>
      at > 0 &&
      (word.left - words[at - 1].right > 0.4 * size || (!word.spaces && !word.isJoined)) &&
      columns.some(({ left }) => left > phrase.left && Math.abs(left - word.left) < 0.15 * size),
  );
  return at < 0 ? [phrase] : [phraseOf(words.slice(0, at)), ...cutAt(columns, phraseOf(words.slice(at)))];
}

export function alignedTable(given: Phrase[][]): Table {
  const columns = columnsOf(given);
  const rows = given.map((row) => row.flatMap((phrase) => cutAt(columns, phrase)));
  const width = rows.reduce((most, { length }) => Math.max(most, length), 0);
  const steps = rows.flatMap((row, at) => (at > 0 && row.length === width ? stepTo(row, rows[at - 1]) : []));
  const usualStep = steps.length > 0 ? median(steps) : 0;
  const entries: Phrase[][][] = [];
  for (const [at, row] of rows.entries()) {
    const above = entries.at(-1);
    const continues = (phrase: Phrase): boolean => {
      const column = columnAt(columns, phrase);
      const line = above![column].at(-1);
      if (!line || !rows[at - 1].includes(line) || !isFull(line, phrase, columns[column].right, phrase.size))
        return false;
      return (
        breaksOff(line) ||
        (runsOn(line, phrase) && row.length < above!.filter(({ length }) => length).length) ||
        stepTo(row, rows[at - 1]) < 0.85 * usualStep
      );
    };
    const step = above ? stepTo(row, rows[at - 1]) : Infinity;
    if (step >= SPACING.overlapping && (step > SPACING.close || !row.every(continues)))
      entries.push(columns.map(() => []));
    for (const phrase of row) entries.at(-1)![columnAt(columns, phrase)].push(phrase);
  }
  const cellOf = (phrases: Phrase[]): Cell => {
    const column = { ...columnOf(phrases), wraps: true };
    return { blocks: phrases.map((phrase) => ({ ...phrase, column, end: 'line' })) };
  };
  return { ...boundsOf(rows.flat()), rows: entries.map((cells) => cells.map(cellOf)) };
}
