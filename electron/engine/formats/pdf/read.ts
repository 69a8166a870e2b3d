// A PDF's pages, notes and attachments as one note.
import type { NoteText } from '../../text/scanned-pages.ts';
import type { ReadEmbedded, Remark } from '../documents/embedded.ts';
import { UNKNOWN_SYMBOL } from '../layout/symbols.ts';
import { TextLayout } from '../layout/text-layout.ts';
import { linesIn, isTable } from '../page-layout/words.ts';
import { writeBlocks } from '../page-layout/write.ts';
import { counted, reasonOf, refuse } from '../wording.ts';
import { openPdf, type OpenPdf } from './open-pdf.ts';

/** A scanned page often has a line of real text stamped on it, such as a fax's header. */
const MOST_IN_A_BANNER = 200;

/** What the scan on each page says, for the pages that have one. */
function scannedTexts({ pages, attachments }: OpenPdf, remark: Remark): (NoteText | undefined)[] {
  const unread = pages.flatMap(({ scan, fallback }, at) => (scan && fallback === '' ? at + 1 : []));
  const isBanner = ({ blocks }: OpenPdf['pages'][number]): boolean =>
    linesIn(blocks)
      .map(({ text }) => text)
      .join(' ').length < MOST_IN_A_BANNER;
  if (unread.length === pages.length && pages.every(isBanner) && attachments.length === 0)
    refuse('It is a PDF with no text layer, such as a scan. Put it through text recognition (OCR) first.');
  if (unread.length > 0)
    remark(
      `A scan, whose words cannot be read, takes up ${counted(unread.length, 'page')}: ${unread.join(', ')}.`,
    );
  return pages.map(({ fallback }) => (fallback === '' ? undefined : { text: fallback }));
}

function writePages(layout: TextLayout, { pages }: OpenPdf, scanned: (NoteText | undefined)[]): void {
  let waiting: string[] = [];
  for (const [at, { blocks, asides }] of pages.entries()) {
    writeBlocks(layout, blocks);
    if (scanned[at]) layout.embed(scanned[at]);
    // What stands beside the text waits while a sentence runs on to the next page.
    waiting = waiting.concat(asides);
    const last = blocks.at(-1);
    if (last && !isTable(last) && (last.end === 'space' || last.end === 'nothing')) continue;
    for (const text of new Set(waiting.splice(0))) layout.embed({ text });
    const next = pages[at + 1]?.blocks[0];
    if (!last || !next || (isTable(last) && !isTable(next))) layout.endParagraph();
  }
}

function writeApart(layout: TextLayout, { footnotes, margins, comments }: OpenPdf): void {
  for (const [key, blocks] of footnotes) {
    layout.startFootnote(key);
    writeBlocks(layout, blocks);
    layout.endAside();
  }
  for (const margin of ['header', 'footer'] as const)
    for (const part of margins[margin]) {
      layout.startMargin(margin);
      if (typeof part === 'string') layout.write(part);
      else writeBlocks(layout, part);
      layout.endAside();
    }
  if (comments.length > 0) layout.embed({ text: ['Comments:', ...comments].join('\n') });
}

export async function pdfText(bytes: Uint8Array, remark: Remark, embedded: ReadEmbedded): Promise<NoteText> {
  await using pdf = await openPdf(bytes);
  const layout = new TextLayout();
  for (const [noun, count] of pdf.leftOut) layout.omissions.leaveOut(noun, count);
  for (const line of pdf.remarks) layout.omissions.remark(line);
  writePages(layout, pdf, scannedTexts(pdf, remark));
  writeApart(layout, pdf);
  for (const { bytes, mediaType } of pdf.attachments) {
    try {
      layout.embed(await embedded(Buffer.from(bytes), mediaType));
    } catch (error) {
      layout.omissions.remark(`An attached file was left out. ${reasonOf(error)}`);
    }
  }
  const note = layout.finish(remark);
  if (note.text.includes(UNKNOWN_SYMBOL))
    remark(`It has symbols that Chartmark does not know. Each is shown as ${UNKNOWN_SYMBOL}.`);
  return note;
}
