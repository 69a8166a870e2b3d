import { createReadStream, readFileSync, statSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { UserError } from '../../contract/errors.ts';
import type { ImportFormat, ImportLine, SpanTally } from '../../contract/importing.ts';
import { findLayout, type Layout } from './conll-layout.ts';
import { decode, type Decoded } from './decode.ts';
import { extensionOf, notText, unsupportedKind } from './file-kinds.ts';
import { emptyTally, Ledger, type ReadDocument } from './ledger.ts';
import { MAX_FILE_BYTES, MAX_NOTE_BYTES, MAX_NOTE_CHARACTERS } from './limits.ts';
import { parseBrat, readBrat } from './read-brat.ts';
import { readConll } from './read-conll.ts';
import { looksLikePubTator, readPubTator } from './read-pubtator.ts';
import type { Source } from './sources.ts';
import { counted, readFailure } from './wording.ts';

export { checkEncoding } from './decode.ts';
export { findSources } from './sources.ts';
export type { ReadDocument, Source };

/** A file's `spans` are those of its documents, and any that belong to none. */
export type ReadItem =
  | {
      kind: 'file';
      path: string;
      format: ImportFormat;
      encoding: string;
      documents: ReadDocument[];
      lines: ImportLine[];
      spans: SpanTally;
    }
  | { kind: 'skipped'; path: string; reason: string; spans: SpanTally };

export interface ReadOptions {
  encoding?: string;
  /** False reads the text alone. */
  annotations?: boolean;
}

type Recognised = { format: 'text' | 'brat' | 'pubtator' } | { format: 'conll'; layout: Layout };

const CONLL_EXTENSIONS = /^(?:conll.*|tsv|iob[12]?|bio|bioes|iobes|bilou|bmes)$/;
/** Enough of a large file to tell its format. */
const OPENING_BYTES = 16_384;

function refuse(reason: string | null | undefined): void {
  if (reason) throw new UserError('bad-input', reason);
}

function reasonOf(error: unknown): string {
  return error instanceof UserError ? error.message : readFailure(error);
}

const tooLarge = (what: string, limit: number): string =>
  `It is larger than the limit of ${limit / 1e6} MB for ${what}. Split it into smaller files.`;

function checkedSize(path: string): number {
  const stats = statSync(path);
  // Opening a pipe or a device could wait for ever.
  if (!stats.isFile()) refuse('It is not an ordinary file.');
  if (stats.size > MAX_FILE_BYTES) refuse(tooLarge('a file', MAX_FILE_BYTES));
  return stats.size;
}

async function readAnnotationFile(path: string, encoding: string | undefined): Promise<string> {
  checkedSize(path);
  const { text } = decode(readFileSync(path), encoding);
  refuse(notText(text));
  return text;
}

function recognise({ path, format, annotationPath }: Source, text: string): Recognised {
  const paired = annotationPath !== undefined && (format ?? 'brat') === 'brat';
  refuse(unsupportedKind({ text }, paired || format !== undefined) ?? notText(text));
  if (paired) return { format: 'brat' };
  if (format === 'text' || format === 'brat') return { format: 'text' };
  const extension = extensionOf(path);
  if (format === 'pubtator' || (!format && (extension === 'pubtator' || looksLikePubTator(text)))) {
    return { format: 'pubtator' };
  }
  const declared = format === 'conll' || CONLL_EXTENSIONS.test(extension);
  const layout = findLayout(text, declared);
  if (layout) return { format: 'conll', layout };
  if (declared) {
    if (text.trim() === '') refuse('It is empty.');
    refuse(
      'It is not CoNLL: it has no column of tags such as O and B-drug. Chartmark does not read other tables.',
    );
  }
  return { format: 'text' };
}

async function readText(source: Source, encoding: string | undefined): Promise<Decoded> {
  refuse(
    source.problem ?? unsupportedKind({ extension: extensionOf(source.path) }, source.format !== undefined),
  );
  if (checkedSize(source.path) > MAX_NOTE_BYTES) {
    const opening = await buffer(createReadStream(source.path, { end: OPENING_BYTES - 1 }));
    const { format } = recognise(source, decode(opening, encoding).text);
    if (format === 'text' || format === 'brat') refuse(tooLarge('one note', MAX_NOTE_BYTES));
  }
  // Not on the thread pool: while all cores are tagging, the four waits for it take longer than the read.
  return decode(readFileSync(source.path), encoding);
}

async function readDocuments(
  source: Source,
  { encoding, annotations = true }: ReadOptions,
): Promise<ReadItem> {
  const { path, id, annotationPath } = source;
  if (extensionOf(path) === 'ann')
    refuse('It is an annotation file with no text: no .txt of the same name is beside it.');
  const decoded = await readText(source, encoding);
  const { text } = decoded;
  const found = recognise(source, text);
  let ledger = new Ledger(path);

  if (found.format === 'conll') readConll(id, text, found.layout, ledger);
  else if (found.format === 'pubtator') readPubTator(text, ledger);
  else if (found.format === 'brat' && annotations) {
    const annotationText = await readAnnotationFile(annotationPath!, encoding).catch((error) => {
      throw new UserError('bad-input', `Its .ann file cannot be used. ${reasonOf(error)}`);
    });
    readBrat(id, decoded, annotationText, ledger);
  } else ledger.addDocument(id, text, null);

  if (ledger.documents.some(({ document }) => document.text.length > MAX_NOTE_CHARACTERS)) {
    refuse(`It has a note longer than the limit of ${counted(MAX_NOTE_CHARACTERS, 'character')}.`);
  }
  if (!annotations) {
    const { documents } = ledger;
    ledger = new Ledger(path);
    for (const { document } of documents) ledger.addDocument(document.id, document.text, null);
  } else if (annotationPath && found.format !== 'brat') {
    ledger.remark(`Its .ann file was not read, because the format "${found.format}" was chosen.`);
  }
  if (text.includes('\uFFFD')) {
    ledger.remark(
      `Read as ${decoded.encoding}, it has unreadable characters (\uFFFD). Another encoding may suit it.`,
    );
  }
  const { documents, lines, spans } = ledger;
  return { kind: 'file', path, format: found.format, encoding: decoded.encoding, documents, lines, spans };
}

/** The brat spans that are lost with a skipped file. */
async function spansLostWith(source: Source, options: ReadOptions): Promise<SpanTally> {
  const path = extensionOf(source.path) === 'ann' ? source.path : source.annotationPath;
  if (!path || options.annotations === false) return emptyTally();
  const { length } = parseBrat(await readAnnotationFile(path, options.encoding).catch(() => '')).claims;
  return { ...emptyTally(), read: length, dropped: length };
}

/** Reads one source. A file that cannot be read is a `skipped` item, never an exception. */
export async function readSource(source: Source, options: ReadOptions = {}): Promise<ReadItem> {
  try {
    return await readDocuments(source, options);
  } catch (error) {
    const spans = await spansLostWith(source, options);
    return { kind: 'skipped', path: source.path, reason: reasonOf(error), spans };
  }
}
