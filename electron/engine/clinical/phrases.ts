// Finds listed phrases among a sentence's words, the longest first.
import { UserError } from '../../contract/errors.ts';
import { nextToken } from '../text/tokens.ts';

const MOST_SPELLINGS = 2000;

export interface Match<Meaning> {
  /** Places among the words, end excluded. */
  first: number;
  end: number;
  meanings: Meaning[];
}

interface Branch<Meaning> {
  next: Map<string, Branch<Meaning>[]>;
  meanings: Meaning[];
}

function link<Meaning>(from: Branch<Meaning>, [word, ...rest]: string[], to: Branch<Meaning>): void {
  const next: Branch<Meaning> = rest.length > 0 ? { next: new Map(), meanings: [] } : to;
  from.next.getOrInsertComputed(word, () => []).push(next);
  if (rest.length > 0) link(next, rest, to);
}

export const folded = (word: string): string => (word[0] === '’' ? `'${word.slice(1)}` : word).toLowerCase();

/** In a phrase, the start and the end of the sentence. */
const [START, END] = ['^', '$'];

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

/** A phrase as a row of choices, each of some words. Spelling all of them out would take too long at every start. */
function choicesOf(phrase: string): string[][][] {
  const pieces = phrase.match(/(?:\{[^{}]*\}|[^\s{}])+|[{}]/g) ?? [];
  return pieces.map((piece) => spellingsOf(piece, phrase).map(wordsOf));
}

export class Phrases<Meaning> {
  /** Each phrase has a chain of its own, in which the ways through one choice meet again. */
  readonly #root: Branch<Meaning> = { next: new Map(), meanings: [] };
  /** `*ing` stands for any word that ends so. */
  readonly #endings: string[] = [];

  add(phrases: string[], meaning: Meaning): this {
    for (const phrase of phrases) {
      let ends = [this.#root];
      for (const choices of choicesOf(phrase)) {
        for (const [word] of choices)
          if (/^\*./.test(word ?? '') && !this.#endings.includes(word.slice(1)))
            this.#endings.push(word.slice(1));
        const meeting: Branch<Meaning> = { next: new Map(), meanings: [] };
        for (const words of choices)
          for (const end of words.length > 0 ? ends : []) link(end, words, meeting);
        ends = choices.some(({ length }) => length === 0) ? [...ends, meeting] : [meeting];
      }
      for (const end of ends) if (end !== this.#root) end.meanings.push(meaning);
    }
    return this;
  }

  #after({ next }: Branch<Meaning>, word: string = END): Branch<Meaning>[] | undefined {
    let branches = next.get(word);
    for (const ending of this.#endings) {
      const alike = word.length > ending.length + 1 && word.endsWith(ending) && next.get(`*${ending}`);
      if (alike) branches = [...(branches ?? []), ...alike];
    }
    return branches;
  }

  #longestAt(
    words: string[],
    first: number,
    isWanted?: (meaning: Meaning) => boolean,
  ): Match<Meaning> | undefined {
    let match: Match<Meaning> | undefined;
    let branches = words[first] === START ? undefined : this.#after(this.#root, words[first]);
    for (const start of (first === 0 && this.#root.next.get(START)) || [])
      branches = [...(branches ?? []), ...(this.#after(start, words[first]) ?? [])];
    for (let end = first + 1; branches?.length; end++) {
      const all = branches.flatMap((branch) => branch.meanings);
      const meanings = isWanted ? all.filter(isWanted) : all;
      if (meanings.length > 0) match = { first, end: Math.min(end, words.length), meanings };
      branches = [...new Set(branches.flatMap((branch) => this.#after(branch, words[end]) ?? []))];
    }
    return match;
  }

  /** From left to right. One that lies inside another is left out. */
  in(words: string[], isWanted?: (meaning: Meaning) => boolean): Match<Meaning>[] {
    const matches: Match<Meaning>[] = [];
    for (let at = 0; at < words.length; at++) {
      const [match, last] = [this.#longestAt(words, at, isWanted), matches.at(-1)];
      if (!match || (last && match.end <= last.end)) continue;
      matches.push(match);
    }
    return matches;
  }
}
