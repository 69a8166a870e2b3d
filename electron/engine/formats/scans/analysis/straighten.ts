// Finds how a page lies, from where its letters are, and turns it upright.
import { boundsOf, centreX, centreY, heightOf, widthOf, type Rect } from '../../page-layout/geometry.ts';
import { fromSharp, toSharp, type Bitmap } from './bitmap.ts';
import { letterSizeOf, type Component, type Ink } from './components.ts';

/** Takes (x, y) to (ax + by, cx + dy). */
export type Matrix = [a: number, b: number, c: number, d: number];

export const UNCHANGED: Matrix = [1, 0, 0, 1];
export const HALF_TURN: Matrix = [-1, 0, 0, -1];
const QUARTER_TURN: Matrix = [0, -1, 1, 0];
const TWICE_THE_ROWS: Matrix = [1, 0, 0, 2];

const MOST_SKEW_DEGREES = 30;
/** Upright print has about this many runs of ink down the page for each run across it. */
const USUAL_RUNS = 0.81;
const SQUASHED_ABOVE = 1.14;
/** Smaller letters are enlarged, and larger ones reduced, to a height in this range. */
const LETTER_PIXELS = { least: 14, most: 26 };
const MOST_PIXELS = 16_000_000;

export function followedBy([a, b, c, d]: Matrix, [e, f, g, h]: Matrix): Matrix {
  return [e * a + f * c, e * b + f * d, g * a + h * c, g * b + h * d];
}

function rotation(degrees: number): Matrix {
  const radians = (degrees * Math.PI) / 180;
  return [Math.cos(radians), -Math.sin(radians), Math.sin(radians), Math.cos(radians)];
}

function moved({ left, top, right, bottom }: Rect, [a, b, c, d]: Matrix): Rect {
  return boundsOf(
    [left, right].flatMap((x) =>
      [top, bottom].map((y) => ({
        left: a * x + b * y,
        right: a * x + b * y,
        top: c * x + d * y,
        bottom: c * x + d * y,
      })),
    ),
  );
}

/** Where a part of a page is once the page has been transformed. */
export function placeAfter(part: Rect, { width, height }: Bitmap, matrix: Matrix): Rect {
  const page = moved({ left: 0, top: 0, right: width, bottom: height }, matrix);
  const { left, top, right, bottom } = moved(part, matrix);
  return { left: left - page.left, top: top - page.top, right: right - page.left, bottom: bottom - page.top };
}

export async function transformed(page: Bitmap, matrix: Matrix, blur?: number): Promise<Bitmap> {
  const image = toSharp(page);
  if (matrix.some((value, at) => value !== UNCHANGED[at]))
    image.affine(matrix, { background: 'white', interpolator: 'bilinear' });
  return fromSharp(blur ? image.blur(blur) : image);
}

/** A letter's nearest neighbour is in its own line. */
function isSideways(letters: Rect[]): boolean {
  const stride = Math.ceil(letters.length / 300);
  let votes = 0;
  for (let at = 0; at < letters.length; at += stride) {
    const own = letters[at];
    let nearest = { gap: Infinity, vote: 0 };
    for (const other of letters) {
      const across = Math.max(other.left - own.right, own.left - other.right);
      const down = Math.max(other.top - own.bottom, own.top - other.bottom);
      const gap = Math.max(across, down);
      if (gap >= 0 && gap < nearest.gap) nearest = { gap, vote: Math.sign(down - across) };
    }
    votes += nearest.vote;
  }
  return votes > 0;
}

/** The turn that puts the letters into the fewest, sharpest rows. Nearly all of them stand on a baseline. */
function skewOf(letters: Rect[], size: number): number {
  const step = size / 10;
  const reach = Math.ceil(Math.hypot(widthOf(boundsOf(letters)), heightOf(boundsOf(letters))) / step) + 2;
  const rows = new Float32Array(2 * reach);
  const xs = letters.map((letter) => centreX(letter) - centreX(letters[0]));
  const ys = letters.map((letter) => centreY(letter) - centreY(letters[0]));
  const halves = letters.map((letter) => heightOf(letter) / 2);
  function sharpness(degrees: number): number {
    const [, , sine, cosine] = rotation(degrees);
    let squares = 0;
    // The page may be upside down, so the baseline may be at either edge.
    for (const side of [-1, 1]) {
      rows.fill(0);
      for (let at = 0; at < xs.length; at++) {
        const y = (sine * xs[at] + cosine * ys[at] + side * halves[at]) / step + reach;
        const row = Math.floor(y);
        rows[row] += row + 1 - y;
        rows[row + 1] += y - row;
      }
      for (let row = 1; row < rows.length; row++) squares += (rows[row - 1] + rows[row]) ** 2;
    }
    return squares;
  }
  let best = { degrees: 0, sharpness: 1.03 * sharpness(0) };
  for (const [range, stride] of [
    [MOST_SKEW_DEGREES, 0.25],
    [0.25, 0.025],
  ]) {
    const middle = best.degrees;
    for (let degrees = middle - range; degrees <= middle + range; degrees += stride) {
      const own = sharpness(degrees);
      if (own > best.sharpness) best = { degrees, sharpness: own };
    }
  }
  return best.degrees;
}

/** A fax in standard mode has half as many rows to the inch as columns. Copies of it often no longer say so. */
function looksSquashed({ pixels, width, threshold }: Ink, letters: Component[], sideways: boolean): boolean {
  let across = 0;
  let down = 0;
  for (const { y, left, right } of letters.flatMap(({ runs }) => runs)) {
    across++;
    for (let x = left; x < right; x++) if (pixels[(y - 1) * width + x] >= threshold) down++;
  }
  return down / across > SQUASHED_ABOVE * (sideways ? 1 / USUAL_RUNS : USUAL_RUNS);
}

/** The ways in which the page may lie, with the likeliest first. Each leaves it upright or upside down. */
export function orientationsOf(ink: Ink, letters: Component[]): Matrix[] {
  const sideways = isSideways(letters);
  return [sideways, !sideways].flatMap((isTurned) => {
    const turn = isTurned ? QUARTER_TURN : UNCHANGED;
    const stretched = followedBy(TWICE_THE_ROWS, turn);
    if (looksSquashed(ink, letters, isTurned)) return [stretched, turn];
    // Thin print loses its level strokes in such a fax, and then does not look squashed.
    return isTurned === sideways && letterSizeOf(letters) < LETTER_PIXELS.least ? [turn, stretched] : [turn];
  });
}

/** For one of `orientationsOf`, in which only `TWICE_THE_ROWS` changes a length. */
export const doublesRows = (orientation: Matrix): boolean =>
  orientation.some((value) => Math.abs(value) === 2);

/** Goes on from an orientation, to make the lines level and give the letters a size that suits recognition. */
export function straightening(page: Bitmap, letters: Rect[], shaped: Matrix): Matrix {
  const own = letters.map((letter) => moved(letter, shaped));
  const size = letterSizeOf(own);
  const level = followedBy(shaped, rotation(skewOf(own, size)));
  const after = moved({ left: 0, top: 0, right: page.width, bottom: page.height }, level);
  const scale = Math.min(
    Math.min(LETTER_PIXELS.most, Math.max(LETTER_PIXELS.least, size)) / size,
    Math.sqrt(MOST_PIXELS / (widthOf(after) * heightOf(after))),
  );
  return followedBy(level, [scale, 0, 0, scale]);
}
