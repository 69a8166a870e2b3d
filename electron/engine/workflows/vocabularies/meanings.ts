// What a typed name or code means in one vocabulary.
import type { ConceptHeading } from '../../../contract/concepts/concept.ts';
import { nameKey } from '../../linking/name-key.ts';
import { wordsOfKey, type Name, type Vocabulary } from '../../linking/vocabulary.ts';
import { withAncestors } from '../../linking/vocabulary/hierarchy.ts';
import { conceptsWithCode, searchConcepts } from '../../linking/vocabulary/search.ts';

/** Several codes are one meaning where a vocabulary has a concept for each source's code, as Athena has. */
export interface Meanings {
  codes: string[];
  isAmbiguous: boolean;
}

const SHORTEST_PREFIX = 3;
const LONGEST_ABBREVIATION = 5;

/** The first test that any item passes decides which are kept. */
function preferring<Item>(items: Item[], ...tests: ((item: Item) => boolean)[]): Item[] {
  return tests.map((test) => items.filter(test)).find(({ length }) => length > 0) ?? items;
}

function areOneMeaning(vocabulary: Vocabulary, codes: string[]): boolean {
  const headings = codes.map((code) => vocabulary.heading(code)!);
  const kinds = new Set(headings.flatMap(({ kind }) => kind ?? []));
  return kinds.size <= 1 && new Set(headings.map(({ name }) => nameKey(name))).size === 1;
}

function byName(vocabulary: Vocabulary, typed: string, all: Name[]): Meanings {
  // "Ca" is calcium, and "CA" cancer.
  const spelled = preferring(
    all,
    ({ text }) => text === typed && typed.length <= LONGEST_ABBREVIATION && /\p{Lu}/u.test(typed),
  );
  const names = preferring(
    preferring(spelled, ({ kind }) => kind !== 'other'),
    ({ isPreferred }) => isPreferred,
    ({ role }) => role !== 'ambiguous',
  );
  const found = [...new Set(names.map(({ code }) => code))];
  const isBelowAnother = (code: string): boolean =>
    found.some(
      (other) =>
        withAncestors(vocabulary, [code]).has(other) && !withAncestors(vocabulary, [other]).has(code),
    );
  const codes = found.filter((code) => !isBelowAnother(code));
  return { codes, isAmbiguous: !areOneMeaning(vocabulary, codes) };
}

/** With `isBounded`, a test comes before a drug of the same name, as with potassium. */
export function meaningsIn(vocabulary: Vocabulary, typed: string, isBounded: boolean): Meanings | undefined {
  const own = vocabulary.heading(typed);
  const namedSo = (name: string): Name[] =>
    vocabulary.named(nameKey(name)).filter(({ role }) => role !== 'related');
  const testsNamed = (name: string): Name[] =>
    isBounded ? namedSo(name).filter(({ kind }) => kind === 'test') : [];
  const named = namedSo(typed);
  const tests = [typed, `${typed} level`].map(testsNamed).find(({ length }) => length > 0) ?? [];
  if (own && (own.kind === 'test' || tests.length === 0)) return { codes: [own.code], isAmbiguous: false };
  if (tests.length > 0) return byName(vocabulary, typed, tests);
  if (named.length > 0) return byName(vocabulary, typed, named);
  const coded = conceptsWithCode(vocabulary, typed);
  return coded.length > 0 ? { codes: coded, isAmbiguous: false } : undefined;
}

/** For a name that it lacks: the concepts with its words, or else with fewer of them, or with their first letters. */
export function nearConcepts(vocabulary: Vocabulary, typed: string, limit: number): ConceptHeading[] {
  const words = typed.split(/\s+/).filter((word) => wordsOfKey(nameKey(word)).length > 0);
  const isKnown = (word: string): boolean =>
    wordsOfKey(nameKey(word)).every((own) => vocabulary.hasWord(own));
  const cut = (length: number): string[] => words.map((own) => (isKnown(own) ? own : own.slice(0, length)));
  const tries = [
    words,
    ...[8, 6, 5, 4, SHORTEST_PREFIX].map(cut),
    words.filter(isKnown),
    words.slice(1),
    words.slice(0, -1),
  ];
  for (const own of tries) {
    const found = searchConcepts(vocabulary, own.join(' '), limit);
    if (found.length > 0) return found;
  }
  return [];
}
