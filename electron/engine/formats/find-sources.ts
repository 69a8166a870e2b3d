// Finds the files to read below the paths that the user gave.
import { lstatSync, readdirSync, realpathSync, statSync, type Dirent } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { UserError } from '../../contract/errors.ts';
import { extensionOf, isSystemFile, withoutExtension } from './file-kinds.ts';
import { choosableReaders, formatNamed } from './formats.ts';
import { I2B2_FILE, i2b2StemOf, pairAnnotations, withI2b2Files } from './pairing.ts';
import { withFoldersAbove } from './path-pattern.ts';
import type { Source } from './sources.ts';
import { readFailure } from './wording.ts';

const compare = (a: string, b: string): number => +(a > b) - +(a < b);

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
  private readonly stems = new Map<string, Map<string, string[]>>();

  add(path: string, name: string, rest: Partial<Source>): void {
    if (!this.sources.has(path)) this.sources.set(path, { path, id: withoutExtension(name), ...rest });
  }

  folder(folder: string, prefix: string): void {
    let entries: Dirent[];
    try {
      const real = realpathSync(folder);
      if (this.visited.has(real)) return;
      this.visited.add(real);
      entries = listFolder(folder).filter((entry) => !isSystemFile(entry.name));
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
    if (!partner) {
      const stem = i2b2StemOf(path);
      const beside = this.namesIn(folder).get(stem) ?? [];
      const isAnnotated = beside.some((name) => I2B2_FILE.test(name));
      for (const name of isAnnotated ? beside : [basename(path)]) this.add(join(folder, name), name, {});
      return;
    }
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
    return this.partners.getOrInsertComputed(folder, () => {
      const pairs = [...pairsAmong(listOrNothing(folder))];
      return new Map([...pairs, ...pairs.map(([text, annotation]) => [annotation, text] as const)]);
    });
  }

  private namesIn(folder: string): Map<string, string[]> {
    return this.stems.getOrInsertComputed(folder, () =>
      Map.groupBy(
        listOrNothing(folder).flatMap((entry) => (entry.isFile() ? entry.name : [])),
        i2b2StemOf,
      ),
    );
  }
}

/** A file may be readable in a folder that cannot be listed. */
function listOrNothing(folder: string): Dirent[] {
  try {
    return listFolder(folder);
  } catch {
    return [];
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

function checkExists(path: string): void {
  try {
    lstatSync(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') throw new UserError('not-found', `${path} does not exist.`);
    throw new UserError('no-access', `${path}: ${readFailure(error)}`);
  }
}

/** Every file under `paths`, once, sorted by path. No file is opened. */
export function findSources(
  paths: string[],
  { format, patientFrom }: { format?: string; patientFrom?: string } = {},
): Source[] {
  if (format !== undefined) formatNamed(choosableReaders, format);
  paths.forEach(checkExists);
  const walk = new Walk();
  // A folder sorts before what it holds, so it is the one that gives the ids.
  const roots = paths.map((path) => resolve(path)).sort(compare);
  for (const path of roots) {
    if (isFolder(path)) walk.folder(path, '');
    else walk.file(path);
  }
  for (const { path, prefix } of walk.linkedFolders) walk.folder(path, prefix);
  const found = [...walk.sources.values()].sort((a, b) => compare(a.path, b.path));
  const sources = format ? found.map((source) => ({ ...source, format })) : withI2b2Files(found);
  return patientFrom ? withFoldersAbove(sources, roots) : sources;
}
