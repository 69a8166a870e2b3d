import { overlapOf, heightOf, widthOf, type Rect } from '../../page-layout/geometry.ts';

export const centreX = ({ left, right }: Rect): number => (left + right) / 2;
export const centreY = ({ top, bottom }: Rect): number => (top + bottom) / 2;

/** Negative where there is a gap between them. */
export const overlapX = (a: Rect, b: Rect): number => widthOf(overlapOf(a, b));
export const overlapY = (a: Rect, b: Rect): number => heightOf(overlapOf(a, b));

/** The value that this share of them lie below. NaN if there are none. */
export function percentile(values: number[], share = 0.5): number {
  return Float64Array.from(values).sort()[Math.floor(share * values.length)] ?? NaN;
}
