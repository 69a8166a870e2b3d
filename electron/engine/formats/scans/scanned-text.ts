// What the readers of pictures and PDFs ask of text recognition, and what they report of it.
import { joinTexts, type NoteText, type ScannedPage } from '../../text/scanned-pages.ts';
import type { Remark } from '../documents/embedded.ts';
import { MAX_SCANNED_PAGES } from '../limits.ts';
import { counted, refuse } from '../wording.ts';
import type { PagePicture } from './read-page.ts';

export interface ScannedFile {
  bytes: Uint8Array;
  /** The pages to read, from 1. */
  numbers: number[];
  /** Is called only for a page that has not been read before. */
  load(number: number): Promise<PagePicture>;
}

export type PageReading = ScannedPage | { problem: string };

/** Gives a reading for each of the file's `numbers`. */
export type ReadScans = (file: ScannedFile) => Promise<PageReading[]>;

const LISTED = 20;

export function checkPageCount(count: number): void {
  if (count > MAX_SCANNED_PAGES)
    refuse(
      `It has more than the limit of ${counted(MAX_SCANNED_PAGES, 'scanned page')}. Split it into smaller files.`,
    );
}

export function textOfPage(reading: PageReading, number: number): NoteText {
  return 'problem' in reading
    ? { text: '' }
    : { text: reading.text, pages: [{ page: reading, number, start: 0 }] };
}

/** A blank line would end a sentence that runs on to the next page, and with it the reach of its "no". */
export function joinPages(pages: NoteText[]): NoteText {
  const parts: (NoteText | string)[] = [];
  let last = '';
  for (const page of pages) {
    const runsOn = /[\p{L}\d,]$/u.test(last) && /^\p{Ll}/u.test(page.text);
    if (last !== '' && page.text !== '') parts.push(runsOn ? ' ' : '\n\n');
    parts.push(page);
    last = page.text.slice(-1) || last;
  }
  return joinTexts(parts, '');
}

/** A sentence for each kind of loss, naming its pages. */
export function lossesIn(readings: PageReading[], numbers: number[]): string[] {
  const lossOf = (reading: PageReading): string => {
    if ('problem' in reading) return `could not be read. ${reading.problem}`;
    if (reading.unread.length === 0) return reading.text === '' ? 'gave no text, and may be empty.' : '';
    return reading.text === ''
      ? 'gave no text. Handwriting, a picture or very poor print cannot be read.'
      : 'gave only some text. Left out: handwriting, pictures, struck-out words or very poor print.';
  };
  const losses = Map.groupBy(numbers, (_, at) => lossOf(readings[at]));
  losses.delete('');
  return Array.from(losses, ([loss, own]) => {
    const listed =
      own.slice(0, LISTED).join(', ') + (own.length > LISTED ? ` and ${own.length - LISTED} more` : '');
    return `Scanned ${own.length === 1 ? 'page' : 'pages'} ${listed} ${loss}`;
  });
}

/** For a file that is nothing but scanned pages. */
export async function scannedText(
  file: ScannedFile,
  readScans: ReadScans,
  remark: Remark,
  pagesBefore = 0,
): Promise<NoteText> {
  const numbers = file.numbers.map((number) => pagesBefore + number);
  const readings = await readScans(file);
  const note = joinPages(readings.map((reading, at) => textOfPage(reading, numbers[at])));
  const losses = lossesIn(readings, numbers);
  if (note.text === '') refuse(losses.join(' '));
  losses.forEach(remark);
  return note;
}
