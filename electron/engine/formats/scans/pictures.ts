// Decodes TIFF, PNG and JPEG files, a page at a time and in memory.
import sharp, { type Sharp } from 'sharp';
import { MAX_PAGE_PIXELS } from '../limits.ts';
import { refuse, refuseAsDamaged } from '../wording.ts';
import { fromSharp } from './analysis/bitmap.ts';
import { checkPageCount, type ScannedFile } from './scanned-text.ts';

/** A larger page is reduced first. An A4 page keeps 350 dots to the inch. */
const WORKING_PIXELS = 12_000_000;
const DAMAGED =
  'It is a picture that is damaged, cut short or compressed in a way that Chartmark cannot read.';

// A fax often has a spoilt row, which costs a letter at most and must not cost the page.
const open = (bytes: Uint8Array, number: number): Sharp =>
  sharp(bytes, { page: number - 1, failOn: 'truncated', autoOrient: true, limitInputPixels: false });

/** Each of a TIFF's pages points to the next. libtiff takes a pointer that leads nowhere for the end of the file. */
function endsAfter(bytes: Uint8Array, pages: number): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const isLittleEndian = bytes[0] === 0x49;
  const isBig = view.getUint16(2, isLittleEndian) === 43;
  const long = (at: number): number => Number(view.getBigUint64(at, isLittleEndian));
  let pointer = isBig ? 8 : 4;
  for (let page = 0; page <= pages && pointer + (isBig ? 8 : 4) <= bytes.length; page++) {
    const directory = isBig ? long(pointer) : view.getUint32(pointer, isLittleEndian);
    if (page === pages) return directory === 0;
    pointer =
      directory + (isBig ? 8 + 20 * long(directory) : 2 + 12 * view.getUint16(directory, isLittleEndian));
  }
  return false;
}

/** Refuses a file that is past a limit before any of it is decoded. */
export async function openPictures(bytes: Uint8Array): Promise<ScannedFile> {
  const describe = (number: number): ReturnType<Sharp['metadata']> =>
    open(bytes, number)
      .metadata()
      .catch((error) => refuseAsDamaged(error, DAMAGED));
  const { format, pages = 1 } = await describe(1);
  checkPageCount(pages);
  if (format === 'tiff' && !endsAfter(bytes, pages)) refuse(DAMAGED);
  const sizes: { width: number; height: number }[] = [];
  for (let number = 1; number <= pages; number++) {
    const { width, height } = (await describe(number)).autoOrient;
    if (width * height > MAX_PAGE_PIXELS)
      refuse(
        `It has a page of ${width} by ${height} pixels, which is more than the limit of ${MAX_PAGE_PIXELS / 1e6} million. Scan it at 300 dpi.`,
      );
    sizes.push({ width, height });
  }
  return {
    bytes,
    numbers: sizes.map((_, at) => at + 1),
    load(number) {
      const { width, height } = sizes[number - 1];
      const scale = Math.sqrt(WORKING_PIXELS / (width * height));
      const image = open(bytes, number).flatten({ background: 'white' }).greyscale();
      return fromSharp(scale < 1 ? image.resize(Math.ceil(scale * width)) : image).catch((error) =>
        refuseAsDamaged(error, DAMAGED),
      );
    },
  };
}
