// Draws a page as a viewer shows it.
import { heightOf, widthOf } from '../../page-layout/geometry.ts';
import { memory, pdfium } from './pdfium.ts';
import type { View } from './view.ts';

export interface Bitmap {
  pixels: Uint8Array<ArrayBuffer>;
  width: number;
  height: number;
}

const FORMATS = { grey: { code: 1, bytes: 1 }, colour: { code: 2, bytes: 3 } };
const WITH_ANNOTATIONS = 1;
const WHITE = 0xffffffff;

/** `scale` is in pixels to a point. */
export function bitmapOf({ page, form, bounds }: View, scale: number, format: keyof typeof FORMATS): Bitmap {
  const [width, height] = [widthOf(bounds), heightOf(bounds)].map((side) =>
    Math.max(1, Math.round(side * scale)),
  );
  const bitmap = pdfium.FPDFBitmap_CreateEx(width, height, FORMATS[format].code, 0, 0);
  if (!bitmap) throw new RangeError('PDFium is out of memory.');
  pdfium.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
  pdfium.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, WITH_ANNOTATIONS);
  pdfium.FPDF_FFLDraw(form, bitmap, page, 0, 0, width, height, 0, WITH_ANNOTATIONS);
  const [start, stride] = [pdfium.FPDFBitmap_GetBuffer(bitmap), pdfium.FPDFBitmap_GetStride(bitmap)];
  const length = width * FORMATS[format].bytes;
  const pixels = new Uint8Array(length * height);
  for (let row = 0; row < height; row++)
    pixels.set(memory.HEAPU8.subarray(start + row * stride, start + row * stride + length), row * length);
  pdfium.FPDFBitmap_Destroy(bitmap);
  return { pixels, width, height };
}
