import sharp, { type Sharp } from 'sharp';

/** One byte for each pixel, row by row, from 0 for black to 255 for white. */
export interface Bitmap {
  pixels: Uint8Array;
  width: number;
  height: number;
}

export const WHITE = 255;

// Its cache would keep a page in memory after its note was deleted.
sharp.cache(false);

export function blank(width: number, height: number): Bitmap {
  return { pixels: new Uint8Array(width * height).fill(WHITE), width, height };
}

export function toSharp({ pixels, width, height }: Bitmap): Sharp {
  return sharp(pixels, { raw: { width, height, channels: 1 } }).toColourspace('b-w');
}

export async function fromSharp(image: Sharp): Promise<Bitmap> {
  const { data, info } = await image.toColourspace('b-w').raw().toBuffer({ resolveWithObject: true });
  return { pixels: data, width: info.width, height: info.height };
}
