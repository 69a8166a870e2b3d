// The cells that ruling lines make.
import { countLeading } from '../../common/binary-search.ts';
import { boundsOf, heightOf, widthOf, type Point, type Rect } from './geometry.ts';
import { clustersOf } from './rect-index.ts';

export interface GridCell extends Rect {
  columns: number;
  rows: number;
}

export interface Grid extends Rect {
  /** The cells that start in each row. */
  rows: GridCell[][];
  cellAt(point: Point): GridCell;
}

/** More than this is graph paper, as behind an ECG. */
const MOST_CELLS = 20_000;

/** Places that are within `reach` of each other are one, as the two strokes of a double line are. */
function distinct(places: number[], reach: number): number[] {
  const kept: number[] = [];
  for (const place of places.sort((a, b) => a - b)) if (!(place - kept.at(-1)! <= reach)) kept.push(place);
  return kept;
}

const indexOf = (edges: number[], place: number): number =>
  Math.max(0, countLeading(edges, (edge) => edge <= place) - 1);

/** For each line at `edges`, the steps between `crossing` that it is drawn along. */
function wallsOf(
  rules: [at: number, from: number, to: number][],
  edges: number[],
  crossing: number[],
  reach: number,
): Set<number>[] {
  const walls = edges.map(() => new Set<number>());
  const joined = edges.map((): number[][] => []);
  for (const [at, from, to] of rules.sort((a, b) => a[1] - b[1])) {
    const own = joined[indexOf(edges, at)];
    if (own.length > 0 && from <= own.at(-1)![1] + reach) own.at(-1)![1] = Math.max(own.at(-1)![1], to);
    else own.push([from, to]);
  }
  for (const [edge, own] of joined.entries())
    for (const [from, to] of own)
      for (let step = indexOf(crossing, from); crossing[step + 1] <= to + reach; step++)
        if (crossing[step] >= from - reach) walls[edge].add(step);
  return walls;
}

function gridOf(rules: Rect[], reach: number): Grid | undefined {
  const bounds = boundsOf(rules);
  const across = rules.filter((rule) => widthOf(rule) > heightOf(rule));
  const down = rules.filter((rule) => widthOf(rule) <= heightOf(rule));
  const ys = distinct([bounds.top, bounds.bottom, ...across.map(({ top }) => top)], reach);
  const uprights = (edges: number[]): Set<number>[] =>
    wallsOf(
      down.map(({ left, top, bottom }) => [left, top, bottom]),
      edges,
      ys,
      reach,
    );
  const places = distinct([bounds.left, bounds.right, ...down.map(({ left }) => left)], reach);
  if (places.length * ys.length > MOST_CELLS) return undefined;
  const drawn = uprights(places);
  const isEdge = (_: unknown, at: number): boolean =>
    at === 0 || at === places.length - 1 || drawn[at].size > 0;
  const [xs, sides] = [places.filter(isEdge), drawn.filter(isEdge)];
  if (xs.length < 3 || ys.length < 2 || across.length === 0) return undefined;
  const floors = wallsOf(
    across.map(({ top, left, right }) => [top, left, right]),
    ys,
    xs,
    reach,
  );

  const owners = ys.slice(1).map((): GridCell[] => []);
  const rows = owners.map((owned, row) => {
    const cells: GridCell[] = [];
    for (let column = 0; column < xs.length - 1; column++) {
      if (owned[column]) continue;
      const spanned = [column];
      for (let next = column + 1; next < xs.length - 1 && !owned[next] && !sides[next].has(row); next++)
        spanned.push(next);
      const isOpen = (below: number): boolean =>
        spanned.every((at) => !floors[below].has(at) && (at === column || !sides[at].has(below)));
      let end = row + 1;
      while (end < owners.length && isOpen(end)) end++;
      const cell = {
        left: xs[column],
        top: ys[row],
        right: xs[column + spanned.length],
        bottom: ys[end],
        columns: spanned.length,
        rows: end - row,
      };
      for (let at = row; at < end; at++) for (const across of spanned) owners[at][across] = cell;
      cells.push(cell);
    }
    return cells;
  });
  const cellAt = ([x, y]: Point): GridCell =>
    owners[Math.min(indexOf(ys, y), ys.length - 2)][Math.min(indexOf(xs, x), xs.length - 2)];
  return { ...bounds, rows, cellAt };
}

/** `size` is that of the page's type. The largest come first. */
export function gridsOf(rules: Rect[], size: number): Grid[] {
  return clustersOf(rules, 0.25 * size)
    .flatMap((cluster) => (cluster.length > 2 && gridOf(cluster, 0.45 * size)) || [])
    .sort((a, b) => widthOf(b) * heightOf(b) - widthOf(a) * heightOf(a));
}
