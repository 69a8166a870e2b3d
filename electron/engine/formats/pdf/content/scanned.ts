// Whether a page has words that only text recognition can read.
import { areaOf, boundsOf, heightOf, grown, widthOf, type Rect } from '../../page-layout/geometry.ts';
import { clustersOf, RectIndex } from '../../page-layout/rect-index.ts';
import { lightnessOf, type Shape } from './objects.ts';

/** In points. A thinner picture is a rule. */
const THINNEST = 4;
/** Shares of the page. A letterhead, in the margins, may be larger than another picture before it counts. */
const COVER = { anywhere: 0.12, inBody: 0.035 };
const MARGINS = { top: 0.17, bottom: 0.88 };
/** In points, for a few lines that were pasted in as a picture. */
const SNIPPET = { width: 200, height: 10 };
/** So many small pictures are letters or words. */
const MOST_SMALL_PICTURES = 40;
const PALEST = 240;
const LEAST_OUTLINES = { alone: 3, inBody: 12, anywhere: 80 };

const isInBody = (rect: Rect, page: Rect): boolean =>
  rect.bottom > MARGINS.top * page.bottom && rect.top < MARGINS.bottom * page.bottom;

/** Pictures that touch, such as the strips of a fax, are one. */
export function picturesOn(page: Rect, parts: Rect[], hasText: boolean): { scans: Rect[]; smaller: number } {
  const pictures = clustersOf(
    parts.filter((part) => areaOf(part) > 0),
    2,
  )
    .map(boundsOf)
    .filter((picture) => Math.min(widthOf(picture), heightOf(picture)) >= THINNEST);
  const inBody = pictures.filter((picture) => isInBody(picture, page));
  const cover = (rects: Rect[]): number => rects.reduce((sum, rect) => sum + areaOf(rect), 0) / areaOf(page);
  const isScanned =
    !hasText ||
    pictures.length > MOST_SMALL_PICTURES ||
    pictures.some((picture) => cover([picture]) >= COVER.anywhere) ||
    cover(inBody) >= COVER.inBody ||
    inBody.some((picture) => widthOf(picture) >= SNIPPET.width && heightOf(picture) >= SNIPPET.height);
  return isScanned ? { scans: pictures, smaller: 0 } : { scans: [], smaller: pictures.length };
}

/** Letters that are drawn as shapes are small and intricate, and stand side by side. */
export function outlinesOn(page: Rect, shapes: Shape[], hasText: boolean): Rect[] {
  // A large shape on a page with no text is read as a scan, so that the page is reported if it gives none.
  const painted = shapes.filter(({ fill }) => fill && lightnessOf(fill) < PALEST);
  if (!hasText && painted.some((shape) => areaOf(shape) > COVER.anywhere * areaOf(page))) return painted;
  const letters = shapes.filter((shape) => {
    const [short, long] = [widthOf(shape), heightOf(shape)].sort((a, b) => a - b);
    return shape.fill && shape.points.length > 8 && short > 1 && long > 3 && long < 40;
  });
  const index = new RectIndex(letters);
  const inWords = letters.filter((letter) =>
    index
      .touching(grown(letter, 0.4 * heightOf(letter)))
      .some(
        (other) =>
          other.points.length !== letter.points.length &&
          (other.left >= letter.right - 1 ||
            other.right <= letter.left + 1 ||
            other.top >= letter.bottom - 1),
      ),
  );
  const areWords =
    inWords.length >= (hasText ? LEAST_OUTLINES.anywhere : LEAST_OUTLINES.alone) ||
    inWords.filter((letter) => isInBody(letter, page)).length >= LEAST_OUTLINES.inBody;
  return areWords ? inWords : [];
}
