// Reads one scanned page into its text, its words' places and the image that is kept.
import type { Box, ScannedPage } from '../../text/scanned-pages.ts';
import { grown, widthOf, type Rect } from '../page-layout/geometry.ts';
import { toSharp, type Bitmap } from './analysis/bitmap.ts';
import { isBlackAndWhite } from './analysis/ink.ts';
import { preparePage, type PreparedPage } from './analysis/prepare-page.ts';
import { tableLinesOf } from './analysis/ruling.ts';
import { placeAfter, transformed } from './analysis/straighten.ts';
import { boxOf, pageText, type PageWord } from './page-text.ts';
import { wordsOf } from './page-words.ts';
import { LineReader } from './recognition/read-line.ts';
import type { Tesseract } from './recognition/tesseract.ts';

type TypedLine = Rect & Pick<PageWord, 'text' | 'size'>;

export interface PagePicture extends Bitmap {
  /** The words of a PDF's own text, which need no recognising. */
  typed?: Box[];
  /** Lines that were typed on to the scan, as into a form. On an upright page they join its text, in their places. */
  overlay?: TypedLine[];
}

/** In sizes of type. */
const BELOW_BASELINE = 0.2;

function overlayOf(picture: PagePicture, { matrix }: PreparedPage): PageWord[] {
  const [scale, lean] = matrix;
  if (scale < 4 * Math.abs(lean)) return [];
  return (picture.overlay ?? []).map((line) => {
    // It is level on the skewed page, and belongs with the words where it starts.
    const start = placeAfter({ ...line, right: line.left }, picture, matrix);
    const size = scale * line.size;
    const baseline = start.bottom - BELOW_BASELINE * size;
    return {
      ...start,
      right: start.left + scale * widthOf(line),
      text: line.text,
      size,
      baseline,
      isDoubtful: false,
    };
  });
}

const toFourGreys = (grey: number): number => 85 * Math.round(grey / 85);

/** The page is kept as it came, specks and all, since a person must be able to judge them. */
async function imageOf(
  picture: Bitmap,
  page: PreparedPage | null,
): Promise<Pick<ScannedPage, 'image' | 'mediaType' | 'width' | 'height'>> {
  const upright = page ? await transformed(picture, page.matrix) : picture;
  const { width, height } = upright;
  return isBlackAndWhite(picture)
    ? {
        image: await toSharp({ ...upright, pixels: upright.pixels.map(toFourGreys) })
          .png()
          .toBuffer(),
        mediaType: 'image/png',
        width,
        height,
      }
    : {
        image: await toSharp(upright).jpeg({ quality: 70 }).toBuffer(),
        mediaType: 'image/jpeg',
        width,
        height,
      };
}

export async function readPage(
  tesseract: Tesseract,
  picture: PagePicture,
  keepsImage: boolean,
): Promise<Omit<ScannedPage, 'key'>> {
  const page = await preparePage(picture, {
    tryReading: (own, lines) => {
      const readers = lines.map((line) => new LineReader(tesseract, own, line));
      return readers.at(0)?.confidenceIn(readers.flatMap((reader) => reader.firstReading())) ?? 0;
    },
    covered: (picture.typed ?? []).map(([left, top, width, height]) =>
      grown({ left, top, right: left + width, bottom: top + height }, 1),
    ),
  });
  const image = keepsImage
    ? await imageOf(picture, page)
    : {
        image: new Uint8Array(),
        mediaType: 'image/png' as const,
        width: (page?.ink ?? picture).width,
        height: (page?.ink ?? picture).height,
      };
  if (!page) return { ...image, text: '', words: [], unread: [[0, 0, image.width, image.height]] };
  const { words, unread } = wordsOf(tesseract, page);
  return {
    ...image,
    ...pageText(
      [...words, ...(words.length > 0 ? overlayOf(picture, page) : [])],
      tableLinesOf(page.ruling, page.size),
    ),
    unread: unread.map(boxOf),
  };
}
