// The text of a document that is embedded in a message or in another document.
import { joinTexts, type NoteText } from '../../text/scanned-pages.ts';
import { allBytes, firstBytes, inMemory, within, type Content } from '../containers/content.ts';
import { gunzipped } from '../containers/gzip.ts';
import { OPENING_BYTES, TextFile } from '../containers/text-file.ts';
import { containerOf, notText } from '../file-kinds.ts';
import { readers } from '../formats.ts';
import { MAX_WHOLE_BYTES } from '../limits.ts';
import { firstMatch, isXml, probeOf } from '../recognise.ts';
import type { ReadScans } from '../scans/scanned-text.ts';
import { reasonOf, refuse } from '../wording.ts';
import type { ReadEmbedded, Remark } from './embedded.ts';
import { mimeParts, MIME_OPENING } from './mime.ts';

const NOT_READ = 'What it embeds is not a kind of document that Chartmark reads.';

/** The patient and the date are those of the record that embeds it. */
const textOf = ({ text, pages }: NoteText): NoteText => ({ text, pages });

/** HL7's own way of sending a CDA document is as a MIME package, with whatever belongs to it. */
async function packagedText(content: Content, embedded: ReadEmbedded, remark: Remark): Promise<NoteText> {
  const message = (await allBytes(content, MAX_WHOLE_BYTES, 'a document')).toString('latin1');
  const texts: NoteText[] = [];
  const problems = new Set<string>();
  for (const { bytes, type } of mimeParts(message.trimStart())) {
    if (/css|xsl/i.test(type)) continue;
    await embedded(bytes, type).then(
      (text) => texts.push(text),
      (error) => problems.add(reasonOf(error)),
    );
  }
  if (texts.length === 0) refuse([...problems].join(' ') || NOT_READ);
  for (const problem of problems) remark(`A part of its MIME package was left out. ${problem}`);
  return joinTexts(texts, '\n\n');
}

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
  if (MIME_OPENING.test(first.toString('latin1', 0, 100)))
    return packagedText(content, embeddedIn(content, remark, readScans), remark);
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
