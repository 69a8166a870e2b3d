// The Base64 in which messages carry documents. Node's own decoder takes anything, and makes noise of what is not Base64.
import { isUtf8 } from 'node:buffer';
import type { Remark } from '../documents/embedded.ts';
import { refuse } from '../wording.ts';

/** The first characters of a PDF, RTF, ZIP, gzip, markup, TIFF, PNG or JPEG file in Base64. */
export const STARTS_A_FILE = /^\s*(?:JVBER|e1xyd|UEsDB|H4sI|PD94b|PCFET|PGh0b|SUkqA|TU0AK|iVBOR|\/9j\/)/;
const OUTSIDE_ALPHABET = /[^\w+/=\s-]/;
const DATA_ADDRESS = /^\s*data:[^,]{0,200};base64,/i;
const MOST_LAYERS = 4;
const SAMPLE = 4000;
/** No word is as long as this, and no line of Base64 is shorter. */
const LONGER_THAN_WORDS = /[\w+/-]{40}/;

/** Pieces that were encoded one by one have padding between them, at which Node would stop. */
const decoded = (data: string): Buffer =>
  Buffer.concat(data.split(/=+/).map((piece) => Buffer.from(piece, 'base64')));

const isPlainText = (bytes: Buffer): boolean => isUtf8(bytes) && !/[^\P{Cc}\s]/u.test(bytes.toString());

/** Whether what should be a document or a text is in fact Base64. */
export function isBase64(text: string): boolean {
  const sample = text.slice(0, SAMPLE).trim();
  if (sample.length < 8 || /[^\w+/=\s-]|[^\s=] +\S/.test(sample) || OUTSIDE_ALPHABET.test(text)) return false;
  if (STARTS_A_FILE.test(sample)) return true;
  if (!/[a-z]/.test(sample) || !/.[A-Z]/.test(sample)) return false;
  if (LONGER_THAN_WORDS.test(sample) && /\d/.test(sample)) return true;
  const bytes = decoded(sample);
  return sample.length % 4 === 0 && isPlainText(bytes) && /\p{L}{4}|\p{L} \p{L}/u.test(bytes.toString());
}

function areWords(data: string): boolean {
  const sample = data.slice(0, SAMPLE).trim();
  if (OUTSIDE_ALPHABET.test(sample))
    return /^[<{%]/.test(sample) || !LONGER_THAN_WORDS.test(sample.slice(0, 200));
  const isWritten = /^[A-Z]?[a-z]+$|^[A-Z]+$|\S\s+\S/.test(sample) && !LONGER_THAN_WORDS.test(sample);
  return isWritten && !STARTS_A_FILE.test(sample) && !isPlainText(decoded(sample));
}

/** The bytes of data that is said to be Base64. */
export function fromBase64(given: string, remark: Remark): Buffer {
  const data = given.replace(DATA_ADDRESS, '');
  if (areWords(data)) {
    remark('Data that is marked as Base64 is not, and was read as it stands.');
    return Buffer.from(data);
  }
  if (OUTSIDE_ALPHABET.test(data))
    refuse('What it embeds is damaged: it has characters that are not Base64.');
  if (!data.includes('=') && data.replace(/\s+/g, '').length % 4 === 1)
    remark('Its Base64 data is cut short, so the end of the text may be missing.');
  let bytes = decoded(data);
  for (let layers = 1; isBase64(bytes.toString('latin1', 0, SAMPLE)); layers++) {
    const inner = bytes.toString('latin1');
    if (!isBase64(inner)) break;
    if (layers === MOST_LAYERS) refuse(`What it embeds is in Base64 more than ${MOST_LAYERS} times over.`);
    if (layers === 1) remark('A document was in Base64 more than once, and was decoded again.');
    bytes = decoded(inner);
  }
  return bytes;
}

/** The bytes of data that is said to be plain. */
export function fromPlain(data: string, remark: Remark): Buffer {
  if (!isBase64(data)) return Buffer.from(data);
  remark('Data that is marked as plain text is in Base64, and was decoded.');
  return fromBase64(data, remark);
}
