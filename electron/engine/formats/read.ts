// Reads a file, or each file of an archive, into documents and the lines of a report.
import { basename } from 'node:path';
import type { ImportLine, SpanTally } from '../../contract/importing.ts';
import { finishedName } from '../text/origin.ts';
import { parseBrat } from './brat/read.ts';
import { Collector, emptyTally, type Collected, type ReadDocument, type Steps } from './collector.ts';
import { allBytes, fileContent, type Content } from './containers/content.ts';
import { decode } from './decode.ts';
import { embeddedIn } from './documents/attachments.ts';
import { extensionOf, notText, withoutExtension } from './file-kinds.ts';
import { MAX_FILE_BYTES } from './limits.ts';
import { sourcesAmong } from './pairing.ts';
import { PathPattern } from './path-pattern.ts';
import type { Reader, Reading, ReadOptions } from './reader.ts';
import { recognise, type Found, type Recognised } from './recognise.ts';
import { ScanQueue } from './scans/scan-queue.ts';
import type { Source } from './sources.ts';
import { counted, reasonOf, refuse } from './wording.ts';

export { checkEncoding } from './decode.ts';
export { findSources } from './find-sources.ts';
export type { ReadDocument, ReadOptions, Source };

/**
 * A long file comes as several `part`s before its `file`, each with what is new since the last. `spans` are those of
 * the documents, and any that belong to none.
 */
export type ReadItem =
  | ({ kind: 'part'; path: string; shareRead: number } & Collected)
  | ({ kind: 'file'; path: string; format: string; encoding: string | null } & Collected)
  | { kind: 'skipped'; patient?: string; path: string; reason: string; spans: SpanTally };

type OpenSource = Pick<Reading, 'source' | 'options' | 'annotationText'> & { path: string };
export type Opened = OpenSource & ({ found: Found } | { reason: string });

const PART = { steps: 2000, characters: 2_000_000 };
const MOST_REASONS = 3;

/** `a.txt.gz`, and `a.txt.part` while it is being written, both hold the note `a`. */
function noteIdOf({ path, id }: Source): string {
  if (finishedName(path) !== path) return withoutExtension(extensionOf(path) ? id : finishedName(id));
  return extensionOf(path) === 'gz' ? withoutExtension(id) : id;
}

async function textOfAnnotations(
  path: string,
  contentOf: (path: string) => Content,
  encoding?: string,
): Promise<string> {
  try {
    const { text } = decode(await allBytes(contentOf(path), MAX_FILE_BYTES, 'an annotation file'), encoding);
    const reason = notText(text);
    return reason ? refuse(reason) : text;
  } catch (error) {
    refuse(`${basename(path)} cannot be used. ${reasonOf(error)}`);
  }
}

/** The source itself or, for an archive, all that it holds at any depth. Each is open until the next is asked for. */
export async function* openSource(
  given: Source,
  options: ReadOptions,
  contentOf: (path: string) => Content = fileContent,
  path = given.path,
): AsyncGenerator<Opened> {
  const source = { ...given, id: noteIdOf(given) };
  const annotationText = (other: string): Promise<string> =>
    textOfAnnotations(other, contentOf, options.encoding);
  const reading = { source, options, annotationText, path };
  let found: Recognised;
  try {
    if (source.problem) refuse(source.problem);
    if (extensionOf(source.path) === 'ann')
      refuse('It is an annotation file with no text: no .txt of the same name is beside it.');
    found = await recognise(contentOf(source.path), source, options);
  } catch (error) {
    return yield { ...reading, reason: reasonOf(error) };
  }
  using held = new DisposableStack();
  held.use(found.archive);
  if ('reader' in found) return yield { ...reading, found };
  const { entries } = found.archive;
  const inside = sourcesAmong([...entries.keys()], source);
  if (inside.length === 0) yield { ...reading, reason: 'It is an archive with no files.' };
  for (const inner of inside)
    yield* openSource(inner, options, (name) => entries.get(name)!, entries.get(inner.path)!.path);
}

/** The brat spans that are lost with a skipped file. */
async function spansLostWith({ source, options, annotationText }: OpenSource): Promise<SpanTally> {
  const path = extensionOf(source.path) === 'ann' ? source.path : source.annotationPath;
  if (!path || options.annotations === false) return emptyTally();
  const { length } = parseBrat(await annotationText(path).catch(() => '')).claims;
  return { ...emptyTally(), read: length, dropped: length };
}

function whyNothing(lines: ImportLine[]): string {
  const dropped = lines.filter(({ outcome }) => outcome === 'dropped');
  const reasons = [...new Set((dropped.length > 0 ? dropped : lines).map(({ reason }) => reason))];
  return [...(dropped.length === 1 ? [] : ['It holds no notes.']), ...reasons.slice(0, MOST_REASONS)].join(
    ' ',
  );
}

export async function* readRecords(found: Found, opened: OpenSource, collector: Collector): Steps {
  await using ownQueue = opened.options.readScans ? null : new ScanQueue();
  const readScans = opened.options.readScans ?? ownQueue!.read;
  const embedded: Reading['embedded'] = (remark) => embeddedIn(found.content, remark, readScans);
  if ('read' in found) return yield* (await found.read({ ...opened, collector, embedded })) ?? [];
  const remark = (reason: string): void => collector.remark(reason, null, true);
  const { text, ...details } = await found.narrative(remark, embedded(remark), readScans);
  const isFormatted = found.reader.name !== 'text' && found.reader.name !== 'scan';
  collector.addDocument(opened.source.id, text, null, {
    ...details,
    origin: { ...details.origin, isFormatted },
  });
}

async function* readFile(found: Found, opened: OpenSource, collector: Collector): AsyncGenerator<ReadItem> {
  const { path, source, options } = opened;
  const { reader, file } = found;
  const part = (): ReadItem => ({ kind: 'part', path, shareRead: file?.shareRead ?? 0, ...collector.take() });
  const steps = readRecords(found, opened, collector);
  try {
    for (let step = 1; !(await steps.next()).done; step++)
      if (step % PART.steps === 0 || collector.characters > PART.characters) yield part();
  } catch (error) {
    collector.close();
    if (collector.documentCount === 0) throw error;
    yield part();
    refuse(`${reasonOf(error)} Before that, ${counted(collector.documentCount, 'note')} could be read.`);
  } finally {
    // A cancelled import must not leave the file open.
    await steps.return(undefined);
  }
  collector.close();
  if (collector.documentCount === 0) refuse(whyNothing(collector.take().lines));
  if (source.annotationPath && reader.name !== 'brat' && options.annotations !== false)
    collector.remark('Its .ann file was not read, because it was not read as plain text with annotations.');
  if (file?.hasUnreadableCharacters)
    collector.remark(
      `Read as ${file.encoding}, it has unreadable characters (\uFFFD). Another encoding may suit it.`,
      null,
      true,
    );
  const encoding = file && !reader.hasOwnEncoding ? file.encoding : null;
  yield { kind: 'file', path, format: reader.name, encoding, ...collector.take() };
}

/** A file that cannot be read is a `skipped` item, never an exception. */
async function* readOpened(opened: Opened): AsyncGenerator<ReadItem> {
  const { path, source, options } = opened;
  const named = options.patientFrom && (new PathPattern(options.patientFrom).patientOf(path, source) ?? null);
  try {
    if ('reason' in opened) refuse(opened.reason);
    yield* readFile(opened.found, opened, new Collector(path, options.annotations, named, source.id));
  } catch (error) {
    const spans = await spansLostWith(opened);
    yield { kind: 'skipped', path, reason: reasonOf(error), spans, ...(named && { patient: named }) };
  }
}

export async function* readSource(source: Source, options: ReadOptions = {}): AsyncGenerator<ReadItem> {
  for await (const opened of openSource(source, options)) yield* readOpened(opened);
}

/** Reads the documents of only those files whose format is wanted. */
export type Scan = (isWanted: (reader: Reader) => unknown) => AsyncGenerator<ReadDocument>;

export function scanOf(sources: Source[], options: ReadOptions, onStep: () => Promise<void>): Scan {
  return async function* (isWanted) {
    for (const source of sources)
      for await (const opened of openSource(source, options)) {
        await onStep();
        if (!('found' in opened && isWanted(opened.found.reader))) continue;
        for await (const item of readOpened(opened)) {
          await onStep();
          if (item.kind !== 'skipped') yield* item.documents;
        }
      }
  };
}
