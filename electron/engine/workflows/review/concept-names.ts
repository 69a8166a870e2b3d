// The names of a criterion's concepts: as queries of the notes' word index, and as places in one note's text.
import type { NameRole } from '../../../contract/concepts/concept.ts';
import type { Range } from '../../../contract/records.ts';
import { stemsOf, type NameWord } from '../../linking/name-key.ts';
import type { Vocabulary } from '../../linking/vocabulary.ts';
import { ORDINARY } from '../../linking/word-lists.ts';

/** Each name takes a query. The nearest concepts and the shortest names are kept. */
const MOST_CONCEPTS = 5000;
const MOST_NAMES = 2000;
const MOST_WORDS = 8;
/** A shorter singular is some other word: "met" is not "mets". */
const SHORTEST_SINGULAR = 4;

interface SoughtName {
  text: string;
  stems: string[];
  /** In other capitals it is another word, as "ALL" and "MS" are. */
  isExact: boolean;
  /** An ambiguous name counts only in a note that has one of these. */
  context: string[];
}

/** How FTS5 splits a text. Nothing else reaches it, so no name can act as its syntax. */
const tokensOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
const anyOf = (phrases: string[][]): string =>
  [...new Set(phrases.map((words) => `"${words.join(' ')}"`))].join(' OR ');

function soughtName(written: string, role: NameRole, context: string[] = []): SoughtName {
  const text = written.replace(/(?<=\S) +\([^()]*\)$|,? +(?:unspecified|NOS)$/, '');
  const isShort = text.length <= 2 || ORDINARY.has(text.toLowerCase());
  return {
    text,
    stems: stemsOf(text),
    isExact: /\p{Lu}/u.test(text.slice(text.length > 2 ? 1 : 0)) && (isShort || role === 'ambiguous'),
    context: role === 'ambiguous' ? context.filter((own) => tokensOf(own).length > 0) : [],
  };
}

/** The index holds words as they are written, so plurals, possessives and numbers need their own phrases. */
function spellingsOf({ text, stems }: SoughtName): string[][] {
  const words = tokensOf(text);
  const last = words.at(-1)!;
  const plurals = /\d$/.test(last)
    ? []
    : [`${last}s`, last.replace(/y$/, 'ies').replace(/(?:is|(s|x|[cs]h))$/, '$1es')];
  const [first, ...rest] = words.filter((word, at) => at === 0 || word !== 's');
  const possessives =
    rest.length > 0
      ? [
          [first, 's', ...rest],
          [`${first}s`, ...rest],
          [first, ...rest],
        ]
      : [];
  const joined = tokensOf(text.replace(/(?<=\p{L})[ -](?=\d)|-/gu, ''));
  return [
    words,
    stems.join('').length < SHORTEST_SINGULAR ? words : stems.flatMap(tokensOf),
    joined,
    ...plurals.map((own) => words.with(-1, own)),
    ...possessives,
  ];
}

const hasContext = (text: string, context: string[]): boolean => {
  const padded = ` ${tokensOf(text).join(' ')} `;
  return context.some((own) => padded.includes(` ${tokensOf(own).join(' ')} `));
};

/** Two words of a name lie on one line or the next, and a full stop parts them only after an initial. */
function areJoined(text: string, before: NameWord, after: NameWord): boolean {
  const gap = text.slice(before.end, after.start);
  return (
    /^[ \u00a0,/()\-‐‑–'’]{0,3}$|^ *\r?\n *$/.test(gap) || (before.stem.length <= 2 && /^\. ?$/.test(gap))
  );
}

export class ConceptNames {
  /** Whether some names were left out, for being too many. */
  readonly isCut: boolean;
  readonly #names: SoughtName[];
  readonly #byFirstStem: Map<string, SoughtName[]>;

  constructor(all: SoughtName[], isCut: boolean) {
    const sure = new Set<string>();
    const kept = new Map<string, SoughtName>();
    // "Acute heart failure" needs no query of its own, since "heart failure" finds the same notes.
    const holdsAnother = (words: string[]): boolean =>
      words.some((_, from) =>
        words.slice(from).some((_, more) => sure.has(words.slice(from, from + more + 1).join(' '))),
      );
    for (const name of all.toSorted((a, b) => a.stems.length - b.stems.length)) {
      const words = tokensOf(name.text);
      if (
        !/\p{L}/u.test(name.text) ||
        name.stems.length === 0 ||
        words.length > MOST_WORDS ||
        holdsAnother(words)
      )
        continue;
      if (!name.isExact && name.context.length === 0) sure.add(words.join(' '));
      kept.set(JSON.stringify([name.text, name.context]), name);
    }
    this.#names = [...kept.values()].slice(0, MOST_NAMES);
    this.#byFirstStem = Map.groupBy(this.#names, ({ stems }) => stems[0]);
    this.isCut = isCut || kept.size > MOST_NAMES;
  }

  /** The index knows no capitals, so most of what a query finds that is not `isSure` has some other word. */
  queries(): { match: string; isSure: boolean }[] {
    return this.#names.map((name) => {
      const match = anyOf(name.isExact ? [tokensOf(name.text)] : spellingsOf(name));
      const context = anyOf(name.context.map(tokensOf));
      return { match: context ? `(${match}) AND (${context})` : match, isSure: !name.isExact };
    });
  }

  /** `words` are the text's, as `nameWords` gives them. The places are in order, and do not overlap. */
  placesIn(text: string, words: NameWord[]): Range[] {
    const places: Range[] = [];
    const isInContext = new Map<SoughtName, boolean>();
    function standsAt(at: number, name: SoughtName): boolean {
      const { stems, isExact, context } = name;
      const fits = (stem: string, next: number): boolean =>
        words[at + next]?.stem === stem &&
        (next === 0 || areJoined(text, words[at + next - 1], words[at + next]));
      if (!stems.every(fits)) return false;
      const [start, end] = [words[at].start, words[at + stems.length - 1].end];
      if (/[\p{L}\p{N}]/u.test((text[start - 1] ?? '') + (text[end] ?? ''))) return false;
      if (end - start < Math.min(SHORTEST_SINGULAR, tokensOf(name.text)[0].length)) return false;
      if (isExact && text.slice(start, end) !== name.text) return false;
      return context.length === 0 || isInContext.getOrInsertComputed(name, () => hasContext(text, context));
    }
    for (let at = 0; at < words.length; at++) {
      const longest = this.#byFirstStem.get(words[at].stem)?.findLast((name) => standsAt(at, name));
      if (!longest) continue;
      places.push([words[at].start, words[(at += longest.stems.length - 1)].end]);
    }
    return places;
  }
}

function readNames(vocabularies: Vocabulary[], keys: string[]): ConceptNames {
  const byVocabulary = Map.groupBy(keys, (key) => key.slice(0, key.indexOf('\t')));
  const keysIn = ({ name }: Vocabulary): string[] => byVocabulary.get(name.toLowerCase()) ?? [];
  const concepts = vocabularies.flatMap((vocabulary) =>
    keysIn(vocabulary)
      .slice(0, MOST_CONCEPTS)
      .flatMap((key) => vocabulary.concept(key.slice(key.indexOf('\t') + 1)) ?? []),
  );
  const names = concepts.flatMap(({ name, synonyms, context }) => [
    soughtName(name, 'synonym'),
    ...synonyms
      .filter(({ role }) => role !== 'related')
      .map(({ text, role }) => soughtName(text, role, context)),
  ]);
  return new ConceptNames(
    names,
    vocabularies.some((own) => keysIn(own).length > MOST_CONCEPTS),
  );
}

/** Every patient's chart asks for the same names, and `resolveConcept` gives the same array until a vocabulary changes. */
const remembered = new WeakMap<string[], ConceptNames>();

/** `keys` are as `conceptKey` gives them. */
export function conceptNames(vocabularies: Vocabulary[], keys: string[]): ConceptNames {
  return remembered.getOrInsertComputed(keys, () => readNames(vocabularies, keys));
}
