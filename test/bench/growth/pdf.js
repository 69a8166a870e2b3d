// PDFs that are long or crowded in one way each. They are read in this thread, whose time is what is measured.
import { PdfDocument } from '../../../electron/engine/formats/pdf/document.ts';
import { drawnPdf, lineFrom, pictureAt, textAt } from '../../support/formats/pdf-files.js';
import { wordFor } from './support.js';

const each = (n, make) => Array.from({ length: n }, (_, at) => make(at));
const pdf = (pagesOf) => (n) => {
  const bytes = drawnPdf(pagesOf(n));
  return () => {
    const document = new PdfDocument(bytes);
    document.read();
    document.close();
  };
};
/** One page, with a row for each. */
const tall = (rowAt) =>
  pdf((n) => [
    { content: each(n, (at) => rowAt(14 * (n - at), at)), entries: `/MediaBox[0 0 612 ${14 * n + 30}]` },
  ]);

export const pdfCases = {
  'pdf: pages': pdf((n) =>
    each(n, (at) => [textAt(72, 750, 'Ward 4'), textAt(72, 600, `No ${wordFor(at)} and`)]),
  ),
  'pdf: lines': tall((y, at) => textAt(72, y, `She has had no ${wordFor(at)} and`)),
  'pdf: two columns': tall((y, at) => [72, 320].map((x) => textAt(x, y, `She has had no ${wordFor(at)}.`))),
  'pdf: aligned rows': tall((y, at) => [72, 200, 300].map((x) => textAt(x, y, `${wordFor(at)}${x}`))),
  'pdf: struck lines': tall((y, at) => [textAt(72, y, wordFor(at)), lineFrom(70, y + 3, 120, y + 3)]),
  'pdf: check boxes': tall((y, at) => [`60 ${y} 9 9 re S\n`, textAt(72, y, wordFor(at))]),
  'pdf: strips of a picture': tall((y) => pictureAt(0, y, 600, 14)),
};
