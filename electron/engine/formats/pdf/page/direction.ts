// Turns a page so that its text runs from left to right.
import { around, heightOf, widthOf, type Point, type Rect } from '../../page-layout/geometry.ts';
import type { Glyph } from '../content/glyphs.ts';

/** In degrees. Lines this close in angle are read together, and one further than `askew` from upright or sideways is diagonal. */
const ANGLES = { same: 4, askew: 10 };

export interface Direction {
  angle: number;
  isDiagonal: boolean;
  glyphs: Glyph[];
  /** The page, once it is turned. */
  bounds: Rect;
  point(point: Point): Point;
  rect(rect: Rect): Rect;
}

const cornersOf = ({ left, top, right, bottom }: Rect): Point[] => [
  [left, top],
  [right, top],
  [left, bottom],
  [right, bottom],
];
const between = (a: number, b: number, period: number): number =>
  Math.min(Math.abs(a - b) % period, period - (Math.abs(a - b) % period));

function directionOf(angle: number, page: Rect): Direction {
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
  const turned = ([x, y]: Point): Point => [x * cos + y * sin, y * cos - x * sin];
  const whole = around(cornersOf(page).map(turned));
  const point = (given: Point): Point => {
    const [x, y] = turned(given);
    return [x - whole.left, y - whole.top];
  };
  const rect = (given: Rect): Rect =>
    angle === 0
      ? { left: given.left, top: given.top, right: given.right, bottom: given.bottom }
      : around(cornersOf(given).map(point));
  const bounds = { left: 0, top: 0, right: widthOf(whole), bottom: heightOf(whole) };
  return { angle, isDiagonal: between(angle, 0, 90) > ANGLES.askew, glyphs: [], bounds, point, rect };
}

/** The first is the page's own, which is the commonest that is not diagonal. */
export function directionsOf(glyphs: Glyph[], page: Rect): Direction[] {
  const angleOf = ({ run }: Glyph): number => Math.round(10 * run.angle) / 10;
  const directions: Direction[] = [];
  const byAngle = new Map<number, Direction>();
  for (const [angle] of [...Map.groupBy(glyphs, angleOf)].sort((a, b) => b[1].length - a[1].length)) {
    const near = directions.find((direction) => between(direction.angle, angle, 360) <= ANGLES.same);
    if (!near) directions.push(directionOf(angle, page));
    byAngle.set(angle, near ?? directions.at(-1)!);
  }
  for (const glyph of glyphs) byAngle.get(angleOf(glyph))!.glyphs.push(glyph);
  const own = directions.find(({ isDiagonal }) => !isDiagonal) ?? directionOf(0, page);
  return [own, ...directions.filter((direction) => direction !== own)];
}
