// Finds listed phrases among a sentence's words, the longest first.
import { UserError } from '../../contract/errors.ts';
import { nextToken } from '../text/tokens.ts';

const MOST_SPELLINGS = 2000;

export interface Match<Meaning> {
  /** Word indexes, end excluded. */
  first: number;
  end: number;
  meanings: Meaning[];
}

interface TrieNode<Meaning> {
  next: Map<string, TrieNode<Meaning>[]>;
  meanings: Meaning[];
}

function link<Meaning>(from: TrieNode<Meaning>, [word, ...rest]: string[], to: TrieNode<Meaning>): void {
  const next: TrieNode<Meaning> = rest.length > 0 ? { next: new Map(), meanings: [] } : to;
  from.next.getOrInsertComputed(word, () => []).push(next);
  if (rest.length > 0) link(next, rest, to);
}

export const folded = (word: string): string => (word[0] === '’' ? `'${word.slice(1)}` : word).toLowerCase();

/** In a phrase, the start and the end of the sentence. */
const START = '^';
const END = '$';

export function wordsOf(phrase: string): string[] {
  if (/^\*\p{L}+$/u.test(phrase)) return [phrase.toLowerCase()];
  const words: string[] = [];
  for (let token = nextToken(phrase, 0); token; token = nextToken(phrase, token.end))
    words.push(folded(token.text));
  return words;
}

/** `phrase` is what a message names, where `text` is a part of it. */
export function spellingsOf(text: string, phrase = text): string[] {
  const parts = text.split(/\{([^{}]*)\}/).map((part, at) => (at % 2 === 1 ? part.split('|') : [part]));
  if (parts.some((choices) => choices.some((choice) => /[{}]/.test(choice))))
    throw new UserError('bad-input', `The braces of the phrase "${phrase}" do not pair up.`);
  if (parts.reduce((count, { length }) => count * length, 1) > MOST_SPELLINGS)
    throw new UserError(
      'bad-input',
      `The phrase "${phrase}" stands for more than ${MOST_SPELLINGS} others. Split it up.`,
    );
  return parts.reduce((starts, choices) =>
    starts.flatMap((start) => choices.map((choice) => start + choice)),
  );
}

/** Splits a phrase at the spaces that are outside braces. */
export const piecesOfPhrase = (phrase: string): string[] =>
  phrase.match(/(?:\{[^{}]*\}|[^\s{}])+|[{}]/g) ?? [];

/** A phrase as a sequence of choices. Expanding every combination would take too long at start-up. */
function choicesOf(phrase: string, known: Map<string, string[][]>): string[][][] {
  return piecesOfPhrase(phrase).map((piece) =>
    known.getOrInsertComputed(piece, () => spellingsOf(piece, phrase).map(wordsOf)),
  );
}

/** A state of the matcher: the nodes that the words so far lead to. States are built on first use. */
class State<Meaning> {
  readonly meanings: Meaning[];
  readonly #branches = new Map<string, TrieNode<Meaning>[]>();
  /** `*ing` stands for any word that ends so. */
  readonly #endings: string[];
  readonly #next = new Map<string, State<Meaning>>();

  constructor(branches: TrieNode<Meaning>[]) {
    this.meanings = branches.flatMap(({ meanings }) => meanings);
    for (const { next } of branches)
      for (const [word, own] of next) {
        const all = this.#branches.getOrInsertComputed(word, () => []);
        for (const branch of own) all.push(branch);
      }
    this.#endings = [...this.#branches.keys()]
      .filter((word) => /^\*\p{L}/u.test(word))
      .map((word) => word.slice(1));
  }

  after(word: string = END): State<Meaning> | undefined {
    let key = this.#branches.has(word) && word !== START ? word : '';
    for (const ending of this.#endings)
      if (word.length > ending.length + 1 && word.endsWith(ending)) key += ` *${ending}`;
    if (key === '') return undefined;
    return this.#next.getOrInsertComputed(
      key,
      () => new State([...new Set(key.split(' ').flatMap((own) => this.#branches.get(own) ?? []))]),
    );
  }
}

export class Phrases<Meaning> {
  /** Each phrase has its own chain of nodes, in which the alternatives of a choice rejoin. */
  readonly #root: TrieNode<Meaning> = { next: new Map(), meanings: [] };
  /** For a sentence's first word, and for its others. */
  #states?: [State<Meaning>, State<Meaning>];

  add(phrases: string[], meaning: Meaning): this {
    this.#states = undefined;
    const known = new Map<string, string[][]>();
    for (const phrase of phrases) {
      let ends = [this.#root];
      for (const choices of choicesOf(phrase, known)) {
        const join: TrieNode<Meaning> = { next: new Map(), meanings: [] };
        for (const words of choices) for (const end of words.length > 0 ? ends : []) link(end, words, join);
        ends = choices.some(({ length }) => length === 0) ? [...ends, join] : [join];
      }
      for (const end of ends) if (end !== this.#root) end.meanings.push(meaning);
    }
    return this;
  }

  #longestAt(
    words: string[],
    first: number,
    isWanted?: (meaning: Meaning) => boolean,
  ): Match<Meaning> | undefined {
    this.#states ??= [
      new State([this.#root, ...(this.#root.next.get(START) ?? [])]),
      new State([this.#root]),
    ];
    let match: Match<Meaning> | undefined;
    let state = this.#states[Math.min(first, 1)].after(words[first]);
    for (let end = first + 1; state; state = state.after(words[end++])) {
      const meanings = isWanted ? state.meanings.filter(isWanted) : state.meanings;
      if (meanings.length > 0) match = { first, end: Math.min(end, words.length), meanings };
    }
    return match;
  }

  /** From left to right. One that lies inside another is left out. */
  in(words: string[], isWanted?: (meaning: Meaning) => boolean): Match<Meaning>[] {
    const matches: Match<Meaning>[] = [];
    for (let at = 0; at < words.length; at++) {
      const match = this.#longestAt(words, at, isWanted);
      if (match && match.end > (matches.at(-1)?.end ?? 0)) matches.push(match);
    }
    return matches;
  }
}
