// Finds the reader of a file, once any gzip around it is off.
import { firstBytes, type Content } from './containers/content.ts';
import { gunzipped } from './containers/gzip.ts';
import { OPENING_BYTES, TextFile } from './containers/text-file.ts';
import type { Archive } from './containers/zip.ts';
import { RTF_OPENING } from './documents/embedded.ts';
import { plainText, textReader } from './documents/format.ts';
import { containerOf, notText, unreadBinary, unreadKind } from './file-kinds.ts';
import { readers } from './formats.ts';
import { hasRecordsInLines } from './jsonl/recognise.ts';
import type { Answer, Match, Reader, ReadOptions, TextProbe } from './reader.ts';
import { sampleOf } from './sample.ts';
import type { Source } from './sources.ts';
import { namedIn } from './tables/columns.ts';
import { refuse } from './wording.ts';

/** `file` is there for a text format. */
export type Found = Match & { reader: Reader; content: Content; file?: TextFile; archive?: Archive };
/** A ZIP file that no reader recognises is an archive of other files. */
export type Recognised = Found | { archive: Archive };

const JSON_SAMPLE = { records: 200, characters: 5_000_000 };
const JSON_OPENING = /^\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:/;

export async function firstMatch(
  among: Reader[],
  ask: (reader: Reader) => Answer | Promise<Answer>,
): Promise<(Match & { reader: Reader }) | undefined> {
  for (const reader of among) {
    const answer = ask(reader);
    // Awaiting every reader's plain answer would slow a folder of small notes.
    const match = answer instanceof Promise ? await answer : answer;
    if (match) return { ...match, reader };
  }
  return undefined;
}

const readerByExtension = (extension: string): Reader | undefined =>
  readers.find(({ extensions }) => extensions?.test(extension));

async function firstRecords(file: TextFile): ReturnType<TextProbe['records']> {
  const { isObject, jsonRecords } = await import('./json.ts');
  let characters = 0;
  const first = await sampleOf(jsonRecords(file), (records) => {
    characters += JSON.stringify(records.at(-1)).length;
    return records.length >= JSON_SAMPLE.records || characters > JSON_SAMPLE.characters;
  });
  const sample = first.map(({ value }) => value).filter(isObject);
  if (sample.length > 0) return sample;
  refuse(file.opening.trim() === '' ? 'It is empty.' : 'It holds no JSON objects, or is damaged.');
}

/** Goes by what a file holds as well as by its name, which can mislead: many an `.rtf` is plain text. */
export async function probeOf(file: TextFile, source: Source, named: string[]): Promise<TextProbe> {
  const { extension } = file.content;
  const start = file.opening.slice(0, 1000);
  const isJson =
    JSON_OPENING.test(start) || /^(?:json|jsonl|ndjson)$/.test(extension) || hasRecordsInLines(file);
  const isMarkup = !isJson && /^\s*</.test(start);
  let records: ReturnType<TextProbe['records']> | undefined;
  return {
    file,
    source,
    named,
    declared: source.format ?? readerByExtension(extension)?.name,
    isJson,
    records: async () => (isJson ? (records ??= firstRecords(file)) : []),
    xmlRoot: isMarkup ? (await import('./documents/xml.ts')).rootNameOf(file.opening) : undefined,
  };
}

export function isXml({ opening, content }: TextFile): boolean {
  const start = /^(?:xml|xmi|c?cda)$/.test(content.extension) ? /^\s*</ : /^\s*<\?xml/;
  return start.test(opening.slice(0, 1000));
}

async function recogniseText(
  file: TextFile,
  source: Source,
  named: string[],
): Promise<Match & { reader: Reader }> {
  const probe = await probeOf(file, source, named);
  const chosenFirst = [...readers.filter(({ name }) => name === source.format), ...readers];
  const recognised = await firstMatch(chosenFirst, (reader) => reader.recognise?.(probe));
  if (recognised) return recognised;
  if (isXml(file))
    refuse(
      'It is XML, but not CDA, BioC or i2b2 2012. HL7 v2 and FHIR are read in their usual forms, not as XML.',
    );
  return (
    (await firstMatch(readers, (reader) => reader.guess?.(probe))) ?? {
      ...plainText(file),
      reader: textReader,
    }
  );
}

async function recogniseZip(content: Content, first: Buffer, named: string[]): Promise<Recognised> {
  using held = new DisposableStack();
  const archive = held.use(await (await import('./containers/zip.ts')).openZip(content));
  const { entries } = archive;
  const found = await firstMatch(readers, (reader) =>
    reader.recogniseBinary?.({ content, first, entries, named }),
  );
  if (!found && entries.has('[Content_Types].xml'))
    refuse('It is an Office file that is neither a Word document nor an XLSX workbook.');
  held.move();
  return found ? { ...found, content, archive } : { archive };
}

/** The caller disposes of an `archive`. */
export async function recognise(content: Content, source: Source, options: ReadOptions): Promise<Recognised> {
  const { extension } = content;
  const named = (options.tables ?? []).flatMap(namedIn);
  const isReadAsText = source.format === 'text' && /^(?:eml|mht|svg)$/.test(extension);
  const unread = isReadAsText || readerByExtension(extension) ? null : unreadKind(extension);
  if (unread) refuse(unread);
  const first = await firstBytes(content, OPENING_BYTES);
  if (containerOf(first) === 'gzip') return recognise(gunzipped(content), source, options);
  if (containerOf(first) === 'zip') return recogniseZip(content, first, named);
  const binary = await firstMatch(readers, (reader) => reader.recogniseBinary?.({ content, first, named }));
  if (binary) return { ...binary, content };
  const damage = unreadBinary(first, extension);
  if (damage) refuse(damage);
  const file = new TextFile(content, first, options.encoding);
  const reason = RTF_OPENING.test(file.opening) ? null : notText(file.opening);
  return reason ? refuse(reason) : { ...(await recogniseText(file, source, named)), content, file };
}
