import { lstatSync, readdirSync, realpathSync, statSync, type Dirent, type Stats } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { UserError } from '../../contract/errors.ts';
import type { ImportFormat } from '../../contract/importing.ts';
import { extensionOf, isLitter, withoutExtension } from './file-kinds.ts';
import { readFailure } from './wording.ts';

/** One thing to read. It is plain data, so a job can store it. */
export interface Source {
  /** Absolute. An `.ann` file is a source of its own only when it has no text. */
  path: string;
  /** The path below the imported folder, with `/` and without the extension. */
  id: string;
  /** The brat file that goes with it. */
  annotationPath?: string;
  /** The format that the user chose. */
  format?: ImportFormat;
  /** Why it cannot be read, where the walk already showed that. */
  problem?: string;
}

const NOTE_EXTENSIONS = ['txt', 'text', '', 'md', 'note'];

const compare = (a: string, b: string): number => +(a > b) - +(a < b);
const folded = (name: string): string => name.normalize().toLowerCase();

/** The `.ann` of each text among one folder's names. An exact name is preferred to one in another letter case. */
function pairAnnotations(names: string[]): Map<string, string> {
  const pairs = new Map<string, string>();
  const waiting = new Set(names.filter((name) => extensionOf(name) === 'ann'));
  const texts = names
    .filter((name) => NOTE_EXTENSIONS.includes(extensionOf(name)))
    .sort((a, b) => NOTE_EXTENSIONS.indexOf(extensionOf(a)) - NOTE_EXTENSIONS.indexOf(extensionOf(b)));
  const rules = [
    { ofText: withoutExtension, ofAnnotation: withoutExtension },
    { ofText: (name: string) => name, ofAnnotation: withoutExtension },
    {
      ofText: (name: string) => folded(withoutExtension(name)),
      ofAnnotation: (name: string) => folded(withoutExtension(name)),
    },
  ];
  for (const { ofText, ofAnnotation } of rules) {
    if (waiting.size === 0) break;
    const free = Map.groupBy(
      texts.filter((name) => !pairs.has(name)),
      ofText,
    );
    for (const annotation of waiting) {
      const text = free.get(ofAnnotation(annotation))?.shift();
      if (text === undefined) continue;
      pairs.set(text, annotation);
      waiting.delete(annotation);
    }
  }
  return pairs;
}

function listFolder(folder: string): Dirent[] {
  return readdirSync(folder, { withFileTypes: true }).sort((a, b) => compare(a.name, b.name));
}

function pairsAmong(entries: Dirent[]): Map<string, string> {
  return pairAnnotations(entries.filter((entry) => !entry.isDirectory()).map((entry) => entry.name));
}

class Walk {
  readonly sources = new Map<string, Source>();
  /** Followed last, so that a note gets its id from its real folder if that is imported too. */
  readonly linkedFolders: { path: string; prefix: string }[] = [];
  private readonly visited = new Set<string>();
  private readonly partners = new Map<string, Map<string, string>>();

  add(path: string, name: string, rest: Partial<Source>): void {
    if (!this.sources.has(path)) this.sources.set(path, { path, id: withoutExtension(name), ...rest });
  }

  folder(folder: string, prefix: string): void {
    let entries: Dirent[];
    try {
      const real = realpathSync(folder);
      if (this.visited.has(real)) return;
      this.visited.add(real);
      entries = listFolder(folder).filter((entry) => !isLitter(entry.name));
    } catch (error) {
      return this.add(folder, prefix, { problem: readFailure(error) });
    }
    const pairs = pairsAmong(entries);
    const paired = new Set(pairs.values());
    for (const entry of entries) {
      const path = join(folder, entry.name);
      const name = prefix + entry.name;
      const annotation = pairs.get(entry.name);
      if (entry.isDirectory()) this.folder(path, `${name}/`);
      else if (entry.isSymbolicLink() && isFolder(path)) this.link(path, name);
      else if (annotation) this.add(path, name, { annotationPath: join(folder, annotation) });
      else if (!paired.has(entry.name)) this.add(path, name, {});
    }
  }

  /** A file named by itself still brings its partner, whichever of the two was named. */
  file(path: string): void {
    const folder = dirname(path);
    const partner = this.partnersIn(folder).get(basename(path));
    if (!partner) return this.add(path, basename(path), {});
    const [text, annotation] =
      extensionOf(path) === 'ann' ? [partner, basename(path)] : [basename(path), partner];
    this.add(join(folder, text), text, { annotationPath: join(folder, annotation) });
  }

  private link(path: string, name: string): void {
    const target = realpathSync(path);
    if (this.visited.has(target)) return;
    if (realpathSync(dirname(path)).startsWith(join(target, sep))) {
      this.add(path, name, { problem: 'It is a link to a folder above the one being imported.' });
    } else this.linkedFolders.push({ path, prefix: `${name}/` });
  }

  private partnersIn(folder: string): Map<string, string> {
    let partners = this.partners.get(folder);
    if (partners) return partners;
    try {
      const pairs = [...pairsAmong(listFolder(folder))];
      partners = new Map([...pairs, ...pairs.map(([text, annotation]) => [annotation, text] as const)]);
    } catch {
      // A file may be readable in a folder that cannot be listed.
      partners = new Map();
    }
    this.partners.set(folder, partners);
    return partners;
  }
}

/** False for a broken link too; reading it then says what is wrong. */
function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

function checkExists(path: string): Stats {
  try {
    return lstatSync(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') throw new UserError('not-found', `${path} does not exist.`);
    throw new UserError('no-access', `${path}: ${readFailure(error)}`);
  }
}

/** Every file under `paths`, once, sorted by path. No file is opened. */
export function findSources(paths: string[], { format }: { format?: ImportFormat } = {}): Source[] {
  paths.forEach(checkExists);
  const walk = new Walk();
  // A folder sorts before what it holds, so it is the one that gives the ids.
  for (const path of paths.map((path) => resolve(path)).sort(compare)) {
    if (isFolder(path)) walk.folder(path, '');
    else walk.file(path);
  }
  for (const { path, prefix } of walk.linkedFolders) walk.folder(path, prefix);
  return [...walk.sources.values()]
    .sort((a, b) => compare(a.path, b.path))
    .map((source) => (format ? { ...source, format } : source));
}
