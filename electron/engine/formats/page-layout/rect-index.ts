// Finds the rectangles on a page that are near a place, or near each other.
import { boundsOf, grown, heightOf, touches, widthOf, type Rect } from './geometry.ts';

/** Finds the items near a place without looking at them all. */
export class RectIndex<Item extends Rect> {
  readonly #bounds: Rect;
  readonly #columns: number;
  readonly #rows: number;
  readonly #cells: Item[][] = [];

  constructor(items: Item[]) {
    this.#bounds = boundsOf(items);
    // A cell is about as large as an item, unless that would make more cells than items.
    const [columns, rows] = [widthOf, heightOf].map((sideOf) => {
      const total = items.reduce((sum, item) => sum + Math.abs(sideOf(item)), 0);
      return Math.min(items.length, (items.length * sideOf(this.#bounds)) / total) || 1;
    });
    const thinning = Math.max(1, Math.sqrt((columns * rows) / items.length)) || 1;
    [this.#columns, this.#rows] = [columns, rows].map((count) => Math.max(1, Math.ceil(count / thinning)));
    for (const item of items) for (const cell of this.#cellsOf(item)) (this.#cells[cell] ??= []).push(item);
  }

  touching(rect: Rect): Item[] {
    if (this.#cells.length === 0 || !touches(rect, this.#bounds)) return [];
    const found = new Set<Item>();
    for (const cell of this.#cellsOf(rect))
      for (const item of this.#cells[cell] ?? []) if (touches(item, rect)) found.add(item);
    return [...found];
  }

  #cellsOf({ left, top, right, bottom }: Rect): number[] {
    const bounds = this.#bounds;
    const step = (share: number, count: number): number =>
      Math.max(0, Math.min(count - 1, Math.floor(count * share) || 0));
    const [first, last] = [left, right].map((x) => step((x - bounds.left) / widthOf(bounds), this.#columns));
    const [firstRow, lastRow] = [top, bottom].map((y) =>
      step((y - bounds.top) / heightOf(bounds), this.#rows),
    );
    const cells = [];
    for (let row = firstRow; row <= lastRow; row++)
      for (let column = first; column <= last; column++) cells.push(row * this.#columns + column);
    return cells;
  }
}

/** The groups of items that come within `reach` of each other. */
export function clustersOf<Item extends Rect>(items: Item[], reach: number): Item[][] {
  const index = new RectIndex(items);
  const left = new Set(items);
  const clusters = [];
  for (const first of left) {
    left.delete(first);
    const cluster = [first];
    for (const item of cluster)
      for (const near of index.touching(grown(item, reach))) if (left.delete(near)) cluster.push(near);
    clusters.push(cluster);
  }
  return clusters;
}
