// One open PDF. This runs in the thread that PDFium is in.

import { MAX_WHOLE_BYTES } from '../limits.ts';
import { arrange } from '../page-layout/arrange.ts';

import { joinLines } from '../page-layout/lines.ts';
import { placed } from '../page-layout/phrases.ts';
import { isTable, linesIn, type Block, type Cell, type PlacedWord } from '../page-layout/words.ts';
import { counted, refuse } from '../wording.ts';

import { allocate, bytesFrom, free, listOf, memory, pdfium, textFrom, withLength } from './content/pdfium.ts';
import { withPage } from './content/view.ts';
import { takeFootnotes } from './footnotes.ts';
import { takeMargins } from './margins.ts';
import { overlayOf, placeAmong } from './overlay.ts';
import { readPage } from './page/read-page.ts';
import { renderPage, type Drawable } from './render.ts';
import type { LeftOut, PdfContent, RenderedPage } from './types.ts';

export const DAMAGED = 'It is a damaged PDF.';
const [NEEDS_PASSWORD, UNKNOWN_SECURITY] = [4, 5];
const [ONLY_XFA, XFA_OVER_PAGES] = [2, 3];

const wordingOf = (row: Cell[]): string =>
  row
    .map(({ blocks }) =>
      linesIn(blocks)
        .map(({ text }) => text)
        .join(' '),
    )
    .join('\t');

/** A table that runs over a page repeats its heading there. */
function dropRepeatedHeadings(pages: Block[][]): void {
  let heading: string | undefined;
  for (const blocks of pages) {
    const [first, last] = [blocks[0], blocks.at(-1)];
    const own = last && isTable(last) && last.rows.length > 1 ? wordingOf(last.rows[0]) : undefined;
    const isRepeated =
      first && isTable(first) && first.rows.length > 1 && wordingOf(first.rows[0]) === heading;
    if (isRepeated && first.rows[0].every(({ rows = 1 }) => rows === 1) && !/\d/.test(heading!))
      first.rows.shift();
    heading = own;
  }
}

function laidOut(words: PlacedWord[]): Block[] {
  const blocks = arrange(words, []);
  joinLines([blocks]);
  return blocks;
}

export class PdfDocument {
  readonly document: number;
  readonly form: number;
  readonly #bytes: number;
  readonly #formInfo: number;
  readonly #isCutShort: boolean;
  #pages: (Drawable | undefined)[] = [];

  constructor(bytes: Uint8Array) {
    this.#bytes = allocate(bytes.length + 1);
    memory.HEAPU8.set(bytes, this.#bytes);
    this.document = pdfium.FPDF_LoadMemDocument(this.#bytes, bytes.length, '');
    if (!this.document) {
      const error = pdfium.FPDF_GetLastError();
      free(this.#bytes);
      refuse(
        error === NEEDS_PASSWORD || error === UNKNOWN_SECURITY
          ? 'It is a PDF that needs a password. Save it without one.'
          : DAMAGED,
      );
    }
    const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#isCutShort =
      file.lastIndexOf('%%EOF') < file.lastIndexOf('endobj') &&
      !pdfium.FPDF_DocumentHasValidCrossReferenceTable(this.document);
    this.#formInfo = pdfium.PDFiumExt_OpenFormFillInfo();
    this.form = pdfium.PDFiumExt_InitFormFillEnvironment(this.document, this.#formInfo);
  }

  read(): PdfContent {
    const formType = pdfium.FPDF_GetFormType(this.document);
    if (formType === ONLY_XFA)
      refuse('It is an XFA form, whose pages only Adobe Reader can draw. Print it to a PDF from there.');
    const remarks: string[] = [];
    const pages = listOf(pdfium.FPDF_GetPageCount(this.document), (at) => withPage(this, at, readPage));

    const damaged = pages.flatMap((page, at) => (page ? [] : at + 1));
    if (damaged.length === pages.length) refuse(DAMAGED);
    if (damaged.length > 0)
      remarks.push(`Damage makes ${counted(damaged.length, 'page')} unreadable: ${damaged.join(', ')}.`);
    if (this.#isCutShort) remarks.push('It is a PDF that was cut short, so some of its text may be missing.');
    if (formType === XFA_OVER_PAGES && !pages.some((page) => page?.words.some(({ isField }) => isField)))
      remarks.push('It is an XFA form, whose answers may be missing. Print it to a PDF from Adobe Reader.');

    const sheets = pages.map((page) => ({
      bounds: page?.bounds ?? { left: 0, top: 0, right: 0, bottom: 0 },
      words: placed(page?.words ?? []),
      rules: page?.rules ?? [],
      grids: page?.grids ?? [],
    }));
    const margins = takeMargins(sheets);
    const footnotes = takeFootnotes(sheets);
    const overlays = sheets.map(({ words, grids, bounds }, at) => {
      const { scan, isTurned } = pages[at] ?? {};
      return scan && !isTurned ? overlayOf(words, grids, scan.area, bounds) : undefined;
    });
    this.#pages = pages.map(
      (page, at) =>
        page && {
          inks: page.inks,
          scan: page.scan,
          canDraw: page.canDraw,
          overlay: overlays[at]?.lines ?? [],
        },
    );
    const blocks = sheets.map(({ words, grids }) => arrange(words, grids));
    dropRepeatedHeadings(blocks);
    joinLines(blocks);
    const leftOut = pages.flatMap((page) => page?.leftOut ?? []);
    const attachments = this.#attachments(
      pages.flatMap((page) => page?.files ?? []),
      leftOut,
    );
    return {
      pages: pages.map((page, at) => ({
        blocks: blocks[at],
        scan: page?.scan?.reason,
        scanAt: page?.scan ? placeAmong(blocks[at], page.scan.main) : 0,
        overlay: overlays[at],
        fallback: page?.fallback ?? '',
        asides: page?.asides ?? [],
      })),
      footnotes: new Map(Array.from(footnotes, ([key, words]) => [key, laidOut(words)])),
      margins: {
        header: [...margins.header.map(laidOut), ...new Set(pages.flatMap((page) => page?.watermarks ?? []))],
        footer: margins.footer.map(laidOut),
      },
      comments: pages.flatMap((page) => page?.comments ?? []),
      attachments,
      leftOut,
      remarks,
    };
  }

  render(index: number): RenderedPage {
    const page = this.#pages[index] ?? refuse(DAMAGED);
    return withPage(this, index, (view) => renderPage(view, page))!;
  }

  close(): void {
    pdfium.PDFiumExt_ExitFormFillEnvironment(this.form);
    pdfium.PDFiumExt_CloseFormFillInfo(this.#formInfo);
    pdfium.FPDF_CloseDocument(this.document);
    free(this.#bytes);
  }

  /** A portfolio's documents are attachments too. */
  #attachments(onPages: number[], leftOut: LeftOut): PdfContent['attachments'] {
    const named = listOf(pdfium.FPDFDoc_GetAttachmentCount(this.document), (at) =>
      pdfium.FPDFDoc_GetAttachment(this.document, at),
    );
    let room = MAX_WHOLE_BYTES;
    return [...new Set([...named, ...onPages])].flatMap((file) => {
      const fill = withLength((...to) => pdfium.FPDFAttachment_GetFile(file, ...to));
      const length = file && room > 0 ? fill(0, 0) : 0;
      room -= length;
      if (length > 0 && room >= 0)
        return {
          bytes: bytesFrom(fill),
          mediaType: textFrom((...to) => pdfium.FPDFAttachment_GetSubtype(file, ...to)),
        };
      leftOut.push(['attached file', 1]);
      return [];
    });
  }
}
