// A PDF's pages, notes and attachments as one note.
import type { NoteText } from '../../text/scanned-pages.ts';
import type { ReadEmbedded, Remark } from '../documents/embedded.ts';
import { UNKNOWN_SYMBOL } from '../layout/symbols.ts';
import { TextLayout } from '../layout/text-layout.ts';
import { isTable } from '../page-layout/words.ts';
import { writeBlocks } from '../page-layout/write.ts';
import type { ReadScans } from '../scans/scanned-text.ts';
import { reasonOf } from '../wording.ts';
import { openPdf, type OpenPdf } from './open-pdf.ts';
import { withScans, type ReadPage } from './scanned-pages.ts';

function writePages(layout: TextLayout, pages: ReadPage[]): void {
  let waiting: string[] = [];
  for (const [at, { blocks, scanAt, scanned, asides }] of pages.entries()) {
    writeBlocks(layout, blocks.slice(0, scanAt));
    if (scanned) layout.embed(scanned);
    writeBlocks(layout, blocks.slice(scanAt));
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

export async function pdfText(
  bytes: Uint8Array,
  remark: Remark,
  embedded: ReadEmbedded,
  readScans: ReadScans,
): Promise<NoteText> {
  await using pdf = await openPdf(bytes);
  const pages = await withScans(pdf, bytes, readScans, remark);
  const layout = new TextLayout();
  for (const [noun, count] of pdf.leftOut) layout.omissions.leaveOut(noun, count);
  for (const line of pdf.remarks) layout.omissions.remark(line);
  writePages(layout, pages);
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
