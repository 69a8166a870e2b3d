// A document that Word takes in as it opens the file (`altChunk`).
import type { NoteText } from '../../text/scanned-pages.ts';
import type { ReadEmbedded } from '../documents/embedded.ts';
import { mimeParts, MIME_OPENING } from '../documents/mime.ts';
import { ONLY_A_REFERENCE, refuse } from '../wording.ts';
import type { Package } from './package.ts';

export async function insertedText(
  files: Package,
  path: string | undefined,
  embedded: ReadEmbedded,
): Promise<NoteText> {
  if (path === undefined) refuse(ONLY_A_REFERENCE);
  const bytes = (await files.bytes(path)) ?? refuse('It is missing from the Word file.');
  const type = /\.x?html?$/.test(path) ? 'text/html' : ((await files.mediaType(path)) ?? '');
  if (!/rfc822|multipart/i.test(type) && !MIME_OPENING.test(bytes.toString('latin1', 0, 100)))
    return embedded(bytes, type);
  // The other parts are the page's pictures and styles, or its plain form.
  const parts = mimeParts(bytes.toString('latin1').trimStart());
  const page =
    parts.find((part) => /html/i.test(part.type)) ??
    parts.find((part) => /^text\/plain/i.test(part.type)) ??
    refuse('It is a web archive with no page.');
  return embedded(page.bytes, page.type);
}
