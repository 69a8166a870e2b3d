// Takes a form's or a table's lines off the page, since they join letters together and are read as letters themselves.
import {
  boundsOf,
  centreX,
  centreY,
  grown,
  heightOf,
  touches,
  widthOf,
  type Rect,
} from '../../page-layout/geometry.ts';
import { clustersOf } from '../../page-layout/rect-index.ts';
import { WHITE } from './bitmap.ts';
import { componentsOf, type Component, type Ink } from './components.ts';

/** In letter sizes. A large heading's strokes are as long as a short upright line, but thicker. */
const LINE = { leastAcross: 4.5, leastDown: 2.4, thickest: 0.45, longerThanAnyLetter: 8, widestBreak: 1.5 };
const ACROSS = 1;
const DOWN = 2;

/** For each pixel, whether it is of a line across the page, of one down it, or of both. */
function ruledPixels({ pixels, width, threshold }: Ink, large: Component[], size: number): Uint8Array {
  const isInk = (at: number): boolean => pixels[at] < threshold;
  const kinds = new Uint8Array(pixels.length);
  /** A scanned line wanders by a pixel, so with `sway` it may be on either side. */
  function lengthFrom(at: number, step: number, sway: number, most: number): number {
    let length = 0;
    for (let own = at; length < most && (isInk(own) || isInk(own - sway) || isInk(own + sway)); own += step)
      length++;
    return length;
  }
  function mark(at: number, step: number, length: number, sway: number, kind: number): void {
    for (let own = at; own < at + step * length; own += step)
      for (const near of [own - sway, own, own + sway]) if (isInk(near)) kinds[near] |= kind;
  }

  for (const component of large) {
    // Letters that touch would pass for a wandering line.
    const sway =
      heightOf(component) < LINE.thickest * size || heightOf(component) > LINE.leastAcross * size ? 1 : 0;
    for (const { y, left, right } of component.runs) {
      const start = y * width + left;
      // What is marked is not followed again, or a black area would take minutes.
      const isMarked = kinds[start] & kinds[start + right - left - 1] & ACROSS;
      const across = isMarked ? 0 : lengthFrom(start, 1, sway * width, component.right - left);
      if (across >= LINE.leastAcross * size && (sway === 0 || right - left > size))
        mark(start, 1, across, sway * width, ACROSS);
      for (let at = start; at < y * width + right; at++) {
        if (isInk(at - width) || kinds[at] & DOWN) continue;
        const down = lengthFrom(at, width, sway, component.bottom - y);
        if (down < LINE.leastDown * size) continue;
        const middle = at + (down >> 1) * width;
        const beside = Math.ceil(LINE.thickest * size);
        const isThin = !isInk(middle - beside) && !isInk(middle + beside);
        if (isThin || down >= LINE.longerThanAnyLetter * size) mark(at, width, down, sway, DOWN);
      }
    }
  }
  return kinds;
}

/** Erases the ruling lines, and gives their places. A letter that crosses one keeps its stroke. */
export function removeRuling(ink: Ink, components: Component[], size: number): Rect[] {
  const { pixels, width, height, threshold } = ink;
  const large = components.filter((own) => Math.max(widthOf(own), heightOf(own)) >= LINE.leastAcross * size);
  if (large.length === 0) return [];
  const kinds = ruledPixels(ink, large, size);
  const isOtherInk = (at: number): boolean => pixels[at] < threshold && !kinds[at];
  /** Whether other ink goes on for a few pixels beyond the line's edge. */
  function goesOn(from: number, step: number): boolean {
    let at = from;
    for (let steps = 0; kinds[at] && steps < LINE.thickest * size; steps++) at += step;
    return isOtherInk(at) && isOtherInk(at + step);
  }
  const bare: number[] = [];
  for (let at = 0; at < kinds.length; at++) {
    const step = kinds[at] === ACROSS ? width : 1;
    if (!kinds[at] || (goesOn(at, step) && goesOn(at, -step))) continue;
    // The line's soft edge goes with it.
    for (const side of [-step, step]) if (!kinds[at + side] && !goesOn(at, side)) bare.push(at + side);
    bare.push(at);
  }
  for (const at of bare) pixels[at] = WHITE;
  return [ACROSS, DOWN].flatMap((kind) =>
    componentsOf({ pixels: kinds.map((own) => (own & kind ? 0 : WHITE)), width, height, threshold }).map(
      (own) => boundsOf([own]),
    ),
  );
}

/** The lines that make tables, mended and with no thickness. An underline meets no upright line. */
export function tableLinesOf(ruling: Rect[], size: number): Rect[] {
  // A scanner's black border is no table.
  const thin = ruling.filter((rule) => Math.min(widthOf(rule), heightOf(rule)) < 1.5 * size);
  const { across = [], down = [] } = Object.groupBy(thin, (rule) =>
    widthOf(rule) > heightOf(rule) ? 'across' : 'down',
  );
  const reach = (LINE.widestBreak * size) / 2;
  const rows = clustersOf(
    across.map((rule) => grown(rule, reach, 0)),
    1,
  ).map(boundsOf);
  const columns = clustersOf(
    down.map((rule) => grown(rule, 0, reach)),
    1,
  ).map(boundsOf);
  return [
    ...rows
      .filter((row) => columns.some((column) => touches(column, row)))
      .map((row) => ({ ...grown(row, -reach, 0), top: centreY(row), bottom: centreY(row) + 1 })),
    ...columns.map((column) => ({
      ...grown(column, 0, -reach),
      left: centreX(column),
      right: centreX(column) + 1,
    })),
  ];
}
