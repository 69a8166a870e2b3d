// The pages of a PDF whose words only text recognition can read.
import type { Box, NoteText, ScannedPage } from '../../text/scanned-pages.ts';
import type { Remark } from '../documents/embedded.ts';
import type { Rect } from '../page-layout/geometry.ts';
import {
  checkPageCount,
  joinPages,
  lossesIn,
  textOfPage,
  type PageReading,
  type ReadScans,
} from '../scans/scanned-text.ts';
import { counted, refuse } from '../wording.ts';
import type { OpenPdf } from './open-pdf.ts';
import type { Overlay, PdfPage } from './types.ts';

/** Straightening a scan moves its words by less than this share of the page. */
const MOST_SHIFT = 0.12;

/** A searchable scan's own text says nothing of how sure it is, so it serves only where ours has far less. */
const isReadBadly = (reading: PageReading, fallback: string): boolean =>
  fallback !== '' && ('problem' in reading || reading.text.length < fallback.length / 2);

/** Whether each typed line is among the scan's words, where it was typed. None is if the scan had to be turned. */
function holdsOverlay({ text, words, width, height }: ScannedPage, { lines, page }: Overlay): boolean {
  const letters = (own: string): string => own.replace(/[\s;-]/g, '');
  const byText = Map.groupBy(words, ({ start, end }) => letters(text.slice(start, end)));
  const isNear = ([left, top]: Box, line: Rect): boolean =>
    Math.hypot(left / width - line.left / page.right, top / height - line.top / page.bottom) < MOST_SHIFT;
  return lines.every((line) => byText.get(letters(line.text))?.some(({ box }) => isNear(box, line)));
}

/** A page's typed text, with what its scan says, if it has one. */
export type ReadPage = Pick<PdfPage, 'blocks' | 'scanAt' | 'asides'> & { scanned?: NoteText };

/** Pages that are nothing but scans become one, since a sentence may run over them. */
function withRunsJoined(pages: ReadPage[]): ReadPage[] {
  const isScan = ({ blocks, asides, scanned }: ReadPage): boolean =>
    blocks.length + asides.length === 0 && scanned !== undefined;
  const runs: ReadPage[][] = [];
  for (const [at, page] of pages.entries())
    if (at > 0 && isScan(page) && isScan(pages[at - 1])) runs.at(-1)!.push(page);
    else runs.push([page]);
  return runs.map((run) =>
    run.length === 1 ? run[0] : { ...run[0], scanned: joinPages(run.map(({ scanned }) => scanned!)) },
  );
}

export async function withScans(
  pdf: OpenPdf,
  bytes: Uint8Array,
  readScans: ReadScans,
  remark: Remark,
): Promise<ReadPage[]> {
  const { pages, attachments } = pdf;
  const numbers = pages.flatMap(({ scan }, at) => (scan ? at + 1 : []));
  if (numbers.length === 0) return pages;
  checkPageCount(numbers.length);
  const readings = await readScans({ bytes, numbers, load: (number) => pdf.render(number - 1) });
  const texts: (NoteText | undefined)[] = [];
  const { read = [], taken = [] } = Object.groupBy(numbers.keys(), (at) =>
    isReadBadly(readings[at], pages[numbers[at] - 1].fallback) ? 'taken' : 'read',
  );
  for (const at of read) texts[numbers[at] - 1] = textOfPage(readings[at], numbers[at]);
  for (const at of taken) texts[numbers[at] - 1] = { text: pages[numbers[at] - 1].fallback };
  const losses = lossesIn(
    read.map((at) => readings[at]),
    read.map((at) => numbers[at]),
  );
  const isEmpty =
    pages.every(({ blocks }, at) => blocks.length === 0 && !texts[at]?.text) && attachments.length === 0;
  if (isEmpty && losses.length > 0) refuse(losses.join(' '));
  losses.forEach(remark);
  if (taken.length > 0)
    remark(
      `Chartmark could not read ${counted(taken.length, 'scanned page')}, and took the text that the PDF keeps behind each. That text cannot be checked against its page.`,
    );
  const own = pages.map((page, at): ReadPage => {
    const [scanned, { overlay }] = [texts[at], page];
    const reading = scanned?.pages?.[0].page;
    const { blocks, scanAt } = reading && overlay && holdsOverlay(reading, overlay) ? overlay : page;
    return { blocks, scanAt, asides: page.asides, scanned };
  });
  return withRunsJoined(own);
}
