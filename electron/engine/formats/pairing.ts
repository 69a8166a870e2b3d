// Which annotation files go with which note, in a folder or an archive.
import { basename, dirname } from 'node:path';
import { extensionOf, isSystemFile, withoutExtension } from './file-kinds.ts';
import type { Source } from './sources.ts';

const NOTE_EXTENSIONS = ['txt', 'text', '', 'md', 'note'];

const folded = (name: string): string => name.normalize().toLowerCase();

/** The `.ann` of each text among one folder's names. An exact name is preferred to one in another letter case. */
export function pairAnnotations(names: string[]): Map<string, string> {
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

export const I2B2_FILE = /\.(?:con|ast|rel|entries|m)$/i;
/** What i2b2 2012 puts beside each XML file, which holds the same. */
const BESIDE_2012 = /(?<=\.xml)\.(?:txt|extent|tlink)$/i;

/** The name of a note, or of the note that an i2b2 file is for. In 2009's files that ends at the first dot or underscore. */
export function i2b2StemOf(path: string): string {
  const name = folded(basename(path));
  return /\.(?:entries|m)$/.test(name)
    ? name.replace(/(?:_gold|\.i2b2)?\.entries$|\..*/, '')
    : withoutExtension(name);
}

/** The places near a file, the nearest first: its own folder, and then all that is below that and each folder above. */
function placesNear(path: string): string[] {
  const folders = dirname(path).split(/[\\/]/);
  const below = folders.map((_, at) => `below ${folders.slice(0, at + 1).join('/')}`);
  return [`in ${folders.join('/')}`, ...below.reverse(), 'anywhere'];
}

/** Finds, among notes of one name, those that are nearest to a path. */
function nearestAmong(notes: Source[]): (path: string) => Source[] {
  const byPlace = new Map<string, Source[]>();
  for (const note of notes)
    for (const place of placesNear(note.path)) byPlace.getOrInsert(place, []).push(note);
  return (path) => byPlace.get(placesNear(path).find((place) => byPlace.has(place))!) ?? [];
}

/** i2b2 keeps notes and annotations in folders of their own, so each file goes with the nearest note of its name. */
export function withI2b2Files(sources: Source[]): Source[] {
  if (!sources.some(({ path }) => I2B2_FILE.test(path) || BESIDE_2012.test(path))) return sources;
  const paths = new Set(sources.map(({ path }) => path));
  const notes = Map.groupBy(
    sources.filter(
      ({ path, annotationPath }) => !annotationPath && NOTE_EXTENSIONS.includes(extensionOf(path)),
    ),
    ({ path }) => i2b2StemOf(path),
  );
  const finders = new Map<Source[], (path: string) => Source[]>();
  return sources.filter((source) => {
    const { path } = source;
    if (BESIDE_2012.test(path) && paths.has(path.replace(BESIDE_2012, '')))
      source.problem = 'It repeats the i2b2 2012 XML file beside it, which is read instead.';
    if (!I2B2_FILE.test(path)) return true;
    const stem = i2b2StemOf(path);
    const named =
      notes.get(stem) ?? (/\.(?:entries|m)$/i.test(path) ? notes.get(stem.split('_')[0]) : undefined) ?? [];
    const nearest = named.length > 1 ? finders.getOrInsertComputed(named, nearestAmong)(path) : named;
    if (nearest.length === 1) (nearest[0].i2b2Paths ??= []).push(path);
    else if (nearest.length > 1)
      source.problem =
        'It is an i2b2 annotation file, and several notes have its name. Import it with only one of them.';
    else
      source.problem =
        'It is an i2b2 annotation file, and no note of its name is being imported. Choose the folder that holds both.';
    return nearest.length !== 1;
  });
}

/** An archive's entries, as the files of a folder would be. */
export function sourcesAmong(names: string[], archive: Source): Source[] {
  const kept = names.filter((name) => !name.split('/').some(isSystemFile)).sort();
  const pairs = pairAnnotations(kept);
  const paired = new Set(pairs.values());
  const sources = kept
    .filter((name) => !paired.has(name))
    .map((path): Source => ({
      path,
      id: `${archive.id}/${withoutExtension(path)}`,
      annotationPath: pairs.get(path),
      format: archive.format,
    }));
  return archive.format ? sources : withI2b2Files(sources);
}
