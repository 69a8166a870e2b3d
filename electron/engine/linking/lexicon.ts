// A vocabulary's names, and any that were learned from annotations, as the linker looks them up.
import { countLeading } from '../common/binary-search.ts';
import { learnEdits, type LearnedEdits } from './learned-edits.ts';
import { Memo } from './memo.ts';
import type { Name, Vocabulary } from './vocabulary.ts';
import { variantsOf, type Variant } from './word-variants.ts';

export interface LearnedName extends Name {
  /** How many mentions with these words had this code. */
  uses: number;
  /** The further codes of a mention of several things. */
  otherCodes: string[];
  /** The label that those mentions had. */
  label: string;
}
export type Sense = Name & Partial<LearnedName>;

/** A larger vocabulary is asked in its tables. */
const MOST_NAMES_IN_MEMORY = 150_000;

/** The words with which some keys begin. */
export interface KeyStart {
  /** Those whose key has no more words. */
  names: Sense[];
  /** Undefined only if no key goes on with this word. */
  after(word: string): KeyStart | undefined;
}

class HeldKeys implements KeyStart {
  readonly names: Sense[] = [];
  #next?: Map<string, HeldKeys>;

  after(word: string): HeldKeys | undefined {
    return this.#next?.get(word);
  }

  extended(word: string): HeldKeys {
    return (this.#next ??= new Map()).getOrInsertComputed(word, () => new HeldKeys());
  }
}

/** Tables cannot say how their keys begin, so any word may follow. */
function inTables(vocabulary: Vocabulary, key: string, learned: KeyStart | undefined): KeyStart {
  return {
    get names() {
      return [...(learned?.names ?? []), ...vocabulary.named(key)];
    },
    after: (word) => inTables(vocabulary, key === '' ? word : `${key} ${word}`, learned?.after(word)),
  };
}

const filtered = (start: KeyStart, isShown: (name: Sense) => boolean): KeyStart => ({
  get names() {
    return start.names.filter(isShown);
  },
  after(word) {
    const next = start.after(word);
    return next && filtered(next, isShown);
  },
});

export class Lexicon {
  readonly vocabulary: Vocabulary;
  readonly isInMemory: boolean;
  keys: KeyStart;
  readonly edits: LearnedEdits;
  readonly #words = new Set<string>();
  readonly #variants = new Memo((word) => variantsOf(word, this));
  #sortedWords?: string[];
  #isHidden?: (name: Sense) => boolean;

  constructor(vocabulary: Vocabulary, learned: LearnedName[] = []) {
    this.vocabulary = vocabulary;
    this.isInMemory = vocabulary.size <= MOST_NAMES_IN_MEMORY;
    this.edits = learnEdits(vocabulary, learned);
    const held = new HeldKeys();
    for (const name of this.isInMemory ? [...learned, ...vocabulary.names()] : learned) {
      const words = name.key.split(' ');
      words.reduce((start, word) => start.extended(word), held).names.push(name);
      for (const word of words) this.#words.add(word);
    }
    this.keys = this.isInMemory ? held : inTables(vocabulary, '', held);
  }

  /** Some names are hidden while `use` runs. A copy without them would take far longer. */
  without<Result>(isHidden: (name: Sense) => boolean, use: () => Result): Result {
    const { keys } = this;
    [this.keys, this.#isHidden] = [filtered(keys, (name) => this.shows(name)), isHidden];
    try {
      return use();
    } finally {
      [this.keys, this.#isHidden] = [keys, undefined];
    }
  }

  shows(name: Sense): boolean {
    return !this.#isHidden?.(name);
  }

  named(key: string): Sense[] {
    return (
      key.split(' ').reduce<KeyStart | undefined>((start, word) => start?.after(word), this.keys)?.names ?? []
    );
  }

  has(word: string): boolean {
    return this.#words.has(word) || (!this.isInMemory && this.vocabulary.hasWord(word));
  }

  /** No known word begins with more of its letters than this. */
  longestStartOf(word: string): number {
    if (!this.isInMemory) return word.length;
    const sorted = (this.#sortedWords ??= [...this.#words].sort());
    const place = countLeading(sorted, (own) => own < word);
    const neighbours = [sorted[place - 1] ?? '', sorted[place] ?? ''];
    let length = 0;
    while (length < word.length && neighbours.some((own) => own.startsWith(word.slice(0, length + 1))))
      length++;
    return length;
  }

  variantsOf(word: string): Variant[] {
    return this.#variants.get(word);
  }
}
