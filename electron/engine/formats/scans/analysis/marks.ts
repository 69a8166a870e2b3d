// Tells dots, commas and dashes from specks. A speck may be as large as a decimal point, so its place decides.
import { median } from '../../../common/percentile.ts';
import { centreY, grown, overlapX, type Rect } from '../../page-layout/geometry.ts';
import { RectIndex } from '../../page-layout/rect-index.ts';
import type { Component } from './components.ts';
import { nearestLine, riseOf, type Line } from './lines.ts';

type Place = 'baseline' | 'colon' | 'above' | 'fragment';

/** What a mark could be, by where it stands: a full stop or comma, a colon's or an i's dot, or a piece of a broken letter. */
function placeOf(mark: Component, line: Line, size: number, stops: Component[]): Place | undefined {
  const rise = riseOf(line, mark, centreY(mark));
  const near = line.glyphs.filter((glyph) => overlapX(glyph, mark) > -size);
  const isFree = !near.some(
    (glyph) => glyph.left < mark.left && glyph.right > mark.right && glyph.top < mark.bottom,
  );
  const follows = ({ right }: Rect): boolean =>
    mark.left - right > -0.15 * size && mark.left - right < 0.7 * size;
  const leads = ({ left }: Rect): boolean => left >= mark.right && left - mark.right < 0.35 * size;
  const isBelow = (other: Rect): boolean => overlapX(other, mark) > 0 && other.top >= mark.bottom;
  if (isFree && Math.abs(rise - 0.05) < 0.14 && (near.some(follows) || near.some(leads))) return 'baseline';
  if (isFree && rise > 0.45 && rise < 0.75 && stops.some(isBelow)) return 'colon';
  const isStem = (glyph: Component): boolean =>
    isBelow(glyph) && Math.abs(glyph.runs[0].right - mark.right) < 0.2 * size;
  if (rise > 0.8 && rise < 1.1 && near.some(isStem)) return 'above';
  return rise > 0 && rise < 1 && !isFree ? 'fragment' : undefined;
}

/** Adds them to their lines, and gives those that are beside none. */
export function placeMarks(marks: Component[], lines: Line[], size: number, speckArea: number): Component[] {
  const index = new RectIndex(lines);
  const stops = new Map<Line, Component[]>();
  // From the bottom up, so that a colon's lower dot is known before its upper one.
  const found = marks
    .toSorted((a, b) => b.bottom - a.bottom)
    .map((mark) => {
      const line = nearestLine(index.touching(grown(mark, 6 * size, 2 * size)), mark);
      const place = line && placeOf(mark, line, size, stops.get(line) ?? []);
      if (line && place === 'baseline') stops.getOrInsert(line, []).push(mark);
      return { mark, line, place };
    });
  const dots = found.filter(({ place }) => place === 'baseline' || place === 'above');
  const smallestDot = speckArea > 0 ? 0.5 * (median(dots.map(({ mark }) => mark.area)) || 0) : 0;
  const largestSpeck = Math.max(speckArea, smallestDot, (size / 9) ** 2);
  for (const { mark, line, place } of found) {
    if (!line || (mark.area <= largestSpeck && !place)) continue;
    const isSpeck = mark.area <= smallestDot && (place === 'baseline' || place === 'colon');
    (isSpeck ? line.specks : line.marks).push(mark);
  }
  return found.flatMap(({ mark, line }) => (!line && mark.area > largestSpeck ? mark : []));
}
