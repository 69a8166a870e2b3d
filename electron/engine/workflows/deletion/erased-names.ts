// Tells which paths and sentences name notes that have been deleted, or their patient. A file's name is often a person's.
import { dirname } from 'node:path';

/** A shorter id turns up by chance, as the 12 of "batch-12". */
const DISTINCT_LENGTH = 4;

interface ErasedNote {
  ids: string[];
  source: string;
}

function* withFolders(path: string): Generator<string> {
  yield path;
  if (dirname(path) !== path) yield* withFolders(dirname(path));
}

/** Matches any of these, but not inside a longer word or number. */
function anyOf(words: Iterable<string>): RegExp {
  const choices = [...new Set(words)].map((word) => RegExp.escape(word)).join('|');
  return new RegExp(choices ? `(?<![\\p{L}\\p{N}])(?:${choices})(?![\\p{L}\\p{N}])` : '(?!)', 'u');
}

export class ErasedNames {
  /** Those from which only deleted notes came. */
  readonly files: string[];
  /** The files and folders of the notes that stay. These are in the workspace in any case. */
  readonly #kept = new Set<string>();
  readonly #sources: Set<string>;
  /** The highest files and folders from which only deleted notes came. */
  readonly #places = new Set<string>();
  readonly #ids: Set<string>;
  readonly #patterns: Record<'distinctId' | 'inSentence', RegExp>;

  constructor(notes: ErasedNote[], patientIds: string[], keptSources: Iterable<string>) {
    for (const source of keptSources) {
      for (const path of withFolders(source)) {
        if (this.#kept.has(path)) break;
        this.#kept.add(path);
      }
    }
    this.#sources = new Set(notes.map(({ source }) => source));
    this.files = [...this.#sources].filter((source) => !this.#kept.has(source));
    for (const source of this.files) {
      const place = [...withFolders(source)].findLast((path) => !this.#kept.has(path));
      if (place) this.#places.add(place);
    }
    const ids = [...notes.flatMap((note) => note.ids), ...patientIds].filter(Boolean);
    const isDistinct = (id: string): boolean => id.length >= DISTINCT_LENGTH;
    this.#ids = new Set(ids);
    this.#patterns = {
      distinctId: anyOf(ids.filter(isDistinct)),
      // A note's id can be an ordinary word, so in a sentence it counts only in quotation marks.
      inSentence: anyOf([...ids.map((id) => `"${id}"`), ...patientIds.filter(isDistinct)]),
    };
  }

  isId(text: string): boolean {
    return this.#ids.has(text);
  }

  /** Whether a path has one of the ids in it. */
  hasId(path: string): boolean {
    if (this.#kept.has(path)) return false;
    return this.#patterns.distinctId.test(path) || this.#ids.has(path.split(/[\\/]/).at(-1)!.split('.')[0]);
  }

  /** For a path that was read. A file that could not be, in the patient's own folder, is theirs too. */
  isTheirFile(path: string): boolean {
    return this.hasId(path) || withFolders(path).some((place) => this.#places.has(place));
  }

  /** `paths` are those that the sentence might quote. */
  isInSentence(sentence: string, paths: string[] = []): boolean {
    return this.#patterns.inSentence.test(sentence) || paths.some((path) => sentence.includes(path));
  }

  /** What a report says of the other records in a shared file stays. */
  isInLine({ path, item, reason }: { path: string; item: string | null; reason: string }): boolean {
    const isTheirItem =
      item !== null && (this.#patterns.distinctId.test(item) || (this.#sources.has(path) && this.isId(item)));
    return isTheirItem || this.isTheirFile(path) || this.isInSentence(reason);
  }
}
