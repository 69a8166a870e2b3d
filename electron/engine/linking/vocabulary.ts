import type { Concept, ConceptHeading, ConceptKind, NameRole } from '../../contract/concepts/concept.ts';

export type { Code, Concept, ConceptKind, NameRole } from '../../contract/concepts/concept.ts';

export interface Name {
  text: string;
  /** As `nameKey` gives it. */
  key: string;
  code: string;
  isPreferred: boolean;
  role: NameRole;
  /** Its concept's. */
  kind?: ConceptKind;
}

/** The built-in vocabulary, or one in a workspace. It never changes. The `vocabulary` folder has what is built on it. */
export interface Vocabulary {
  readonly name: string;
  /** Another content has another stamp. */
  readonly stamp: number;
  /** How many names it has. */
  readonly size: number;
  /** By its exact code, or by a retired code that it took the place of. */
  concept(code: string): Concept | undefined;
  /** Quicker than `concept`. */
  heading(code: string): ConceptHeading | undefined;
  parentsOf(code: string): string[];
  childrenOf(code: string): string[];
  /** Some concepts that have no parent, those with children first. */
  roots(limit: number): string[];
  /**
   * The concepts that are this code, however it and its system are spelled. A null system is any.
   * With `isBroader`, those that have it among their `broaderCodes`.
   */
  withCode(system: string | null, code: string, isBroader?: boolean): string[];
  /** In the order of the file. */
  named(key: string): Name[];
  names(): Iterable<Name>;
  /** Whether any key has it. */
  hasWord(word: string): boolean;
  /** The words of the keys, each with the number of names that have it. */
  words(): Iterable<[word: string, names: number]>;
  /** Names whose keys have all of these words, or with `asPrefixes` words that begin so. Fewest words first. */
  namesWith(words: string[], limit: number, asPrefixes?: boolean): Name[];
}

export const wordsOfKey = (key: string): string[] => [...new Set(key.split(' '))].filter(Boolean);
