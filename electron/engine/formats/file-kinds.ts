// Telling notes from the other things that are found in a folder.
import { extname } from 'node:path';
import { HTML_OPENING, RTF_OPENING } from './documents/embedded.ts';

const SYSTEM_FILE =
  /^(?:\._.*|~\$.*|\.~lock\..*|\.ds_store|\.localized|\.directory|(?:eh)?thumbs\.db|desktop\.ini|__macosx|\$recycle\.bin|system volume information|\.trash(?:es|-\d+)?|\.spotlight-v100|\.fseventsd|\.git(?:ignore|attributes|keep)?|\.svn|\.hg|\.stats_cache|(?:annotation|visual|tools|kb_shortcuts)\.conf)$/i;

/** What operating systems, version control and brat leave beside notes. */
export function isSystemFile(name: string): boolean {
  return SYSTEM_FILE.test(name);
}

/** In lower case, without the dot. The end of `note.001` or `visit.2024` is part of the name. */
export function extensionOf(name: string): string {
  const extension = extname(name).slice(1).toLowerCase();
  return /^(?:[a-z][a-z\d]{0,7}|7z)$/.test(extension) ? extension : '';
}

export function withoutExtension(name: string): string {
  const { length } = extensionOf(name);
  return length === 0 ? name : name.slice(0, -length - 1);
}

export function binaryFormatOf(first: Buffer): 'zip' | 'gzip' | 'pdf' | undefined {
  if (first[0] === 0x1f && first[1] === 0x8b) return 'gzip';
  const opening = first.toString('latin1', 0, 100);
  // eslint-disable-next-line no-control-regex
  if (/^PK(?:\x03\x04|\x05\x06)/.test(opening)) return 'zip';
  return /^(?:\xEF\xBB\xBF)?\s*%PDF-\d/.test(opening) ? 'pdf' : undefined;
}

export type MarkupFormat = 'rtf' | 'html' | 'cda' | 'hl7' | 'json' | 'bioc' | 'i2b2-2012' | 'xml';

const XML_ROOTS: Partial<Record<string, MarkupFormat>> = {
  ClinicalDocument: 'cda',
  ClinicalNarrativeTemporalAnnotation: 'i2b2-2012',
  collection: 'bioc',
  html: 'html',
};

/** By what a file holds, since a name can mislead: many an `.rtf` is plain text. */
export async function markupFormatOf(opening: string, extension: string): Promise<MarkupFormat | undefined> {
  const start = opening.slice(0, 1000);
  if (RTF_OPENING.test(start)) return 'rtf';
  if (
    /^\s*(?:MSH|FHS|BHS)[^\w\s]{4}/.test(start) ||
    (extension === 'hl7' && /^[^\S\r\n]*MSH\|/m.test(opening))
  )
    return 'hl7';
  if (/^\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:/.test(start) || /^(?:json|jsonl|ndjson)$/.test(extension))
    return 'json';
  if (HTML_OPENING.test(start) || /^x?html?$/.test(extension)) return 'html';
  if (!/^\s*</.test(start)) return undefined;
  const root = (await import('./documents/xml.ts')).rootNameOf(opening);
  const isXml = /^\s*<\?xml/.test(start) || /^(?:xml|xmi|c?cda)$/.test(extension);
  return (
    (root && Object.hasOwn(XML_ROOTS, root) ? XML_ROOTS[root] : undefined) ?? (isXml ? 'xml' : undefined)
  );
}

const UNREAD_KINDS: [extensions: string, name: string, advice: string][] = [
  ['odt pages wpd', 'a word processor document', 'Save it as DOCX.'],
  ['ods numbers xlsb', 'a spreadsheet', 'Save it as XLSX or CSV.'],
  [
    'png jpg jpeg gif bmp tif tiff webp heic dcm svg',
    'an image',
    'Put it through text recognition (OCR) first.',
  ],
  ['wav mp3 m4a mp4 mov avi', 'a recording', ''],
  ['tgz xz bz2 tar 7z rar', 'an archive other than ZIP or gzip', 'Unpack it first.'],
  ['pptx ppt odp', 'a presentation', ''],
  ['db sqlite parquet exe dll chartmark', 'a database, a program or a model', ''],
  ['eml msg mht', 'an e-mail file', 'Save its notes as plain text.'],
  ['partial', 'an unfinished export', ''],
];

/** Why a file with this extension is not read, or null. */
export function unreadKind(extension: string): string | null {
  const kind = UNREAD_KINDS.find(([extensions]) => extensions.split(' ').includes(extension));
  return kind ? `It is ${kind[1]}, which Chartmark does not read. ${kind[2]}`.trimEnd() : null;
}

/** Why a file that is none of the binary formats is not text either, going by its first bytes and its name. Or null. */
export function unreadBinary(first: Buffer, extension: string): string | null {
  if (first.toString('hex', 0, 4) === 'd0cf11e0')
    return /^(?:doc|xls)[xm]$/.test(extension)
      ? 'It is an Office file that is encrypted with a password. Save it without one.'
      : 'It is in an Office format from before 2007, or is encrypted. Save it as DOCX or XLSX, without a password.';
  if (first.toString('latin1', 257, 262) === 'ustar') return unreadKind('tar');
  return /^(?:pdf|zip|gz|(?:doc|xls)[xm])$/.test(extension)
    ? `It is damaged or empty: it does not start as a .${extension} file does.`
    : null;
}

/** Why decoded bytes are not text, or null. A few stray control characters are common in exported notes. */
export function notText(text: string): string | null {
  const sample = text.slice(0, 4096);
  /* eslint-disable no-control-regex */
  if (/^(?:[^\0]\0|\0[^\0])+$/.test(sample.slice(0, 8))) {
    return 'It looks like UTF-16 with no byte-order mark. Choose the encoding UTF-16LE or UTF-16BE.';
  }
  const unpadded = /[^\0]/.test(sample) ? sample.replace(/(?<!\0)\0+$/, '') : sample;
  const controls = unpadded.match(/[\0-\x08\x0E-\x19\x1C-\x1F]/g)?.length ?? 0;
  /* eslint-enable no-control-regex */
  return controls > 2 && controls > unpadded.length / 50 ? 'It is a binary file, not text.' : null;
}
