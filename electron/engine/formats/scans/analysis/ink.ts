// Tells ink from paper, whatever the paper's colour, the lighting and the speckle.
import { median, percentile } from '../../../common/percentile.ts';
import { heightOf, widthOf, type Rect } from '../../page-layout/geometry.ts';
import { WHITE, type Bitmap } from './bitmap.ts';
import { componentsOf, erase, fillOf, lettersAmong, type Component, type Ink } from './components.ts';

const MIDDLE_GREY = 128;
const BAR_EDGE = 4;
/** The paper's brightness is measured in squares of this many pixels, and is the brightest within `reach` squares. */
const PAPER = { square: 8, reach: 2, leastOfTypical: 0.45 };
/** High enough for pencil-grey print, and low enough for the grain of paper. */
const THRESHOLD = { least: 170, most: 210 };

function histogramOf(pixels: Uint8Array): number[] {
  const counts = new Array<number>(WHITE + 1).fill(0);
  for (let at = 0; at < pixels.length; at++) counts[pixels[at]]++;
  return counts;
}

const sum = (values: number[]): number => values.reduce((all, value) => all + value, 0);

/** Whether it has almost no grey, like a fax. */
export function isBlackAndWhite({ pixels }: Bitmap): boolean {
  return sum(histogramOf(pixels).slice(8, -8)) < 0.002 * pixels.length;
}

/** Otsu's method: the grey that best parts the pixels into two groups. */
function bestThreshold(pixels: Uint8Array): number {
  const counts = histogramOf(pixels);
  const total = sum(counts.map((count, grey) => count * grey));
  let best = { threshold: MIDDLE_GREY, separation: 0 };
  for (let grey = 0, dark = 0, darkTotal = 0; grey < WHITE; grey++) {
    dark += counts[grey];
    darkTotal += counts[grey] * grey;
    const light = pixels.length - dark;
    const separation = dark * light * (darkTotal / dark - (total - darkTotal) / light) ** 2;
    if (separation > best.separation) best = { threshold: grey + 1, separation };
  }
  return best.threshold;
}

/** Divides each pixel by the brightness of the paper around it. */
function evenlyLit({ pixels, width, height }: Bitmap): Uint8Array {
  const { square, reach } = PAPER;
  const columns = Math.ceil(width / square);
  const rows = Math.ceil(height / square);
  const means = new Float32Array(columns * rows);
  const squareAt = (x: number, y: number): number =>
    Math.floor(y / square) * columns + Math.floor(x / square);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) means[squareAt(x, y)] += pixels[y * width + x] / square ** 2;
  const least = Math.max(1, PAPER.leastOfTypical * percentile([...means], 0.9));
  const paper = means.map((_, at) => {
    const row = Math.floor(at / columns);
    const column = at % columns;
    let brightest = least;
    for (let y = Math.max(0, row - reach); y <= Math.min(rows - 1, row + reach); y++)
      for (let x = Math.max(0, column - reach); x <= Math.min(columns - 1, column + reach); x++)
        brightest = Math.max(brightest, means[y * columns + x]);
    return brightest;
  });
  const lit = new Uint8Array(pixels.length);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++)
      lit[y * width + x] = Math.min(
        WHITE,
        Math.round((WHITE * pixels[y * width + x]) / paper[squareAt(x, y)]),
      );
  return lit;
}

/** White print on black is a negative, or a fax whose tags give its colours the wrong way round. */
function darkOnLight(page: Bitmap): Bitmap {
  if (sum(histogramOf(page.pixels).slice(0, MIDDLE_GREY)) < page.pixels.length / 2) return page;
  const negative = { ...page, pixels: page.pixels.map((grey) => WHITE - grey) };
  const lettersIn = (own: Bitmap): number =>
    lettersAmong(componentsOf({ ...own, threshold: bestThreshold(own.pixels) })).length;
  return lettersIn(negative) > lettersIn(page) ? negative : page;
}

/** A copy of the page, with dark print on white paper. */
export function inkOf(page: Bitmap): Ink {
  const upright = darkOnLight(page);
  const pixels = isBlackAndWhite(upright) ? Uint8Array.from(upright.pixels) : evenlyLit(upright);
  const threshold = Math.min(THRESHOLD.most, Math.max(THRESHOLD.least, bestThreshold(pixels)));
  return { pixels, width: page.width, height: page.height, threshold };
}

/**
 * The area of the page's larger specks, or 0 if it is clean. It is measured away from the text, where no mark is a
 * decimal point.
 */
export function speckAreaOf(
  page: Bitmap,
  components: Component[],
  letters: Component[],
  size: number,
): number {
  const columns = Math.ceil(page.width / size) + 4;
  const isNearText = new Uint8Array(columns * (Math.ceil(page.height / size) + 4));
  const cellOf = (pixel: number): number => Math.floor(pixel / size) + 2;
  for (const { left, top, right, bottom } of letters)
    for (let row = cellOf(top) - 1; row <= cellOf(bottom) + 1; row++)
      isNearText.fill(1, row * columns + cellOf(left) - 2, row * columns + cellOf(right) + 3);
  const areas = components
    .filter(
      ({ left, top, area }) => area < size ** 2 / 6 && !isNearText[cellOf(top) * columns + cellOf(left)],
    )
    .map(({ area }) => area);
  const tooFewToMatter = 30;
  return areas.sort((a, b) => b - a)[tooFewToMatter] ?? 0;
}

/** Erases the specks that are too small to be dots, unless they may be pieces of a broken letter. */
export function removeSpecks(ink: Ink, components: Component[], size: number): void {
  const { pixels, width, threshold } = ink;
  const reach = 2;
  const isAlone = ({ left, top, right, bottom, area }: Component): boolean => {
    let others = -area;
    for (let y = top - reach; y < bottom + reach; y++)
      for (let x = left - reach; x < right + reach; x++) if (pixels[y * width + x] < threshold) others++;
    return others <= 1;
  };
  for (const own of components)
    if (own.area <= Math.max(1, (size / 12) ** 2) && isAlone(own)) erase(ink, own);
}

export function pixelsIn({ pixels, width }: Bitmap, { left, top, right, bottom }: Rect): Uint8Array[] {
  return Array.from({ length: bottom - top }, (_, y) =>
    pixels.subarray((top + y) * width + left, (top + y) * width + right),
  );
}

/** Headings are often printed in white on a dark bar, or in black on a grey one. Says whether there were any. */
export function clearBars(ink: Ink, components: Component[], size: number): boolean {
  const bars = components.filter(
    (own) =>
      heightOf(own) > 1.4 * size &&
      widthOf(own) > Math.max(5 * size, 2 * heightOf(own)) &&
      fillOf(own) > 0.65,
  );
  for (const bar of bars) {
    const rows = pixelsIn(ink, bar);
    const shade = median(rows.flatMap((row) => [...row]));
    const contrast = WHITE / Math.max(shade, WHITE - shade);
    for (const row of rows) row.set(row.map((grey) => WHITE - contrast * Math.abs(grey - shade)));
    // The paper beyond its ragged edge would come out as ink.
    for (const [y, row] of rows.entries())
      if (y < BAR_EDGE || y >= rows.length - BAR_EDGE) row.fill(WHITE);
      else row.fill(WHITE, 0, BAR_EDGE).fill(WHITE, row.length - BAR_EDGE);
  }
  return bars.length > 0;
}

export function whiten(page: Bitmap, { left, top, right, bottom }: Rect): void {
  const within = (value: number, most: number): number => Math.max(0, Math.min(most, Math.round(value)));
  const part = {
    left: within(left, page.width),
    top: within(top, page.height),
    right: within(right, page.width),
    bottom: within(bottom, page.height),
  };
  for (const row of pixelsIn(page, part)) row.fill(WHITE);
}
