// Telling notes from the other things that are found in a folder.
import { extname } from 'node:path';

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

export function containerOf(first: Buffer): 'zip' | 'gzip' | undefined {
  const start = first.toString('hex', 0, 4);
  if (start.startsWith('1f8b')) return 'gzip';
  return start === '504b0304' || start === '504b0506' ? 'zip' : undefined;
}

const UNREAD_KINDS: [extensions: string, name: string, advice: string][] = [
  ['odt pages wpd', 'a word processor document', 'Save it as DOCX.'],
  ['ods numbers xlsb', 'a spreadsheet', 'Save it as XLSX or CSV.'],
  ['gif bmp webp heic dcm svg', 'a kind of picture', 'If it is a scan, save it as PDF, TIFF, PNG or JPEG.'],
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
  return /^(?:pdf|png|jpe?g|tiff?|zip|gz|(?:doc|xls)[xm])$/.test(extension)
    ? `It is damaged or empty: it does not start as a .${extension} file does.`
    : null;
}

/** Why decoded bytes are not text, or null. A few stray control characters are common in exported notes. */
export function notText(text: string): string | null {
  const sample = text.slice(0, 4096);
  /* eslint-disable no-control-regex */
  if (/^(?:[^\0]\0|\0[^\0])+$/.test(sample.slice(0, 8))) {
    return 'It looks like UTF-16 with no byte-order mark, or UTF-32. Choose its encoding, such as UTF-16LE.';
  }
  const unpadded = /[^\0]/.test(sample) ? sample.replace(/(?<!\0)\0+$/, '') : sample;
  const controls = unpadded.match(/[\0-\x08\x0E-\x19\x1C-\x1F]/g)?.length ?? 0;
  /* eslint-enable no-control-regex */
  return controls > 2 && controls > unpadded.length / 50 ? 'It is a binary file, not text.' : null;
}
