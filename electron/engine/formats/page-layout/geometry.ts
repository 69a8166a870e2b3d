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
export const centreX = ({ left, right }: Rect): number => (left + right) / 2;
export const centreY = ({ top, bottom }: Rect): number => (top + bottom) / 2;
export const centreOf = (rect: Rect): Point => [centreX(rect), centreY(rect)];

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

/** Negative where there is a gap between them. */
export const overlapX = (a: Rect, b: Rect): number => widthOf(overlapOf(a, b));
export const overlapY = (a: Rect, b: Rect): number => heightOf(overlapOf(a, b));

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
