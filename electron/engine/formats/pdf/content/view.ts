// A loaded page, in points from the top left corner of what a viewer shows.
import { around, type Point, type Rect } from '../../page-layout/geometry.ts';
import { floats, pdfium } from './pdfium.ts';

export type Matrix = number[];

export interface View {
  page: number;
  form: number;
  bounds: Rect;
  /** From the page's own coordinates. */
  matrix: Matrix;
}

export const moved = ([a, b, c, d, e, f]: Matrix, x: number, y: number): Point => [
  a * x + c * y + e,
  b * x + d * y + f,
];

export function composed([a, b, c, d, e, f]: Matrix, outer: Matrix): Matrix {
  const turn = [...outer.slice(0, 4), 0, 0];
  return [...moved(turn, a, b), ...moved(turn, c, d), ...moved(outer, e, f)];
}

export function movedRect(matrix: Matrix, [x1, y1, x2, y2]: number[]): Rect {
  return around([moved(matrix, x1, y1), moved(matrix, x2, y2), moved(matrix, x1, y2), moved(matrix, x2, y1)]);
}

/** It gives nothing for a page that is damaged. */
export function withPage<Result>(
  { document, form }: { document: number; form: number },
  index: number,
  use: (view: View) => Result,
): Result | undefined {
  const page = pdfium.FPDF_LoadPage(document, index);
  if (!page) return undefined;
  pdfium.FORM_OnAfterLoadPage(page, form);
  try {
    const [left, top, right, bottom] = floats(4, (rect) => pdfium.FPDF_GetPageBoundingBox(page, rect))!;
    const matrix = [
      [1, 0, 0, -1, -left, top],
      [0, 1, 1, 0, -bottom, -left],
      [-1, 0, 0, 1, right, -bottom],
      [0, -1, -1, 0, top, right],
    ][pdfium.FPDFPage_GetRotation(page)];
    return use({ page, form, matrix, bounds: movedRect(matrix, [left, top, right, bottom]) });
  } finally {
    pdfium.FORM_OnBeforeClosePage(page, form);
    pdfium.FPDF_ClosePage(page);
  }
}
