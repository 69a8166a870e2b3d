// Cuts a line of print out of its page, for the recogniser.
import { boundsOf, centreX, widthOf } from '../../page-layout/geometry.ts';
import { blank, WHITE, type Bitmap } from '../analysis/bitmap.ts';
import type { Component } from '../analysis/components.ts';
import type { Line } from '../analysis/lines.ts';

/** The recogniser scales a strip to a fixed height, so the space around the line decides what it sees. */
export interface Framing {
  /** In heights of the line's capitals. */
  above: number;
  below: number;
  /** Above 1, faint strokes are darkened. */
  gamma: number;
}

/** With more, the recogniser sees a quotation mark in the empty space. */
const MARGIN = 0.2;

/** Only these parts of the line, level, on white. */
export function stripOf(
  page: Bitmap,
  line: Line,
  parts: Component[],
  { above, below, gamma }: Framing,
): Bitmap {
  const margin = Math.ceil(MARGIN * line.capHeight) + 1;
  const bounds = boundsOf(parts);
  const left = bounds.left - margin;
  const baseline = Math.round((1 + above) * line.capHeight);
  const strip = blank(widthOf(bounds) + 2 * margin, baseline + Math.round(below * line.capHeight));
  for (const part of parts) {
    const shift = baseline - Math.round(line.baselineAt(centreX(part)));
    const firstRow = Math.max(0, -shift);
    const lastRow = Math.min(page.height, strip.height - shift) - 1;
    // One pixel more on every side takes in a letter's soft edge.
    for (const run of part.runs)
      for (let y = Math.max(firstRow, run.y - 1); y <= Math.min(lastRow, run.y + 1); y++) {
        const from = Math.max(0, run.left - 1);
        const row = page.pixels.subarray(
          y * page.width + from,
          y * page.width + Math.min(page.width, run.right + 1),
        );
        strip.pixels.set(row, (y + shift) * strip.width + from - left);
      }
  }
  const greys = Uint8Array.from({ length: WHITE + 1 }, (_, grey) => WHITE * (grey / WHITE) ** gamma);
  return { ...strip, pixels: gamma === 1 ? strip.pixels : strip.pixels.map((grey) => greys[grey]) };
}
