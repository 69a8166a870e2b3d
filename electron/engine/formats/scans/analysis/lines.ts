// Groups a straightened page's ink into lines of print. A wide gap ends a line, so a table has one for each cell.
import { median, percentile } from '../../../common/percentile.ts';
import {
  boundsOf,
  centreX,
  centreY,
  heightOf,
  overlapX,
  overlapY,
  widthOf,
  type Rect,
} from '../../page-layout/geometry.ts';
import { componentOf, type Component } from './components.ts';

export interface Line extends Rect {
  /** From left to right. */
  glyphs: Component[];
  /** Dots, commas, dashes and the like. */
  marks: Component[];
  /** What lies where a full stop would, and was taken for a speck. */
  specks: Component[];
  baselineAt(x: number): number;
  capHeight: number;
}

/** In letter sizes. */
const WIDEST_SPACE = 3;
const RECENT_GLYPHS = 7;

function link(glyphs: Component[], size: number, ruling: Rect[]): Component[][] {
  const done: Component[][] = [];
  let open: { glyphs: Component[]; band: Rect }[] = [];
  const upright = ruling.filter((rule) => heightOf(rule) > widthOf(rule));
  for (const glyph of glyphs.toSorted((a, b) => a.left - b.left)) {
    open = open.filter(
      ({ band }) => glyph.left - band.right <= WIDEST_SPACE * Math.max(size, heightOf(band)),
    );
    let best: { line?: (typeof open)[0]; fit: number } = { fit: 0 };
    for (const line of open) {
      const { band } = line;
      const shared = overlapY(band, glyph);
      if (shared < 0.5 * Math.min(heightOf(band), heightOf(glyph))) continue;
      const gap = glyph.left - band.right;
      if (gap > WIDEST_SPACE * Math.max(size, heightOf(glyph))) continue;
      // Handwriting after a printed label is a line of its own.
      const ratio = heightOf(glyph) / Math.max(0.9 * size, heightOf(band));
      const isUnlike =
        ratio > (widthOf(glyph) > 3 * size ? 1.5 : 2.1) ||
        heightOf(band) > 2.1 * Math.max(size, heightOf(glyph));
      if (gap > 0.5 * size && isUnlike) continue;
      const fit = shared / Math.max(heightOf(band), heightOf(glyph)) + Math.min(line.glyphs.length, 3) / 10;
      const isParted = upright.some(
        (rule) => rule.left > band.right + 2 && rule.right < glyph.left - 2 && overlapY(rule, glyph) > 0,
      );
      if (fit > best.fit && !isParted) best = { line, fit };
    }
    const line = best.line ?? { glyphs: [], band: glyph };
    if (!best.line) {
      open.push(line);
      done.push(line.glyphs);
    }
    line.glyphs.push(glyph);
    const recent = line.glyphs.slice(-RECENT_GLYPHS);
    line.band = {
      left: line.band.left,
      right: Math.max(line.band.right, glyph.right),
      top: median(recent.map(({ top }) => top)),
      bottom: percentile(
        recent.map(({ bottom }) => bottom),
        0.4,
      ),
    };
  }
  return done;
}

export function lineOf(glyphs: Component[]): Line {
  // Up to half of the letters may hang below the baseline.
  const pointOf = (part: Component[]): [number, number] => [
    median(part.map(centreX)),
    percentile(
      part.map(({ bottom }) => bottom),
      0.4,
    ),
  ];
  const third = Math.floor(glyphs.length / 3);
  const [x, y] = pointOf(third < 8 ? glyphs : glyphs.slice(0, third));
  const [lastX, lastY] = third < 8 ? [x + 1, y] : pointOf(glyphs.slice(-third));
  const slope = (lastY - y) / Math.max(1, lastX - x);
  const baselineAt = (at: number): number => y + slope * (at - x);
  const capHeight = percentile(
    glyphs.map((glyph) => baselineAt(centreX(glyph)) - glyph.top),
    0.88,
  );
  return { ...boundsOf(glyphs), glyphs, marks: [], specks: [], baselineAt, capHeight };
}

/** How far above the line's baseline a point is, in heights of its capitals. */
export const riseOf = (line: Line, part: Rect, y: number): number =>
  (line.baselineAt(centreX(part)) - y) / line.capHeight;

/** The letters that stand exactly on the baseline. Handwriting has few. */
export const standingIn = (line: Line): Component[] =>
  line.glyphs.filter(
    (own) => Math.abs(riseOf(line, own, own.bottom)) < 0.08 && widthOf(own) < 1.5 * line.capHeight,
  );

export function nearestLine(
  lines: Line[],
  mark: Rect,
  isAllowed: (line: Line) => boolean = () => true,
): Line | undefined {
  let nearest: { line?: Line; distance: number } = { distance: Infinity };
  for (const line of lines) {
    const gap = Math.max(0, -overlapX(line, mark)) / line.capHeight;
    if (gap > 1.8) continue;
    const fromMiddle = Math.abs(riseOf(line, mark, centreY(mark)) - 0.5);
    const distance = fromMiddle + gap / 4;
    if (fromMiddle < 0.85 && distance < nearest.distance && isAllowed(line)) nearest = { line, distance };
  }
  return nearest.line;
}

/** Where a letter's tail touches the line below, each line gets its own part. */
function partTouching(lines: Line[]): void {
  for (const line of lines)
    for (const [at, glyph] of line.glyphs.entries()) {
      if (heightOf(glyph) < 1.7 * line.capHeight) continue;
      const middleOf = (own: Line): number => own.baselineAt(centreX(glyph)) - 0.35 * own.capHeight;
      const other = lines.find(
        (own) =>
          overlapX(own, glyph) > -own.capHeight &&
          Math.abs(middleOf(own) - middleOf(line)) > line.capHeight &&
          middleOf(own) > glyph.top &&
          middleOf(own) < glyph.bottom,
      );
      if (!other) continue;
      const { mine, theirs } = Object.groupBy(glyph.runs, ({ y }) =>
        Math.abs(y - middleOf(line)) < Math.abs(y - middleOf(other)) ? 'mine' : 'theirs',
      );
      if (!mine || !theirs) continue;
      line.glyphs[at] = componentOf(mine);
      other.glyphs.push(componentOf(theirs));
    }
}

/** Lines of letters alone. Dots and commas are added later. */
export function linesOf(letters: Component[], size: number, ruling: Rect[]): Line[] {
  const lines: Line[] = [];
  // A comma or a raised digit may have started a line of its own, inside a longer one.
  for (const glyphs of link(letters, size, ruling).sort((a, b) => b.length - a.length)) {
    const own = boundsOf(glyphs);
    const host =
      glyphs.length <= 3 &&
      nearestLine(
        lines,
        own,
        (line) => heightOf(own) < 1.6 * line.capHeight && overlapX(line, own) > -0.6 * size,
      );
    if (host) host.glyphs.push(...glyphs);
    else lines.push(lineOf(glyphs));
  }
  partTouching(lines);
  // A word such as "none" has no tall letter to measure.
  const usualCapHeight = median(lines.flatMap((line) => line.glyphs.map(() => line.capHeight)));
  for (const line of lines) {
    line.glyphs.sort((a, b) => a.left - b.left);
    const isShort = line.glyphs.every((own) => riseOf(line, own, own.top) > 0.85) && line.glyphs.length < 12;
    if (isShort && line.capHeight < 0.85 * usualCapHeight)
      line.capHeight = Math.min(usualCapHeight, 1.4 * line.capHeight);
    Object.assign(line, boundsOf(line.glyphs));
  }
  return lines;
}
