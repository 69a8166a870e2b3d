// Tables whose cells the page itself gives, by ruling lines or by tags.
import type { CellSpan } from '../layout/table.ts';
import { columnAt, columnsOf } from './aligned-tables.ts';
import { boundsOf, centreOf, holds, type Rect } from './geometry.ts';
import type { Grid, GridCell } from './grids.ts';
import { isFull } from './lines.ts';
import { phraseOf, rowsOf } from './phrases.ts';
import { isLabel, runsOn } from './wording.ts';
import type { Block, Cell, PlacedWord, Table, TaggedCell } from './words.ts';

/** Lays out the words of one cell. */
type Arrange = (words: PlacedWord[], cell?: Rect) => Block[];

/** Where the entries of a row start, in a table that has lines between its columns and none between its rows. */
function entryStarts(cells: GridCell[], wordsIn: (cell: GridCell) => PlacedWord[]): number[] {
  const [first, ...others] = cells.map((cell) => {
    const lines = rowsOf(wordsIn(cell)).map(phraseOf);
    return lines.filter(
      (line, at) =>
        at === 0 ||
        !(
          isFull(lines[at - 1], line, cell.right - line.size / 2) &&
          (runsOn(lines[at - 1], line) || !/^\p{Lu}/u.test(line.text))
        ),
    );
  });
  const isLevel = ({ baseline, size }: (typeof first)[number]): boolean =>
    first.some((line) => Math.abs(line.baseline - baseline) < 0.3 * size);
  const areRows =
    first.length > 1 &&
    !isLabel(first[0]) &&
    !first[0].words[0].tag &&
    rowsOf(others.flat()).length > 1 &&
    others.flat().every(isLevel);
  return areRows ? first.slice(1).map(({ baseline, size }) => baseline - size / 2) : [];
}

export function ruledTable(grid: Grid, words: PlacedWord[], arrange: Arrange): Table {
  const byCell = Map.groupBy(words, (word) => grid.cellAt(centreOf(word)));
  const wordsIn = (cell: GridCell): PlacedWord[] => byCell.get(cell) ?? [];
  const isPlain = grid.rows.length <= 3 && grid.rows.flat().every(({ rows }) => rows === 1);
  const rows = grid.rows.flatMap((cells, at) => {
    const starts =
      isPlain && at === Math.min(1, grid.rows.length - 1) && (at > 0 || cells.length > 2)
        ? entryStarts(cells, wordsIn)
        : [];
    return [-Infinity, ...starts].map((from, entry) =>
      cells.map((cell) => {
        const own = wordsIn(cell).filter(({ baseline }) => baseline >= from && !(baseline >= starts[entry]));
        return { blocks: arrange(own, cell), columns: cell.columns, rows: cell.rows };
      }),
    );
  });
  const { left, top, right, bottom } = grid;
  return { left, top, right, bottom, rows };
}

export const isIn = (grid: Grid, word: Rect): boolean => holds(grid, centreOf(word));

/** `depth` says which of the tables that the words are in is meant. */
export function taggedTable(words: PlacedWord[], depth: number, arrange: Arrange): Table {
  const byCell = Map.groupBy(words, ({ tag }) => tag!.cells[depth]);
  const tagged = words[0].tag!.cells[depth].table;
  const cellOf = (cell: TaggedCell | null): Cell => ({
    blocks: arrange(byCell.get(cell!) ?? []),
    columns: cell?.columns,
    rows: cell?.rows,
  });
  const present = tagged.filter(({ length }) => length > 0);
  const sum = (cells: (TaggedCell | null)[], size: (cell: CellSpan) => number): number =>
    cells.reduce((total, cell) => total + size(cell ?? {}), 0);
  const width = Math.max(...present.map((row) => sum(row, ({ columns = 1 }) => columns)));
  if (sum(present.flat(), ({ columns = 1, rows = 1 }) => columns * rows) >= width * present.length)
    return { ...boundsOf(words), rows: tagged.map((row) => row.map(cellOf)) };

  // Some writers give an empty cell no tag, so that only its neighbours' places show it.
  const filled = tagged
    .map((row) =>
      row.flatMap((cell) => (cell && byCell.has(cell) ? { ...boundsOf(byCell.get(cell)!), cell } : [])),
    )
    .filter(({ length }) => length > 0);
  const columns = columnsOf(filled.map((row) => row.filter(({ cell }) => (cell.columns ?? 1) === 1)));
  const rows = filled.map((row) => {
    const cells: Cell[] = [];
    for (const entry of row) {
      while (cells.length < columnAt(columns, entry)) cells.push({ blocks: [] });
      cells.push({ blocks: cellOf(entry.cell).blocks });
    }
    while (cells.length < columns.length) cells.push({ blocks: [] });
    return cells;
  });
  return { ...boundsOf(words), rows };
}
