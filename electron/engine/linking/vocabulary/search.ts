import type { FoundConcept } from '../../../contract/concepts/concept.ts';
import { nameKey } from '../name-key.ts';
import { wordsOfKey, type Name, type Vocabulary } from '../vocabulary.ts';

/** One concept can have many names with the same words. */
const NAMES_FOR_A_CONCEPT = 10;
const SHORTEST_PREFIX = 2;

/** The concepts that have this as their own code, or as a code in any system. Failing that, those classified under it. */
export function conceptsWithCode(vocabulary: Vocabulary, typed: string): string[] {
  const own = vocabulary.heading(typed.trim());
  const same = [...new Set([...(own ? [own.code] : []), ...vocabulary.withCode(null, typed)])];
  return same.length > 0 ? same : vocabulary.withCode(null, typed, true);
}

const doubtOf = ({ isPreferred, role }: Name): number =>
  isPreferred ? 0 : role === 'ambiguous' || role === 'related' ? 2 : 1;

const closestFirst = (names: Name[]): Name[] =>
  names.toSorted((a, b) => a.key.split(' ').length - b.key.split(' ').length || doubtOf(a) - doubtOf(b));

/** Concepts with this code, then with this name, then with all of these words, then with words that begin so. */
export function searchConcepts(vocabulary: Vocabulary, typed: string, limit: number): FoundConcept[] {
  const key = nameKey(typed);
  const words = wordsOfKey(key);
  const found = new Map(conceptsWithCode(vocabulary, typed).map((code) => [code, typed.trim()]));
  const add = (names: Name[]): void => {
    for (const { code, text } of closestFirst(names)) found.getOrInsert(code, text);
  };
  if (words.length > 0) {
    add(vocabulary.named(key));
    add(vocabulary.namesWith(words, NAMES_FOR_A_CONCEPT * limit));
    if (found.size < limit && words.some(({ length }) => length >= SHORTEST_PREFIX))
      add(vocabulary.namesWith(words, NAMES_FOR_A_CONCEPT * limit, true));
  }
  return [...found].slice(0, limit).map(([code, matched]) => ({ ...vocabulary.heading(code)!, matched }));
}
