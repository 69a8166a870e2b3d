// Rectangles on a page, whose y runs downwards.

export interface Rect {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export type Point = [x: number, y: number];

export const widthOf = ({ left, right }: Rect): number => right - left;
export const heightOf = ({ top, bottom }: Rect): number => bottom - top;
export const areaOf = (rect: Rect): number => Math.max(0, widthOf(rect)) * Math.max(0, heightOf(rect));
export const centreOf = ({ left, top, right, bottom }: Rect): Point => [
  (left + right) / 2,
  (top + bottom) / 2,
];

export const holds = ({ left, top, right, bottom }: Rect, [x, y]: Point): boolean =>
  x >= left && x <= right && y >= top && y <= bottom;

export const touches = (a: Rect, b: Rect): boolean =>
  a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;

export function grown({ left, top, right, bottom }: Rect, across: number, down = across): Rect {
  return { left: left - across, top: top - down, right: right + across, bottom: bottom + down };
}

/** It has no area if they do not overlap. */
export function overlapOf(a: Rect, b: Rect): Rect {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

export function boundsOf(rects: Iterable<Rect>): Rect {
  const bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { left, top, right, bottom } of rects) {
    if (left < bounds.left) bounds.left = left;
    if (top < bounds.top) bounds.top = top;
    if (right > bounds.right) bounds.right = right;
    if (bottom > bounds.bottom) bounds.bottom = bottom;
  }
  return bounds;
}

export const rectAt = ([x, y]: Point): Rect => ({ left: x, top: y, right: x, bottom: y });
export const around = (points: Point[]): Rect => boundsOf(points.map(rectAt));

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Finds the items near a place without looking at them all. */
export class RectIndex<Item extends Rect> {
  readonly #bounds: Rect;
  readonly #side: number;
  readonly #cells: Item[][] = [];

  constructor(items: Item[]) {
    this.#bounds = boundsOf(items);
    this.#side = Math.min(64, Math.ceil(Math.sqrt(items.length)));
    for (const item of items) for (const cell of this.#cellsOf(item)) (this.#cells[cell] ??= []).push(item);
  }

  touching(rect: Rect): Item[] {
    if (!touches(rect, this.#bounds)) return [];
    const found = new Set<Item>();
    for (const cell of this.#cellsOf(rect))
      for (const item of this.#cells[cell] ?? []) if (touches(item, rect)) found.add(item);
    return [...found];
  }

  #cellsOf({ left, top, right, bottom }: Rect): number[] {
    const [bounds, side] = [this.#bounds, this.#side];
    const step = (distance: number, whole: number): number =>
      Math.max(0, Math.min(side - 1, Math.floor((side * distance) / whole) || 0));
    const [first, last] = [left, right].map((x) => step(x - bounds.left, widthOf(bounds)));
    const cells = [];
    const lastRow = step(bottom - bounds.top, heightOf(bounds));
    for (let row = step(top - bounds.top, heightOf(bounds)); row <= lastRow; row++)
      for (let column = first; column <= last; column++) cells.push(row * side + column);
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
