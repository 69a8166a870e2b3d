// Connected components: the separate pieces of ink on a page, most of which are letters.
import { median } from '../../../common/percentile.ts';
import { boundsOf, heightOf, widthOf, type Rect } from '../../page-layout/geometry.ts';
import { WHITE, type Bitmap } from './bitmap.ts';

/** A stretch of ink in one row of pixels. */
export interface Run {
  y: number;
  left: number;
  right: number;
}

export interface Component extends Rect {
  area: number;
  /** From top to bottom. */
  runs: Run[];
}

/** A page, and the grey below which a pixel of it is ink. */
export interface Ink extends Bitmap {
  threshold: number;
}

const LETTER = { leastSide: 4, leastLength: 8, mostLength: 200, mostFill: 0.75 };

export function componentOf(runs: Run[]): Component {
  const component = { ...boundsOf([]), top: runs[0].y, bottom: runs.at(-1)!.y + 1, area: 0, runs };
  for (const { left, right } of runs) {
    component.left = Math.min(component.left, left);
    component.right = Math.max(component.right, right);
    component.area += right - left;
  }
  return component;
}

export function componentsOf({ pixels, width, height, threshold }: Ink): Component[] {
  const runs: Run[] = [];
  const parents: number[] = [];
  const rootOf = (at: number): number => {
    while (parents[at] !== at) at = parents[at] = parents[parents[at]];
    return at;
  };
  for (let y = 0, above = 0; y < height; y++) {
    const rowStart = runs.length;
    for (let x = 0, row = y * width; x < width; x++) {
      if (pixels[row + x] >= threshold) continue;
      const left = x;
      while (x < width && pixels[row + x] < threshold) x++;
      const own = runs.push({ y, left, right: x }) - 1;
      parents.push(own);
      while (above < rowStart && runs[above].right < left) above++;
      for (let other = above; other < rowStart && runs[other].left <= x; other++)
        parents[rootOf(own)] = rootOf(other);
    }
    above = rowStart;
  }
  return Array.from(Map.groupBy(runs, (_, at) => rootOf(at)).values(), componentOf);
}

export const fillOf = (component: Component): number =>
  component.area / (widthOf(component) * heightOf(component));

/** Specks are solid or tiny, so they are none of these. That holds whichever way up the page is. */
export function lettersAmong(components: Component[]): Component[] {
  return components.filter((component) => {
    const length = Math.max(widthOf(component), heightOf(component));
    return (
      length >= LETTER.leastLength &&
      length <= LETTER.mostLength &&
      Math.min(widthOf(component), heightOf(component)) >= LETTER.leastSide &&
      fillOf(component) < LETTER.mostFill
    );
  });
}

/** The unit in which the other modules measure. In ordinary prose it is a little more than the height of an x. */
export function letterSizeOf(letters: Rect[]): number {
  // A word of joined-up handwriting is one long piece.
  const single = letters.filter((letter) => widthOf(letter) < 2 * heightOf(letter));
  return median((single.length > 0 ? single : letters).map(heightOf));
}

export function erase({ pixels, width }: Bitmap, { runs }: Component): void {
  for (const { y, left, right } of runs) pixels.fill(WHITE, y * width + left, y * width + right);
}

/** The component alone, in black on white, with a margin. */
function drawn(component: Component, margin = 0): Bitmap {
  const width = widthOf(component) + 2 * margin;
  const height = heightOf(component) + 2 * margin;
  const pixels = new Uint8Array(width * height).fill(WHITE);
  for (const { y, left, right } of component.runs) {
    const row = (y - component.top + margin) * width + margin - component.left;
    pixels.fill(0, row + left, row + right);
  }
  return { pixels, width, height };
}

/** The side of the largest square that fits inside it. */
export function thicknessOf(component: Component): number {
  const { pixels, width } = drawn(component, 1);
  const sides = new Uint8Array(pixels.length);
  for (let at = width + 1; at < pixels.length; at++)
    if (pixels[at] === 0) sides[at] = 1 + Math.min(sides[at - 1], sides[at - width], sides[at - width - 1]);
  return sides.reduce((most, side) => Math.max(most, side));
}

/** The white parts that it encloses, as in an o. */
export function holesOf(component: Component): Component[] {
  const { pixels, width, height } = drawn(component, 1);
  const whites = componentsOf({ pixels: pixels.map((grey) => WHITE - grey), width, height, threshold: 1 });
  return whites.filter(({ top }) => top > 0);
}
