// Finds the text that cannot be seen. Whatever may be hidden is checked by drawing the page with and without it.
import { areaOf, centreOf, grown, holds, overlapOf, type Rect } from '../../page-layout/geometry.ts';
import { RectIndex } from '../../page-layout/rect-index.ts';
import type { Annotations } from './annotations.ts';
import { bitmapOf, type Bitmap } from './bitmap.ts';
import type { Glyph } from './glyphs.ts';
import { lightnessOf, type Colour, type Drawing } from './objects.ts';
import { pdfium } from './pdfium.ts';
import type { View } from './view.ts';

/** Of 255. Text that differs less from what is behind it is checked, and below `seen` it is hidden. */
const CONTRAST = { sure: 70, seen: 10 };
const CHECK = { scale: 2, mostPixels: 4_000_000, mostDrawings: 6 };
const SMALLEST_SIZE = 1.5;

type Painted = Rect & { order: number; fill?: Colour };

/** Why a glyph may be hidden, and the part of it to look at. Glyphs with one reason are checked together. */
function doubtAbout(glyph: Glyph, painted: RectIndex<Painted>): { reason: string; part: Rect } | undefined {
  const { order, colour, layer, clip } = glyph.run;
  const centre = centreOf(glyph);
  const stacked = painted.touching(glyph).filter((item) => holds(item, centre));
  const cover = stacked.find(
    (item) => item.order > order && areaOf(overlapOf(item, glyph)) >= 0.6 * areaOf(glyph),
  );
  // The edge of a cover is blurred.
  if (cover)
    return { reason: `under ${cover.fill ? 'shape' : 'other'}`, part: overlapOf(grown(cover, -0.5), glyph) };
  if (!holds(clip, centre)) return { reason: 'clipped', part: glyph };
  const behind = stacked.filter((item) => item.order < order);
  const ground = behind.reduce<Painted | undefined>(
    (top, item) => (top && top.order > item.order ? top : item),
    undefined,
  );
  const lightness = lightnessOf(colour!);
  const isFaint =
    255 - lightness < CONTRAST.sure ||
    (ground?.fill && Math.abs(lightnessOf(ground.fill) - lightness) < CONTRAST.sure);
  if (isFaint) return { reason: 'faint', part: glyph };
  return layer === undefined ? undefined : { reason: `layer ${layer}`, part: glyph };
}

function differs(shown: Bitmap, without: Bitmap, part: Rect, scale: number): boolean {
  const span = (from: number, to: number, end: number): number[] => {
    const [first, last] = [Math.ceil(from * scale), Math.floor(to * scale)];
    const [start, stop] =
      last - first >= 2 ? [first, last] : [Math.floor(from * scale), Math.ceil(to * scale)];
    return [Math.max(0, start), Math.min(end, stop)];
  };
  const [left, right] = span(part.left, part.right, shown.width);
  const [top, bottom] = span(part.top, part.bottom, shown.height);
  for (let y = top; y < bottom; y++)
    for (let at = 3 * (y * shown.width + left); at < 3 * (y * shown.width + right); at++)
      if (Math.abs(shown.pixels[at] - without.pixels[at]) >= CONTRAST.seen) return true;
  return false;
}

/** `canDraw` is false for a page with a picture that is too large, whose doubtful text is taken as seen. */
export function markHidden(
  glyphs: Glyph[],
  view: View,
  drawing: Drawing,
  annotations: Annotations,
  canDraw: boolean,
): void {
  const painted = new RectIndex<Painted>([
    ...drawing.shapes.filter(({ fill }) => fill),
    ...drawing.shapes
      .filter(({ thickness }) => thickness > 3)
      .map((shape) => ({ ...grown(shape, shape.thickness / 2), order: shape.order, fill: shape.stroke })),
    ...drawing.pictures,
    ...drawing.shadings,
    ...annotations.covers.map((rect) => ({ ...rect, order: Infinity })),
  ]);
  const redactions = new RectIndex(annotations.redactions);
  const doubts = new Map<string, { glyph: Glyph; part: Rect }[]>();
  for (const glyph of glyphs) {
    const centre = centreOf(glyph);
    const isRedacted = redactions.touching(glyph).some((rect) => holds(rect, centre));
    if (!glyph.run.colour || glyph.run.size < SMALLEST_SIZE || isRedacted || !holds(view.bounds, centre))
      glyph.removed = 'hidden';
    const doubt = !glyph.removed && areaOf(glyph) > 0 && doubtAbout(glyph, painted);
    if (!doubt) continue;
    const isOneMore =
      doubt.reason.startsWith('layer') && !doubts.has(doubt.reason) && doubts.size >= CHECK.mostDrawings;
    doubts.getOrInsert(isOneMore ? 'other layers' : doubt.reason, []).push({ glyph, part: doubt.part });
  }
  if (doubts.size === 0 || !canDraw) return;

  const scale = Math.min(CHECK.scale, Math.sqrt(CHECK.mostPixels / areaOf(view.bounds)));
  const shown = bitmapOf(view, scale, 'colour');
  for (const group of doubts.values()) {
    const objects = new Set(group.map(({ glyph }) => glyph.run.handle));
    for (const object of objects) pdfium.FPDFPageObj_SetIsActive(object, false);
    const without = bitmapOf(view, scale, 'colour');
    for (const object of objects) pdfium.FPDFPageObj_SetIsActive(object, true);
    for (const { glyph, part } of group) if (!differs(shown, without, part, scale)) glyph.removed = 'hidden';
  }
}
