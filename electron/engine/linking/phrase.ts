// A mention's words, and which of them may be left out when it is read as a shorter name.
import { CLASSIFIERS, isMinorWord, nameWords } from './name-key.ts';
import * as lists from './word-lists.ts';

/** What an entity's label says that it is. */
export type MentionKind = 'problem' | 'drug' | 'treatment' | 'test' | undefined;

export interface Word {
  stem: string;
  written: string;
  /** What is written between it and the word before. It is empty inside "B12". */
  gap: string;
}

export function wordsIn(text: string): Word[] {
  let last = 0;
  return nameWords(text).map(({ stem, start, end }) => {
    const gap = last === 0 ? ' ' : text.slice(last, start);
    last = end;
    return { stem, written: text.slice(start, end), gap };
  });
}

export const textOf = (words: Word[]): string =>
  words.map(({ written, gap }, at) => (at > 0 ? gap : '') + written).join('');

export const isNumber = (stem: string): boolean => /^\d/.test(stem);
export const isPreposition = (stem: string): boolean => lists.OF_PLACE.has(stem) || lists.OF_OTHER.has(stem);

const saysWhere = (stem: string): boolean => lists.SITES.has(stem) || /(?:al|ary|ine|ar|ac|ous)$/.test(stem);

/** "Chest wall pain" is chest pain, and "thoracic spine pain" is not. */
const canInterrupt = (stem: string): boolean =>
  lists.DIRECTIONS.has(stem) ||
  /^(?:wall|joint|muscle|area|region|lobe|cell)$/.test(stem) ||
  (!lists.SITES.has(stem) && /(?:ic|al|ous|ed|ing|ive|ary|ar|ant)$/.test(stem));

/** A set of a phrase's words, with a bit for each. */
export type WordBits = number;
export const MOST_WORDS = 24;
export const hasWord = (bits: WordBits, at: number): boolean => ((bits >> at) & 1) === 1;

const COSTS = {
  modifier: 0.02,
  afterwards: 0.04,
  trailing: 0.04,
  code: 0.07,
  siteAfterwards: 0.07,
  site: 0.1,
  unknown: 0.12,
  type: 0.3,
};
/** However many words are left out, a name that keeps the phrase's head is never wholly doubted. */
const MOST_COST = 0.3;

/** What is known of the name that a phrase is being read as. */
export interface Reading {
  used: WordBits;
  /** The words of its concept's preferred name. */
  preferred: string[];
  isAbbreviation: boolean;
}

export class Phrase {
  readonly words: Word[];
  readonly kind: MentionKind;
  /** The words before the first preposition, and those after it that say where. */
  readonly mainEnd: number;
  readonly placeEnd: number;
  readonly #group: keyof typeof lists.TRAILING;

  constructor(words: Word[], kind: MentionKind) {
    this.words = words;
    this.kind = kind;
    this.#group = kind === 'drug' ? 'treatment' : (kind ?? 'problem');
    const firstOf = (test: (stem: string, before: string) => boolean): number => {
      const found = words.findIndex(
        ({ stem, gap }, at) =>
          at > 0 && gap !== '-' && test(stem, words[at - 1].stem) && !this.#opensWithModifiers(at),
      );
      return found < 0 ? words.length : found;
    };
    this.mainEnd = firstOf((stem) => stem === 'with' || isPreposition(stem));
    this.placeEnd = firstOf(
      (stem, before) =>
        stem === 'with' || (lists.OF_OTHER.has(stem) && !(stem === 'to' && lists.HARMS.has(before))),
    );
  }

  /** As "mild to moderate" and "acute on chronic" do, which describe what follows. */
  #opensWithModifiers(end: number): boolean {
    const { stem } = this.words[end];
    if (stem === 'on') return this.words[end - 1].stem === 'acute';
    if (!lists.OF_OTHER.has(stem)) return false;
    const isDegree = (own: Word): boolean =>
      own.stem === 'to' || lists.MODIFIERS.has(own.stem) || isNumber(own.stem);
    return this.words.slice(0, end).every(isDegree);
  }

  /** Whether it changes nothing, whatever the name. The level in "C5" is as harmless as a number. */
  isModifier(at: number): boolean {
    const { stem } = this.words[at];
    const next = this.words.at(at + 1);
    if (/^(?:small|large)$/.test(stem) && /^(?:cell|bowel|intestine|vessel)$/.test(next?.stem ?? ''))
      return false;
    if (this.#isSubclass(at)) return true;
    if (stem === 'to' || stem === 'on') return at < this.mainEnd;
    if (stem === 'free') return this.words[at - 1]?.stem === 'preservative';
    if (lists.MODIFIERS.has(stem) || isMinorWord(stem) || lists.MANNERS[this.#group].has(stem)) return true;
    if (this.#group !== 'problem') return isNumber(stem) || (stem === 'a' && at === 0);
    return isNumber(stem) || /^[lr]$/.test(stem) || (/^[ctsab]$/.test(stem) && isNumber(next?.stem ?? ''));
  }

  /** The words of which a name must have one: the last that cannot be left out, or any between it and a preposition. */
  possibleHeads(): WordBits {
    const canFollowHead = (at: number): boolean => {
      const { stem } = this.words[at];
      const isListed =
        lists.SITES.has(stem) || lists.SALTS.has(stem) || lists.TRAILING[this.#group].has(stem);
      return isListed || this.isModifier(at);
    };
    let first = this.mainEnd - 1;
    while (first > 0 && canFollowHead(first)) first--;
    return 2 ** this.mainEnd - 2 ** first;
  }

  /** Infinity if the phrase, without the words that the name lacks, would be something else. */
  costOfOmissions(reading: Reading): number {
    const { words, mainEnd, placeEnd } = this;
    const isUsed = (at: number): boolean => hasWord(reading.used, at);
    const used: number[] = [];
    const omitted: number[] = [];
    for (let at = 0; at < words.length; at++)
      if (isUsed(at)) used.push(at);
      else if (!isMinorWord(words[at].stem)) omitted.push(at);
    if (omitted.length === 0) return 0;
    const head = used.findLast((at) => at < mainEnd && !isNumber(words[at].stem));
    if (head === undefined || used.every((at) => this.isModifier(at))) return Infinity;
    if (
      omitted.some((at) => this.#contradicts(at, reading)) ||
      used.some((at) => this.#isTorn(at, isUsed, used.length))
    )
      return Infinity;

    const last = used.at(-1)!;
    const isGeneral = lists.GENERAL.has(words[head].stem);
    const costOf = (at: number): number => {
      const { stem, gap } = words[at];
      const isSite = lists.SITES.has(stem);
      if (words[at - 1]?.stem === 'type' && isNumber(stem)) return COSTS.type;
      if (this.isModifier(at)) return gap === '' || words[at + 1]?.gap === '' ? COSTS.code : COSTS.modifier;
      // "Receptor-negative" describes a tumour, and "tumour-negative" denies it.
      const isDescribing = stem === 'negative' && gap === '-' && at < used[0];
      if (lists.CHANGERS.has(stem) && !isDescribing && at < Math.max(mainEnd, last)) return Infinity;
      if (at >= placeEnd) return at < last ? Infinity : COSTS.afterwards;
      if (at >= mainEnd && isPreposition(stem)) return COSTS.modifier;
      if (at > head && at < mainEnd && this.#isTrailing(at, head)) return COSTS.trailing;
      if (!this.#canDescribe(at, head, used.length, reading)) return Infinity;
      if (at < mainEnd && at > head) return isSite && this.kind !== 'drug' ? COSTS.site : Infinity;
      if (at > used[0] && at < last && !isGeneral && !lists.DIRECTIONS.has(stem)) return Infinity;
      if (at > used[0] && at < head && !canInterrupt(stem)) return Infinity;
      if (at < mainEnd) return isSite ? COSTS.site : COSTS.unknown;
      if (last >= mainEnd && at > last && !isSite && !this.#isInLaterPlace(at, last)) return Infinity;
      return isSite ? COSTS.siteAfterwards : COSTS.afterwards;
    };
    let sum = 0;
    for (const at of omitted) if ((sum += costOf(at)) === Infinity) return sum;
    return sum / (1 + sum / MOST_COST);
  }

  /** Whether the word at `at` leaves the head the same concept. `length` is the number of words in the name. */
  #canDescribe(at: number, head: number, length: number, { preferred, isAbbreviation }: Reading): boolean {
    const [{ stem: word }, { stem }] = [this.words[at], this.words[head]];
    if (this.kind === 'drug' && at >= this.mainEnd) return true;
    const isCircumstance = (own: number): boolean =>
      own < head && lists.CIRCUMSTANCES.has(this.words[own].stem);
    if (this.kind === 'problem' && (isCircumstance(at) || isCircumstance(at + 1))) return true;
    if (isAbbreviation)
      return (
        this.kind === 'problem' &&
        at < head &&
        !preferred.some((own) => lists.FRAGILE.has(own)) &&
        preferred.length > 1
      );
    if (length === 1 && [stem, preferred.join()].some((own) => /^(?:disease|disorder|syndrome)$/.test(own)))
      return false;
    if (lists.FRAGILE.has(stem))
      return length > 1 && !lists.BEFORE_FRAGILE.has(word) && !lists.SITES.has(word);
    if (stem === 'mass' && /^(?:muscle|bone|body)$/.test(word) && at === head - 1) return false;
    // "Silver nitrate" is no nitrate, nor "urine sodium" the sodium that is meant without it.
    const isExacting = this.kind === 'drug' || (this.kind === 'test' && length === 1);
    if (isExacting && !lists.GENERAL.has(stem) && !/(?:gram|graphy|scopy)$/.test(stem)) return false;
    if (length > 1 || preferred.length === 1 || lists.DIRECTIONS.has(word)) return true;
    // "Reflux" alone stands for one kind of reflux, and "ureteral reflux" for another.
    const implied = preferred.filter((own) => own !== stem);
    return (
      implied.includes(word) || (!implied.some(saysWhere) && this.kind !== 'test' && implied.length === 1)
    );
  }

  /** As the letter of "stage 3a" is. */
  #isSubclass(at: number): boolean {
    const { stem, gap } = this.words[at];
    return gap === '' && /^[a-d]$/.test(stem) && CLASSIFIERS.has(this.words[at - 2]?.stem);
  }

  #isTrailing(at: number, head: number): boolean {
    const { stem } = this.words[at];
    if (lists.TRAILING[this.#group].has(stem)) return true;
    return this.#group === 'treatment' && lists.SALTS.has(stem) && !lists.SALTS.has(this.words[head].stem);
  }

  #isInLaterPlace(at: number, last: number): boolean {
    return this.words.slice(last + 1, at).some(({ stem }) => isPreposition(stem));
  }

  /** As "acute" does a concept that is chronic, or "type 1" one of type 2. */
  #contradicts(at: number, { preferred }: Reading): boolean {
    const { stem } = this.words[at];
    if (at >= this.mainEnd || preferred.includes(stem)) return false;
    const classifier = this.words[at - 1]?.stem;
    if (isNumber(stem)) return CLASSIFIERS.has(classifier) && preferred.includes(classifier);
    return lists.OPPOSITES.some((pair) => pair.includes(stem) && pair.some((own) => preferred.includes(own)));
  }

  /** Whether a word is used apart from what gives it its sense: the 12 of "B12", or the neck of "femoral neck". */
  #isTorn(at: number, isUsed: (at: number) => boolean, length: number): boolean {
    const { words } = this;
    const { stem, gap } = words[at];
    const [before, after] = [words[at - 1], words.at(at + 1)];
    if (
      (gap === '' && !isUsed(at - 1)) ||
      (after?.gap === '' && !isUsed(at + 1) && after.written !== '+' && !this.#isSubclass(at + 1))
    )
      return true;
    if (isNumber(stem) && gap === '' && after?.gap === '-' && isNumber(after.stem) && !isUsed(at + 1))
      return true;
    if (isNumber(stem) || (stem.length === 1 && length > 1))
      return !isUsed(at + 1) && !(at > 0 && isUsed(at - 1));
    if (CLASSIFIERS.has(stem) && after && isNumber(after.stem)) return !isUsed(at + 1);
    if (!lists.PARTS.has(stem)) return false;
    if (after?.stem === 'of') return !words.some((_, own) => own > at + 1 && isUsed(own));
    return at > 0 && !isUsed(at - 1) && lists.SITES.has(before.stem) && !lists.DIRECTIONS.has(before.stem);
  }
}
