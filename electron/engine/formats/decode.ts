// Turns bytes into text.
import { isUtf8 } from 'node:buffer';
import { getEncoding } from 'encoding-sniffer/sniffer';
import iconv from 'iconv-lite';
import { UserError } from '../../contract/errors.ts';
import { refuse } from './wording.ts';

export interface Decoded {
  /** Without a byte-order mark; line ends as they were. */
  text: string;
  encoding: string;
  hadByteOrderMark: boolean;
}

export function checkEncoding(name: string): void {
  // iconv-lite also knows these two, which turn bytes into digits and not into text.
  if (!iconv.encodingExists(name) || /^(base.?64|hex)$/i.test(name)) {
    throw new UserError('usage', `"${name}" is not a known encoding. Try UTF-8, UTF-16LE or windows-1252.`);
  }
}

/**
 * UTF-8 if `bytes` are valid as that. Otherwise the library reads the byte-order mark, XML declaration or HTML `<meta>`
 * at the file's `start`, and gives Windows-1252 where there is none. Statistical detectors misread the µ and ° of short notes.
 */
export function encodingOf(bytes: Buffer, start = bytes): string {
  if (isUtf8(bytes)) return 'UTF-8';
  const declared = getEncoding(start);
  // An editor that saves a file as "ANSI" drops its byte-order mark, but leaves a declaration of UTF-8.
  return declared === 'UTF-8' && start[0] !== 0xef ? 'windows-1252' : declared;
}

export function decode(bytes: Buffer, encoding = encodingOf(bytes)): Decoded {
  if (!iconv.encodingExists(encoding))
    refuse('Its encoding is not one that Chartmark can read. Save it as UTF-8.');
  const text = iconv.decode(bytes, encoding, { stripBOM: false });
  const hadByteOrderMark = text.startsWith('\uFEFF');
  return { text: hadByteOrderMark ? text.slice(1) : text, encoding, hadByteOrderMark };
}

/** Western text has hardly any runs of four different characters outside ASCII. Another alphabet, misread, is full of them. */
const MISREAD_RUN = /(?:(\P{ASCII})(?!\1)){4}/gu;

/** For text that was read as Windows-1252 for want of anything better. */
export function checkAlphabet(text: string): void {
  if ((text.match(MISREAD_RUN)?.length ?? 0) > text.length / 100)
    refuse(
      'It seems to be in an older encoding of another alphabet. Choose its encoding, or save it as UTF-8.',
    );
}

/** CR CR LF, which a double conversion leaves, is one line end. */
export function linesOf(text: string): string[] {
  return text.split(/\r{0,2}\n|\r/);
}
