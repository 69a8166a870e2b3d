// Check boxes, radio buttons and bullets that are drawn as shapes.
import {
  boundsOf,
  centreOf,
  grown,
  heightOf,
  holds,
  widthOf,
  type Rect,
} from '../../page-layout/geometry.ts';
import { clustersOf, type RectIndex } from '../../page-layout/rect-index.ts';
import { lightnessOf, type Shape } from '../content/objects.ts';

/** In points. A smaller ring or square is a bullet. */
const BOX = { smallest: 5.5, largest: 22 };
/** Of 255. A box that cannot be changed is drawn in pale grey. */
const [DARK, PALEST] = [110, 246];

function isBoxSized(rect: Rect): boolean {
  const [short, long] = [widthOf(rect), heightOf(rect)].sort((a, b) => a - b);
  return short >= BOX.smallest && long <= BOX.largest && long < 1.3 * short;
}

/** A square or a ring has no point near its middle, and ends where it began. A tick or a letter does not. */
function isFrame(shape: Shape): boolean {
  const { points } = shape;
  const isClosed = Math.hypot(points[0][0] - points.at(-1)![0], points[0][1] - points.at(-1)![1]) < 1;
  const inner = grown(shape, -0.16 * widthOf(shape));
  const corners = new Set(points.map(([x, y]) => `${x > centreOf(shape)[0]} ${y > centreOf(shape)[1]}`));
  return (
    isBoxSized(shape) &&
    (isClosed || shape.fill !== undefined) &&
    corners.size === 4 &&
    !points.some((point) => holds(inner, point))
  );
}

const isInked = ({ fill, stroke }: Shape): boolean =>
  [fill, stroke].some((colour) => colour && lightnessOf(colour) < PALEST);

/** A browser draws a list's bullets as shapes. */
export const isBullet = (shape: Shape): boolean =>
  widthOf(shape) > 2 &&
  widthOf(shape) < BOX.smallest &&
  Math.abs(widthOf(shape) - heightOf(shape)) < 0.3 &&
  isInked(shape);

/** Whether something that is drawn in a box marks it. */
export function isMarked(box: Rect, shapes: RectIndex<Shape>, drawnByHand: RectIndex<Rect>): boolean {
  const inner = grown(box, -0.2 * widthOf(box));
  const isOn = (mark: Rect): boolean =>
    holds(grown(box, 0.1 * widthOf(box)), centreOf(mark)) &&
    widthOf(mark) < 2.5 * widthOf(box) &&
    heightOf(mark) < 2.5 * widthOf(box);
  const near = shapes.touching(inner).filter(isOn);
  const isWhole = (shape: Shape): boolean => isFrame(shape) && widthOf(shape) > 0.72 * widthOf(box);
  const grounds = near.filter((shape) => isWhole(shape) && shape.fill);
  const top = grounds.reduce((last, { order }) => Math.max(last, order), -1);
  // Two outlines in one path are a frame with a hole.
  const [ground, hole] = grounds.filter(({ order }) => order === top);
  const paper = ground && !hole ? lightnessOf(ground.fill!) : 255;
  const standsOut = ({ fill, stroke }: Shape): boolean =>
    [fill, stroke].some((colour) => colour && Math.abs(lightnessOf(colour) - paper) > 15);
  const isSolid = ground !== undefined && !hole && lightnessOf(ground.fill!) < DARK;
  return (
    isSolid ||
    near.some(
      (shape) => !isWhole(shape) && standsOut(shape) && Math.min(widthOf(shape), heightOf(shape)) > 1.5,
    ) ||
    drawnByHand.touching(inner).some(isOn)
  );
}

/** The squares and rings that are drawn as shapes, or as four lines. */
export function drawnBoxes(shapes: Shape[], index: RectIndex<Shape>, sides: Rect[]): Rect[] {
  const frames = shapes.filter((shape) => {
    if (!isFrame(shape)) return false;
    if (shape.stroke) return lightnessOf(shape.stroke) < PALEST;
    // A filled shape alone is a bullet or a chart's key.
    return (
      isInked(shape) &&
      index
        .touching(shape)
        .some(
          (inner) =>
            inner !== shape &&
            inner.order >= shape.order &&
            holds(shape, centreOf(inner)) &&
            widthOf(inner) < widthOf(shape) &&
            (inner.order > shape.order || (!shape.isCurved && isFrame(inner))),
        )
    );
  });
  const ruled = clustersOf(sides, 1)
    .filter(({ length }) => length >= 4)
    .map(boundsOf)
    .filter(isBoxSized);
  return clustersOf([...frames, ...ruled], 0)
    .map(boundsOf)
    .filter(isBoxSized);
}
