import { isUtf8 } from 'node:buffer';
import chardet from 'chardet';
import iconv from 'iconv-lite';
import { UserError } from '../../contract/errors.ts';

export interface Decoded {
  /** Without a byte-order mark; line ends as they were. */
  text: string;
  encoding: string;
  hadByteOrderMark: boolean;
}

/** The few accents of an English note cannot tell these apart. */
const LATIN = /^(?:ISO-8859-[129]|windows-125[047])$/;

export function checkEncoding(name: string): void {
  // iconv-lite also knows these two, which turn bytes into digits and not into text.
  if (!iconv.encodingExists(name) || /^(base.?64|hex)$/i.test(name)) {
    throw new UserError('usage', `"${name}" is not a known encoding. Try UTF-8, UTF-16LE or windows-1252.`);
  }
}

export function decode(bytes: Buffer, chosen: string | undefined): Decoded {
  // chardet takes some short UTF-8 notes for Latin-1, and is slower than tagging them.
  const encoding =
    chosen ??
    (isUtf8(bytes) ? 'UTF-8' : (chardet.detect(bytes)?.replace(LATIN, 'windows-1252') ?? 'unknown'));
  if (!iconv.encodingExists(encoding)) {
    throw new UserError('bad-input', 'Its encoding is not one that Chartmark can read. Save it as UTF-8.');
  }
  const text = iconv.decode(bytes, encoding, { stripBOM: false });
  const hadByteOrderMark = text.startsWith('\uFEFF');
  return { text: hadByteOrderMark ? text.slice(1) : text, encoding, hadByteOrderMark };
}

/** CR CR LF, which a double conversion leaves, is one line end. */
export function linesOf(text: string): string[] {
  return text.split(/\r{0,2}\n|\r/);
}
