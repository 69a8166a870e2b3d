// Draws a page for text recognition.
import type { Box } from '../../text/scanned-pages.ts';
import { MAX_PAGE_PIXELS } from '../limits.ts';
import { areaOf, grown, heightOf, overlapOf, widthOf, type Rect } from '../page-layout/geometry.ts';
import { refuse } from '../wording.ts';
import { bitmapOf } from './content/bitmap.ts';
import type { View } from './content/view.ts';
import type { PageContent } from './page/read-page.ts';
import type { RenderedPage, TypedLine } from './types.ts';

/** What is kept of a page that has been read. */
export type Drawable = Pick<PageContent, 'inks' | 'scan' | 'canDraw'> & { overlay: TypedLine[] };

const DPI = { least: 200, most: 300 };
/** In points. A page whose shorter side is longer was made by giving each pixel of a scan a point. */
const SIDE = { usual: 612, longest: 900 };

const scaled = ({ left, top, right, bottom }: Rect, scale: number): Rect => ({
  left: left * scale,
  top: top * scale,
  right: right * scale,
  bottom: bottom * scale,
});

export function renderPage(view: View, { inks, scan, canDraw, overlay }: Drawable): RenderedPage {
  const side = Math.min(widthOf(view.bounds), heightOf(view.bounds));
  const shrinking = side > SIDE.longest ? SIDE.usual / side : 1;
  const dpi = Math.min(
    DPI.most,
    Math.max(DPI.least, Math.round((72 * (scan?.resolution ?? Infinity)) / shrinking)),
  );
  const scale = (dpi * shrinking) / 72;
  if (!canDraw || areaOf(view.bounds) * scale ** 2 > MAX_PAGE_PIXELS)
    refuse(`It is larger than the limit of ${MAX_PAGE_PIXELS / 1e6} million pixels for a page.`);
  const bitmap = bitmapOf(view, scale, 'grey');
  const whole = { left: 0, top: 0, right: bitmap.width, bottom: bitmap.height };
  const boxOf = ({ left, top, right, bottom }: Rect): Box => {
    const [x, y] = [Math.floor(left), Math.floor(top)];
    return [x, y, Math.ceil(right) - x, Math.ceil(bottom) - y];
  };
  return {
    ...bitmap,
    dpi,
    typed: inks
      .map((ink) => overlapOf(scaled(grown(ink, 0.5), scale), whole))
      .filter((rect) => areaOf(rect) > 0)
      .map(boxOf),
    overlay: overlay.map((line) => ({ ...scaled(line, scale), text: line.text, size: line.size * scale })),
  };
}
