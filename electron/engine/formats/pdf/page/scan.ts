// The part of a page that needs text recognition, and the invisible text that may lie behind it.
import { areaOf, boundsOf, centreOf, grown, rectAt, touches, type Rect } from '../../page-layout/geometry.ts';
import { RectIndex } from '../../page-layout/rect-index.ts';
import type { Annotations } from '../content/annotations.ts';
import type { Glyph } from '../content/glyphs.ts';
import type { Drawing, Picture } from '../content/objects.ts';
import { outlinesOn, picturesOn } from '../content/scanned.ts';
import type { PdfPage } from '../types.ts';

export interface Scan {
  reason: NonNullable<PdfPage['scan']>;
  /** Around all of it. */
  area: Rect;
  /** Its largest picture, or all of it. */
  main: Rect;
  /** In pixels to a point. */
  resolution?: number;
}

/** A scanned page often has this many typed characters stamped on it, as a fax's header. */
const MOST_IN_A_BANNER = 300;
const OPAQUE = 255;

const most = <Item>(items: Item[], measure: (item: Item) => number): Item | undefined =>
  items.reduce<Item | undefined>(
    (best, item) => (best && measure(best) >= measure(item) ? best : item),
    undefined,
  );

/** `smaller` counts the pictures that are left out. */
export function scanOn(
  page: Rect,
  drawing: Drawing,
  annotations: Annotations,
  garbled: Glyph[],
  hasText: boolean,
): { scan?: Scan; smaller: number } {
  const { scans, smaller } = picturesOn(page, [...drawing.pictures, ...annotations.pictures], hasText);
  const letters = [...garbled, ...(scans.length > 0 ? [] : outlinesOn(page, drawing.shapes, hasText))];
  if (scans.length > 0) {
    const resolution = most(
      drawing.pictures,
      (picture: Picture) => areaOf(picture) * picture.resolution,
    )?.resolution;
    return {
      scan: {
        reason: 'picture',
        area: boundsOf([...scans, ...letters]),
        main: most(scans, areaOf)!,
        resolution,
      },
      smaller,
    };
  }
  if (letters.length === 0) return { smaller };
  const area = { ...grown(boundsOf(letters), 3), left: page.left, right: page.right };
  return { scan: { reason: garbled.length > 0 ? 'garbled' : 'outlines', area, main: area }, smaller: 0 };
}

/** A searchable scan has its text unpainted, or under the picture. What is blacked out as well must not come back. */
export function textLayerOf(
  glyphs: Glyph[],
  { area }: Scan,
  drawing: Drawing,
  annotations: Annotations,
): Set<Glyph> {
  const lastPicture = drawing.pictures.at(-1)?.order ?? Infinity;
  const covers = new RectIndex([
    ...annotations.redactions,
    ...annotations.covers.filter(({ isSolid }) => isSolid),
    ...drawing.shapes.filter(({ fill, order }) => fill?.[3] === OPAQUE && order > lastPicture),
  ]);
  const pictures = new RectIndex(drawing.pictures);
  const layer = glyphs.filter((glyph) => {
    const [place, { colour, order }] = [rectAt(centreOf(glyph)), glyph.run];
    if (glyph.removed !== 'hidden' || !touches(area, place) || covers.touching(place).length > 0)
      return false;
    return !colour?.[3] || pictures.touching(place).some((picture) => picture.order > order);
  });
  const shown = glyphs.filter((glyph) => !glyph.removed && touches(area, glyph)).length;
  return new Set(shown > Math.max(MOST_IN_A_BANNER, layer.length) ? [] : layer);
}
