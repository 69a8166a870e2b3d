// The text of a document that is embedded in a message or in another document.
import type { NoteText } from '../../text/scanned-pages.ts';
import { firstBytes, inMemory, within, type Content } from '../containers/content.ts';
import { gunzipped } from '../containers/gzip.ts';
import { OPENING_BYTES, TextFile } from '../containers/text-file.ts';
import { containerOf, notText } from '../file-kinds.ts';
import { readers } from '../formats.ts';
import { firstMatch, isXml, probeOf } from '../recognise.ts';
import type { ReadScans } from '../scans/scanned-text.ts';
import { refuse } from '../wording.ts';
import type { ReadEmbedded, Remark } from './embedded.ts';

const NOT_READ = 'What it embeds is not a kind of document that Chartmark reads.';

/** The patient and the date are those of the record that embeds it. */
const textOf = ({ text, pages }: NoteText): NoteText => ({ text, pages });

async function embeddedText(
  content: Content,
  mediaType: string,
  remark: Remark,
  readScans: ReadScans,
  pagesBefore: number,
): Promise<NoteText> {
  const first = await firstBytes(content, OPENING_BYTES);
  if (first.length === 0) refuse('Its embedded document is empty.');
  if (containerOf(first) === 'gzip')
    return embeddedText(gunzipped(content), mediaType, remark, readScans, pagesBefore);
  using archive = containerOf(first) ? await (await import('../containers/zip.ts')).openZip(content) : null;
  const binaryProbe = { content, first, entries: archive?.entries, named: [] };
  const binary = await firstMatch(readers, (reader) => reader.recogniseBinary?.(binaryProbe));
  if (binary && 'narrative' in binary)
    return textOf(
      await binary.narrative(remark, embeddedIn(content, remark, readScans), readScans, pagesBefore),
    );
  if (archive) refuse('What it embeds is an archive, not a document.');
  if (/image|audio|video|jpe?g|tiff|png|gif|dicom/i.test(mediaType))
    refuse('What it embeds is a recording, or a picture that is damaged or is not TIFF, PNG or JPEG.');
  if (/pdf/i.test(mediaType)) refuse('What it embeds is a damaged PDF.');

  const file = new TextFile(content, first, /charset="?([\w-]+)/i.exec(mediaType)?.[1]);
  const probe = await probeOf(file, { path: content.path, id: '' }, []);
  if (probe.isJson) refuse(NOT_READ);
  // The formats that can be chosen look like plain text, and here that is what they are.
  const found = await firstMatch(readers, (reader) => !reader.label && reader.recognise?.(probe));
  if (found && 'narrative' in found)
    return textOf(await found.narrative(remark, embeddedIn(content, remark, readScans), readScans));
  return found || isXml(file) || notText(file.opening) ? refuse(NOT_READ) : textOf(await file.asNote());
}

/** For one note, whose pictures are numbered as its pages. */
export function embeddedIn(outer: Content, remark: Remark, readScans: ReadScans): ReadEmbedded {
  let pages = 0;
  const counting: ReadScans = (file) => {
    pages += file.numbers.length;
    return readScans(file);
  };
  return async (bytes, mediaType = '') => {
    const extension = /html/i.test(mediaType) ? 'html' : '';
    return embeddedText(
      { path: outer.path, extension, ...inMemory(bytes), ...within(outer) },
      mediaType,
      remark,
      counting,
      pages,
    );
  };
}
