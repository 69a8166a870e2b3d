// A document that Word takes in as it opens the file (`altChunk`).
import type { NoteText } from '../../text/scanned-pages.ts';
import type { ReadEmbedded } from '../documents/embedded.ts';
import { ONLY_A_REFERENCE, refuse } from '../wording.ts';
import type { Package } from './package.ts';

interface MimePart {
  type: string;
  bytes: Buffer;
}

const DEEPEST_MIME = 3;

/** The parts of a web archive (MHT), by RFC 2045 and 2046. `message` has one character for each byte. */
function mimeParts(message: string, depth = 0): MimePart[] {
  const blank = /^\r?\n|\r?\n\r?\n/.exec(message);
  const head = message.slice(0, blank?.index ?? 0).replace(/\r?\n[ \t]+/g, ' ');
  const body = message.slice(blank ? blank.index + blank[0].length : 0);
  const type = /^content-type:(.*)/im.exec(head)?.[1].trim() ?? '';
  const boundary = /^multipart.*?boundary=(?:"([^"]+)|([^\s;]+))/i.exec(type)?.slice(1).join('');
  if (boundary && depth < DEEPEST_MIME)
    return body
      .split(`--${boundary}`)
      .slice(1)
      .flatMap((part) => (part.startsWith('--') ? [] : mimeParts(part.replace(/^.*\r?\n/, ''), depth + 1)));
  const encoding = /^content-transfer-encoding:\s*(\S+)/im.exec(head)?.[1].toLowerCase();
  if (encoding === 'base64') return [{ type, bytes: Buffer.from(body, 'base64') }];
  const unquoted =
    encoding === 'quoted-printable'
      ? body.replace(/=(?:([\da-f]{2})|\r?\n)/gi, (_, hex) =>
          hex ? String.fromCharCode(parseInt(hex, 16)) : '',
        )
      : body;
  return [{ type, bytes: Buffer.from(unquoted, 'latin1') }];
}

export async function insertedText(
  files: Package,
  path: string | undefined,
  embedded: ReadEmbedded,
): Promise<NoteText> {
  if (path === undefined) refuse(ONLY_A_REFERENCE);
  const bytes = (await files.bytes(path)) ?? refuse('It is missing from the Word file.');
  const type = /\.x?html?$/.test(path) ? 'text/html' : ((await files.mediaType(path)) ?? '');
  if (!/rfc822|multipart/i.test(type) && !/^\s*MIME-Version:/i.test(bytes.toString('latin1', 0, 100)))
    return embedded(bytes, type);
  // The other parts are the page's pictures and styles, or its plain form.
  const parts = mimeParts(bytes.toString('latin1').trimStart());
  const page =
    parts.find((part) => /html/i.test(part.type)) ??
    parts.find((part) => /^text\/plain/i.test(part.type)) ??
    refuse('It is a web archive with no page.');
  return embedded(page.bytes, page.type);
}
