// Reads a file, or each file of an archive, into documents and the lines of a report.
import type { ImportLine, SpanTally } from '../../contract/importing.ts';
import { finishedName } from '../text/origin.ts';
import { fileContent, type Content } from './containers/content.ts';
import { extensionOf, withoutExtension } from './file-kinds.ts';
import { emptyTally, Collector, type Collected, type ReadDocument } from './collector.ts';
import { sourcesAmong } from './pairing.ts';
import { PathPattern } from './path-pattern.ts';
import { parseBrat } from './brat/read.ts';
import { annotationText, readRecords, type Reading } from './read-records.ts';
import { recognise, type ReadOptions, type Recognised } from './recognise.ts';
import type { Source } from './sources.ts';
import { counted, reasonOf, refuse } from './wording.ts';

export { checkEncoding } from './decode.ts';
export { findSources } from './find-sources.ts';
export type { ReadDocument, Source };

export type ReadFormat = Exclude<Recognised['format'], 'zip'>;

/**
 * A long file comes as several `part`s before its `file`, each with what is new since the last. `spans` are those of
 * the documents, and any that belong to none.
 */
export type ReadItem =
  | ({ kind: 'part'; path: string; shareRead: number } & Collected)
  | ({ kind: 'file'; path: string; format: ReadFormat; encoding: string | null } & Collected)
  | { kind: 'skipped'; patient?: string; path: string; reason: string; spans: SpanTally };

export type Opened = Omit<Reading, 'collector'> & { path: string } & (
    { found: Exclude<Recognised, { format: 'zip' }> } | { reason: string }
  );

const PART = { steps: 2000, characters: 2_000_000 };
const MOST_REASONS = 3;

/** `a.txt.gz`, and `a.txt.part` while it is being written, both hold the note `a`. */
function noteIdOf({ path, id }: Source): string {
  if (finishedName(path) !== path) return withoutExtension(extensionOf(path) ? id : finishedName(id));
  return extensionOf(path) === 'gz' ? withoutExtension(id) : id;
}

/** The source itself or, for an archive, all that it holds at any depth. Each is open until the next is asked for. */
export async function* openSource(
  given: Source,
  options: ReadOptions,
  contentOf: (path: string) => Content = fileContent,
  path = given.path,
): AsyncGenerator<Opened> {
  const source = { ...given, id: noteIdOf(given) };
  const reading = { source, options, contentOf, path };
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
  if ('archive' in found) held.use(found.archive);
  if (found.format !== 'zip') return yield { ...reading, found };
  const { entries } = found.archive;
  const inside = sourcesAmong([...entries.keys()], source);
  if (inside.length === 0) yield { ...reading, reason: 'It is an archive with no files.' };
  for (const inner of inside)
    yield* openSource(inner, options, (name) => entries.get(name)!, entries.get(inner.path)!.path);
}

/** The brat spans that are lost with a skipped file. */
async function spansLostWith(reading: Omit<Reading, 'collector'>): Promise<SpanTally> {
  const { source, options } = reading;
  const path = extensionOf(source.path) === 'ann' ? source.path : source.annotationPath;
  if (!path || options.annotations === false) return emptyTally();
  const { length } = parseBrat(await annotationText(path, reading).catch(() => '')).claims;
  return { ...emptyTally(), read: length, dropped: length };
}

function whyNothing(lines: ImportLine[]): string {
  const dropped = lines.filter(({ outcome }) => outcome === 'dropped');
  const reasons = [...new Set((dropped.length > 0 ? dropped : lines).map(({ reason }) => reason))];
  return [...(dropped.length === 1 ? [] : ['It holds no notes.']), ...reasons.slice(0, MOST_REASONS)].join(
    ' ',
  );
}

async function* readFile(
  found: Exclude<Recognised, { format: 'zip' }>,
  path: string,
  reading: Reading,
): AsyncGenerator<ReadItem> {
  const { source, collector } = reading;
  const file = 'file' in found ? found.file : undefined;
  const part = (): ReadItem => ({ kind: 'part', path, shareRead: file?.shareRead ?? 0, ...collector.take() });
  const steps = readRecords(found, reading);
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
  if (collector.documentCount === 0 && found.format !== 'conll') refuse(whyNothing(collector.take().lines));
  if (source.annotationPath && found.format !== 'brat' && reading.options.annotations !== false)
    collector.remark('Its .ann file was not read, because it was not read as plain text with annotations.');
  if (file?.hasUnreadableCharacters)
    collector.remark(
      `Read as ${file.encoding}, it has unreadable characters (\uFFFD). Another encoding may suit it.`,
      null,
      true,
    );
  yield {
    kind: 'file',
    path,
    format: found.format,
    encoding: found.format === 'rtf' ? null : (file?.encoding ?? null),
    ...collector.take(),
  };
}

/** A file that cannot be read is a `skipped` item, never an exception. */
export async function* readOpened(opened: Opened): AsyncGenerator<ReadItem> {
  const { path, source, options } = opened;
  const named = options.patientFrom && (new PathPattern(options.patientFrom).patientOf(path, source) ?? null);
  try {
    if ('reason' in opened) refuse(opened.reason);
    yield* readFile(opened.found, path, {
      ...opened,
      collector: new Collector(path, options.annotations, named, source.id),
    });
  } catch (error) {
    const spans = await spansLostWith(opened);
    yield { kind: 'skipped', path, reason: reasonOf(error), spans, ...(named && { patient: named }) };
  }
}

export async function* readSource(source: Source, options: ReadOptions = {}): AsyncGenerator<ReadItem> {
  for await (const opened of openSource(source, options)) yield* readOpened(opened);
}
