// Tables that have no lines between their cells, and are known by how their words line up.
import { boundsOf, type Rect } from './geometry.ts';
import { columnOf, isFull } from './lines.ts';
import { phraseOf } from './phrases.ts';
import { breaksOff, isLabel, isStoredNext, runsOn, startsItem, wordCount } from './wording.ts';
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
  let hasTwoRows = false;
  for (let at = first + 1; at < rows.length; at++) {
    const [row, step] = [rows[at], stepTo(rows[at], rows[at - 1])];
    const under = (entry: Phrase): number => fullest.filter((cell) => overlap(cell, entry)).length;
    if (step > SPACING.widest) break;
    if (row.length > 1 && step > SPACING.close && !row.slice(1).some(under)) break;
    const isHeading = row[0].size > 1.1 * fullest[0].size || (step > SPACING.close && under(row[0]) === 0);
    if (row.length === 1 && (isHeading || under(row[0]) > 1 || isLabel(row[0]) || at - last > 3)) break;
    const isIndented = row[0].left > fullest[0].right && under(row[0]) === 1;
    // One line with a gap in it is no table, and the line below goes on from its end.
    const runsOver =
      step < SPACING.overlapping || (hasTwoRows && step < SPACING.close && runsOn(rows[at - 1][0], row[0]));
    hasTwoRows ||= row.length > 1;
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

/** Whether a row holds the next lines of the cells above it. `isTight` says that it is closer to them than the table's rows are. */
function continues(above: Phrase[][], row: Phrase[], columns: Span[], isTight: boolean): boolean {
  const wrapped = row.filter((phrase) => above[columnAt(columns, phrase)].length > 0);
  const filled = above.filter(({ length }) => length > 0).length;
  // Cells that are set at the foot of their row start on its last line, after a longer one has begun.
  const isPartial =
    wrapped.length === row.length
      ? row.length < filled
      : above[0].length === 0 || (isTight && filled === wrapped.length);
  return (
    wrapped.length > 0 &&
    wrapped.every((phrase) => {
      const column = columnAt(columns, phrase);
      const line = above[column].at(-1)!;
      // What looks like the next cell may be the rest of a justified line.
      const [next] = above.slice(column + 1).flat();
      const followsNext =
        next &&
        (overlap(next, phrase) || (isStoredNext(next, phrase) && next.left - line.right < 2 * line.size));
      if (
        followsNext ||
        startsItem(line, phrase) ||
        !isFull(line, phrase, columns[column].right, phrase.size)
      )
        return false;
      return (
        breaksOff(line) ||
        (isPartial && (runsOn(line, phrase) || (isTight && !/^\d/.test(phrase.text) && wordCount(line) > 1)))
      );
    })
  );
}

export function alignedTable(given: Phrase[][]): Table {
  const columns = columnsOf(given);
  const rows = given.map((row) => row.flatMap((phrase) => cutAt(columns, phrase)));
  const steps = rows.slice(1).map((row, at) => stepTo(row, rows[at]));
  const usualStep = steps.toSorted((a, b) => b - a)[steps.length >> 2];
  const entries: Phrase[][][] = [];
  for (const [at, row] of rows.entries()) {
    const step = steps[at - 1] ?? Infinity;
    const goesOn =
      step < SPACING.overlapping ||
      (step <= SPACING.close && continues(entries.at(-1)!, row, columns, step < 0.85 * usualStep));
    if (!goesOn) entries.push(columns.map(() => []));
    for (const phrase of row) entries.at(-1)![columnAt(columns, phrase)].push(phrase);
  }
  const cellOf = (phrases: Phrase[]): Cell => {
    const column = { ...columnOf(phrases), wraps: true };
    return { blocks: phrases.map((phrase) => ({ ...phrase, column, end: 'line' })) };
  };
  return { ...boundsOf(rows.flat()), rows: entries.map((cells) => cells.map(cellOf)) };
}
