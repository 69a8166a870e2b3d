// The text of a file that is one document, by itself or embedded in a message.
import { allBytes, firstBytes, inMemory, within, type Content } from '../containers/content.ts';
import { gunzipped } from '../containers/gzip.ts';
import { OPENING_BYTES, TextFile } from '../containers/text-file.ts';
import { binaryFormatOf, markupFormatOf, notText } from '../file-kinds.ts';
import { MAX_NOTE_BYTES, MAX_WHOLE_BYTES } from '../limits.ts';
import { refuse, tooLarge } from '../wording.ts';
import type { Narrative, ReadEmbedded } from './embedded.ts';

type Remark = (remark: string) => void;

export const WORD_BODY = /^word\/document\d*\.xml$/;

export async function officeNarrative(
  content: Content,
  format: 'pdf' | 'docx',
  remark: Remark,
): Promise<Narrative> {
  const bytes = await allBytes(content, MAX_WHOLE_BYTES, 'a document');
  return { text: await (await import('./office.ts')).officeText({ format, bytes }, remark) };
}

/** The library unpacks a Word document whole, so its size is checked first. */
export function checkWordParts(entries: Map<string, Content>): void {
  const markup = [...entries.values()].filter(({ extension }) => extension === 'xml');
  if (markup.reduce((sum, { size }) => sum + size!, 0) > MAX_WHOLE_BYTES)
    refuse(tooLarge('a document, unpacked', MAX_WHOLE_BYTES));
}

export async function markupNarrative(
  file: TextFile,
  format: 'rtf' | 'html' | 'cda',
  remark: Remark,
): Promise<Narrative> {
  if (format === 'rtf' && !/^utf/i.test(file.encoding))
    return {
      text: await (
        await import('./rtf.ts')
      ).rtfText(await allBytes(file.content, MAX_WHOLE_BYTES, 'a document')),
    };
  const { text } = await file.whole(MAX_WHOLE_BYTES, 'a document');
  if (format === 'rtf') return { text: await (await import('./rtf.ts')).rtfTextOf(text) };
  if (format === 'html') return { text: (await import('./markup.ts')).htmlText(text) };
  return (await import('../cda/read.ts')).cdaNarrative(text, embeddedIn(file.content, remark));
}

async function embeddedText(content: Content, mediaType: string, remark: Remark): Promise<string> {
  const first = await firstBytes(content, OPENING_BYTES);
  if (first.length === 0) refuse('Its embedded document is empty.');
  const binary = binaryFormatOf(first);
  if (binary === 'gzip') return embeddedText(gunzipped(content), mediaType, remark);
  if (binary === 'zip') {
    using archive = await (await import('../containers/zip.ts')).openZip(content);
    if (!archive.entries.keys().some((name) => WORD_BODY.test(name)))
      refuse('What it embeds is an archive, not a document.');
    checkWordParts(archive.entries);
  }
  if (binary) return (await officeNarrative(content, binary === 'zip' ? 'docx' : 'pdf', remark)).text;
  if (/image|audio|video|jpe?g|tiff|png|gif|dicom/i.test(mediaType))
    refuse('What it embeds is a picture or a recording, not text.');
  if (/pdf/i.test(mediaType)) refuse('What it embeds is a damaged PDF.');
  const file = new TextFile(content, first, /charset="?([\w-]+)/i.exec(mediaType)?.[1]);
  const format = await markupFormatOf(file.opening, /html/i.test(mediaType) ? 'html' : '');
  if (format === 'rtf' || format === 'html' || format === 'cda')
    return (await markupNarrative(file, format, remark)).text;
  if (format || notText(file.opening))
    refuse('What it embeds is not a kind of document that Chartmark reads.');
  return (await file.whole(MAX_NOTE_BYTES, 'one note')).text;
}

export function embeddedIn(outer: Content, remark: Remark): ReadEmbedded {
  return async (bytes, mediaType = '') =>
    embeddedText(
      { path: outer.path, extension: '', ...inMemory(bytes), ...within(outer) },
      mediaType,
      remark,
    );
}
