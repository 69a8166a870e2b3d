// A table's columns, from where its cells stand on the page.
import type { Cell } from './items.ts';

/** Rows are often dragged a little out of line. Edges this close, and close for their cells' size, are one. */
const SAME_EDGE = { twips: 720, shareOfCell: 1 / 3 };

/** For each edge, the number of columns to its left. */
export function columnsAt(rows: Cell[][], grid: number[] = []): Map<number, number> {
  const narrowest = new Map<number, number>();
  for (const { left, right } of rows.flat())
    for (const edge of [left, right])
      narrowest.set(edge, Math.min(narrowest.get(edge) ?? Infinity, right - left));
  for (const edge of grid) narrowest.getOrInsert(edge, 0);
  const columns = new Map<number, number>();
  let [column, first, least] = [-1, -Infinity, 0];
  for (const [edge, width] of [...narrowest].sort(([a], [b]) => a - b)) {
    least = Math.min(least, width);
    if (edge - first >= Math.min(SAME_EDGE.twips, least * SAME_EDGE.shareOfCell))
      [column, first, least] = [column + 1, edge, width];
    columns.set(edge, column);
  }
  return columns;
}
