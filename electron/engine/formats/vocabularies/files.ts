// The files of a vocabulary's folder or archive, each with its opening, by which a format knows its own.
import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { UserError } from '../../../contract/errors.ts';
import { fileContent, firstBytes, type Content } from '../containers/content.ts';
import { gunzipped } from '../containers/gzip.ts';
import { OPENING_BYTES, TextFile } from '../containers/text-file.ts';
import { openZip } from '../containers/zip.ts';
import { containerOf, extensionOf, isSystemFile, notText, unreadBinary, unreadKind } from '../file-kinds.ts';
import { counted, reasonOf, refuse } from '../wording.ts';

/** The largest releases have a few hundred. */
const MOST_FILES = 2000;
const HEAD_CHARACTERS = 16_384;
/** In a folder or an archive, other files are not opened. */
const EXTENSIONS = /^(?:csv|tsv|tab|psv|txt|rrf|obo|xls[xm]?|ods|gz|zip|)$/;
const COMPANIONS = [
  [/^concept\./i, /^concept_(?:synonym|relationship|ancestor)\./i],
  [/^MRCONSO\.RRF/i, /^MR(?:STY|REL|FILES)\.RRF/i],
  [/^RXNCONSO\.RRF/i, /^RXNREL\.RRF/i],
];

export interface ReleaseFile {
  /** Without its folders, or a `.gz`. */
  name: string;
  path: string;
  size: number;
  /** The start of a text file. */
  head: string;
  /** A workbook's parts. */
  entries?: Map<string, Content>;
  /** Why it cannot be read, which matters only if it is needed. */
  problem?: string;
  open(): Promise<TextFile>;
}

export function refuseFile({ name }: Pick<ReleaseFile, 'name'>, reason: string): never {
  refuse(`${name} cannot be imported. ${reason}`);
}

/** Names the file in a refusal that does not. */
export function blame(file: Pick<ReleaseFile, 'name'>, error: unknown): never {
  if (error instanceof UserError && error.code === 'bad-input' && !error.message.startsWith(file.name))
    refuseFile(file, error.message);
  throw error;
}

function checkCount({ length }: unknown[]): void {
  if (length > MOST_FILES)
    refuse(
      `This holds more than ${counted(MOST_FILES, 'file')}. Choose the vocabulary's own folder or file.`,
    );
}

function pathsBelow(folder: string, paths: string[] = []): string[] {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (isSystemFile(entry.name)) continue;
    if (entry.isDirectory()) pathsBelow(join(folder, entry.name), paths);
    else paths.push(join(folder, entry.name));
    checkCount(paths);
  }
  return paths;
}

async function openText(content: Content): Promise<TextFile> {
  const first = await firstBytes(content, OPENING_BYTES);
  if (first.toString('latin1', 0, 5) === '%PDF-') refuse('It is a PDF file, not a vocabulary.');
  const damage = unreadBinary(first, content.extension);
  if (damage) refuse(damage);
  const file = new TextFile(content, first, undefined);
  const reason = file.opening.trim() === '' ? 'It is empty.' : notText(file.opening);
  return reason ? refuse(reason) : file;
}

async function filesIn(path: string, get: () => Content, held: DisposableStack): Promise<ReleaseFile[]> {
  const file = { name: basename(path).replace(/\.gz$/i, ''), path, size: 0, head: '' };
  const notAsText = (problem: string): ReleaseFile => ({ ...file, open: async () => refuse(problem) });
  try {
    const content = get();
    const unread = unreadKind(content.extension);
    if (unread) refuse(unread);
    const container = containerOf(await firstBytes(content, 4));
    if (container === 'gzip') return await filesIn(path, () => gunzipped(content), held);
    if (container !== 'zip') {
      const head = (await openText(content)).opening.slice(0, HEAD_CHARACTERS);
      return [{ ...file, size: content.size ?? 0, head, open: () => openText(content) }];
    }
    const { entries } = held.use(await openZip(content));
    if (entries.has('xl/workbook.xml'))
      return [{ ...notAsText('It is a workbook. Save it as CSV.'), entries }];
    if (entries.has('[Content_Types].xml')) refuse('It is an Office document, not a vocabulary.');
    const inside = [...entries].filter(([name]) => !name.split('/').some(isSystemFile));
    checkCount(inside);
    return await filesAmong(
      inside.map(([, entry]) => [entry.path, () => entry]),
      held,
    );
  } catch (error) {
    return [{ ...notAsText(reasonOf(error)), problem: reasonOf(error) }];
  }
}

async function filesAmong(found: [string, () => Content][], held: DisposableStack): Promise<ReleaseFile[]> {
  const files: ReleaseFile[] = [];
  for (const [path, get] of found.toSorted(([a], [b]) => (a < b ? -1 : 1)))
    if (EXTENSIONS.test(extensionOf(path))) files.push(...(await filesIn(path, get, held)));
  return files;
}

/** The file itself and, if it is the main file of a release, the other parts beside it. */
function withCompanions(path: string): string[] {
  const companions = COMPANIONS.find(([main]) => main.test(basename(path)))?.[1];
  const others = companions ? readdirSync(dirname(path)).filter((name) => companions.test(name)) : [];
  return [path, ...others.map((name) => join(dirname(path), name))];
}

/** Archives stay open until `held` is disposed of. */
export function filesAt(path: string, held: DisposableStack): Promise<ReleaseFile[]> {
  const isFolder = statSync(path).isDirectory();
  const paths = isFolder ? pathsBelow(path) : withCompanions(path);
  if (!isFolder && paths.length === 1) return filesIn(path, () => fileContent(path), held);
  return filesAmong(
    paths.map((each) => [each, () => fileContent(each)]),
    held,
  );
}

const depthOf = ({ path }: ReleaseFile): number => path.split(/[/\\]/).length;

/** The one nearest the top, since a release may have a part of itself in a folder, as RxNorm has in `prescribe`. */
export function topmost(files: ReleaseFile[]): ReleaseFile | undefined {
  const [first, second] = files.toSorted((a, b) => depthOf(a) - depthOf(b));
  if (second && depthOf(first) === depthOf(second))
    refuse(`There are two vocabularies here, ${first.path} and ${second.path}. Import one at a time.`);
  return first;
}

const folderOf = ({ path }: ReleaseFile): string => path.replace(/[^/\\]*$/, '');

export const beside = (main: ReleaseFile, files: ReleaseFile[]): ReleaseFile[] =>
  files.filter((file) => file !== main && folderOf(file) === folderOf(main));
