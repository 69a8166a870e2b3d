// The straight lines on a page: those that strike words out, and those that rule tables.
import {
  around,
  centreOf,
  grown,
  heightOf,
  holds,
  widthOf,
  type Point,
  type Rect,
} from '../../page-layout/geometry.ts';
import { RectIndex } from '../../page-layout/rect-index.ts';
import type { Annotations } from '../content/annotations.ts';
import { lightnessOf, type Shape } from '../content/objects.ts';
import type { Direction } from './direction.ts';

export interface Stroke extends Rect {
  ends: [Point, Point];
  order: number;
  lightness: number;
  shape?: Shape;
}

/** In points. */
const THICKEST = 3.2;
/** Above the baseline, in multiples of the type's size. An underline is below this, and a table's rule above or below. */
const STRIKE = { lowest: 0.14, highest: 0.56 };
const PALEST = { rule: 250, strike: 200 };

function strokeOf(from: Point, to: Point, order: number, lightness: number, shape?: Shape): Stroke {
  return { ...around([from, to]), ends: [from, to], order, lightness, shape };
}

/** A line may be stroked, or filled as a thin rectangle. */
export function strokesOf(shapes: Shape[], annotations: Annotations, direction: Direction): Stroke[] {
  const strokes: Stroke[] = [];
  const addPath = (path: Point[], order: number, lightness: number, shape?: Shape): void => {
    const points = path.map(direction.point);
    for (let at = 1; at < points.length; at++)
      strokes.push(strokeOf(points[at - 1], points[at], order, lightness, shape));
  };
  for (const shape of shapes) {
    const { fill, stroke, order, thickness } = shape;
    const rect = direction.rect(shape);
    const [[x, y], width, height] = [centreOf(rect), widthOf(rect), heightOf(rect)];
    const isStroked = stroke && lightnessOf(stroke) < PALEST.rule;
    if (isStroked && thickness <= THICKEST && (!shape.isCurved || Math.min(width, height) > 20))
      addPath(shape.points, order, lightnessOf(stroke), shape);
    else if (
      fill &&
      lightnessOf(fill) < PALEST.rule &&
      Math.min(width, height) <= THICKEST &&
      Math.max(width, height) > 2 * Math.min(width, height)
    ) {
      const ends: [Point, Point] =
        width > height
          ? [
              [rect.left, y],
              [rect.right, y],
            ]
          : [
              [x, rect.top],
              [x, rect.bottom],
            ];
      strokes.push(strokeOf(...ends, order, lightnessOf(fill), shape));
    }
  }
  for (const path of annotations.strokes) addPath(path, Infinity, 0);
  return strokes;
}

/** Marks the glyphs that are struck out, and returns the strokes that rule the page instead. */
export function markStruck(direction: Direction, strokes: Stroke[], marked: Rect[]): Stroke[] {
  const marks = new RectIndex(marked);
  const level = strokes.filter(
    (stroke) =>
      stroke.lightness < PALEST.strike &&
      widthOf(stroke) > 3 * heightOf(stroke) &&
      !(
        stroke.shape?.stroke &&
        Math.min(widthOf(stroke.shape), heightOf(stroke.shape)) > 4 &&
        stroke.shape.points.length > 3
      ),
  );
  const index = new RectIndex(level);
  const crossed = new Map<Stroke, Direction['glyphs']>();
  for (const glyph of direction.glyphs) {
    if (glyph.removed) continue;
    if (marks.touching(glyph).some((mark) => holds(grown(mark, 0, 0.5), centreOf(glyph.cell))))
      glyph.removed = 'struck';
    const [[, baseline], [x]] = [direction.point(glyph.origin), direction.point(centreOf(glyph))];
    const { size } = glyph.run;
    const zone = {
      left: x,
      right: x,
      top: baseline - STRIKE.highest * size,
      bottom: baseline - STRIKE.lowest * size,
    };
    for (const stroke of index.touching(zone)) {
      const [[x1, y1], [x2, y2]] = stroke.ends;
      if (holds(zone, [x, y1 + ((y2 - y1) * (x - x1)) / (x2 - x1)]))
        crossed.getOrInsert(stroke, []).push(glyph);
    }
  }
  for (const [stroke, glyphs] of crossed) {
    // The lines of a form are drawn before its answers, which may land on them, and are much longer.
    const length = glyphs.reduce((sum, glyph) => sum + widthOf(direction.rect(glyph.cell)), 0);
    if (length < 0.5 * widthOf(stroke) && stroke.order < glyphs[0].run.order) crossed.delete(stroke);
    else for (const glyph of glyphs) glyph.removed = 'struck';
  }
  // The line may miss a raised or lowered digit.
  for (const [at, glyph] of direction.glyphs.entries()) {
    const before = direction.glyphs[at - 1];
    if (
      !glyph.removed &&
      before?.removed === 'struck' &&
      glyph.run.size < 0.9 * before.run.size &&
      index
        .touching(grown(direction.rect(glyph), -0.5, glyph.run.size / 2))
        .some((stroke) => crossed.has(stroke))
    )
      glyph.removed = 'struck';
  }
  return strokes.filter(
    (stroke) =>
      stroke.shape &&
      !crossed.has(stroke) &&
      Math.min(widthOf(stroke), heightOf(stroke)) < 0.8 &&
      Math.max(widthOf(stroke), heightOf(stroke)) > 1,
  );
}
