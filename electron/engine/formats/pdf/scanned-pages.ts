// The pages of a PDF whose words only text recognition can read.
import type { NoteText } from '../../text/scanned-pages.ts';
import type { Remark } from '../documents/embedded.ts';
import {
  checkPageCount,
  lossesIn,
  textOfPage,
  type PageReading,
  type ReadScans,
} from '../scans/scanned-text.ts';
import { counted, refuse } from '../wording.ts';
import type { OpenPdf } from './open-pdf.ts';

/** A searchable scan's own text says nothing of how sure it is, so it serves only where ours has far less. */
const isReadBadly = (reading: PageReading, fallback: string): boolean =>
  fallback !== '' && ('problem' in reading || reading.text.length < fallback.length / 2);

/** What the scan on each page says, for the pages that have one. */
export async function scannedTexts(
  pdf: OpenPdf,
  bytes: Uint8Array,
  readScans: ReadScans,
  remark: Remark,
): Promise<(NoteText | undefined)[]> {
  const { pages, attachments } = pdf;
  const numbers = pages.flatMap(({ scan }, at) => (scan ? at + 1 : []));
  if (numbers.length === 0) return [];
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
  return texts;
}
