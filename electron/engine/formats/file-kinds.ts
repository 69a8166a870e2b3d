// Telling notes from the other things that are found in a folder.
import { extname } from 'node:path';

const LITTER =
  /^(?:\._.*|~\$.*|\.~lock\..*|\.ds_store|\.localized|\.directory|(?:eh)?thumbs\.db|desktop\.ini|__macosx|\$recycle\.bin|system volume information|\.trash(?:es|-\d+)?|\.spotlight-v100|\.fseventsd|\.git(?:ignore|attributes|keep)?|\.svn|\.hg|\.stats_cache|(?:annotation|visual|tools|kb_shortcuts)\.conf)$/i;

/** What operating systems, version control and brat leave beside notes. */
export function isLitter(name: string): boolean {
  return LITTER.test(name);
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

interface Kind {
  name: string;
  extensions: string;
  opening?: RegExp;
}

const binaryKinds: Kind[] = [
  { name: 'a PDF file', extensions: 'pdf', opening: /^%PDF-\d/ },
  { name: 'a word processor document', extensions: 'doc docx docm odt pages wpd' },
  { name: 'a spreadsheet', extensions: 'xls xlsx xlsm ods numbers' },
  { name: 'an image', extensions: 'png jpg jpeg gif bmp tif tiff webp heic dcm svg' },
  { name: 'a recording', extensions: 'wav mp3 m4a mp4 mov avi' },
  {
    name: 'an archive or an Office file',
    extensions: 'zip gz tgz xz bz2 tar 7z rar pptx',
    opening: /^PK[^\P{Cc}\s]{2}/u,
  },
  { name: 'a database, a program or a model', extensions: 'db sqlite parquet exe dll chartmark' },
];

const structuredKinds: Kind[] = [
  { name: 'a CSV table', extensions: 'csv' },
  { name: 'an RTF document', extensions: 'rtf', opening: /^\s*\{\\rtf/ },
  { name: 'a web page', extensions: 'html htm xhtml mht', opening: /^\s*<(?:!doctype html|html)\b/i },
  { name: 'an XML file', extensions: 'xml ccda cda xmi', opening: /^\s*<(?:\?xml|ClinicalDocument)\b/ },
  { name: 'a JSON file', extensions: 'json jsonl ndjson', opening: /^\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:/ },
  { name: 'an HL7 message', extensions: 'hl7', opening: /^\s*(?:MSH|FHS|BHS)\|\^~/ },
  { name: 'an i2b2 annotation file', extensions: 'con ast rel entries', opening: /^[cm]=".*" \d+:\d+ / },
  { name: 'an e-mail file', extensions: 'eml msg' },
  { name: 'an unfinished export', extensions: 'partial' },
];

/** Why a file with this extension or opening is not read, or null. `anyText` lets structured text through. */
export function unsupportedKind(
  clue: { extension?: string; text?: string },
  anyText: boolean,
): string | null {
  const opening = clue.text?.slice(0, 500) ?? '';
  const kind = [...binaryKinds, ...(anyText ? [] : structuredKinds)].find(
    (kind) => kind.extensions.split(' ').includes(clue.extension ?? '') || kind.opening?.test(opening),
  );
  return kind ? `It is ${kind.name}, which Chartmark does not read. Save its notes as plain text.` : null;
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
