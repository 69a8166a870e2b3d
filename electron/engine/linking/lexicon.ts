// A vocabulary's names, and any that were learned from annotations, as the linker looks them up.
import { LRUCache } from 'lru-cache';
import type { Name, Vocabulary } from './vocabulary.ts';
import { variantsOf, type Variant } from './word-variants.ts';

export interface LearnedName extends Name {
  /** How many mentions with these words had this code. */
  uses: number;
  /** The further codes of a mention of several things. */
  otherCodes: string[];
}
export type Sense = Name & Partial<LearnedName>;

/** A larger vocabulary is asked in its tables. */
const MOST_NAMES_IN_MEMORY = 150_000;
const MOST_WORDS_REMEMBERED = 50_000;

export class Lexicon {
  readonly vocabulary: Vocabulary;
  readonly isInMemory: boolean;
  readonly #names = new Map<string, Sense[]>();
  /** Every run of words with which a key begins. */
  readonly #beginnings = new Set<string>();
  readonly #words = new Set<string>();
  readonly #variants = new LRUCache<string, Variant[]>({ max: MOST_WORDS_REMEMBERED });

  constructor(vocabulary: Vocabulary, learned: LearnedName[] = []) {
    this.vocabulary = vocabulary;
    this.isInMemory = vocabulary.size <= MOST_NAMES_IN_MEMORY;
    for (const name of learned) this.#add(name);
    if (this.isInMemory) for (const name of vocabulary.names()) this.#add(name);
  }

  named(key: string): Sense[] {
    const held = this.#names.get(key) ?? [];
    return this.isInMemory ? held : [...held, ...this.vocabulary.named(key)];
  }

  /** False only if no key goes on after these words. */
  continues(words: string): boolean {
    return !this.isInMemory || this.#beginnings.has(words);
  }

  has(word: string): boolean {
    return this.#words.has(word) || (!this.isInMemory && this.vocabulary.hasWord(word));
  }

  variantsOf(word: string): Variant[] {
    let variants = this.#variants.get(word);
    if (!variants) this.#variants.set(word, (variants = variantsOf(word, (own) => this.has(own))));
    return variants;
  }

  #add(name: Sense): void {
    const { key } = name;
    if (this.#names.getOrInsert(key, []).push(name) > 1) return;
    for (const word of key.split(' ')) this.#words.add(word);
    for (let end = key.indexOf(' '); end > 0; end = key.indexOf(' ', end + 1))
      this.#beginnings.add(key.slice(0, end));
  }
}
