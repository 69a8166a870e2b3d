// Finds the name that a phrase is best read as: all of its words, or enough of them, as written or as variants.
import type { KeyStart, Lexicon, Sense } from './lexicon.ts';
import { isMinorWord, keyOfStems, stemsOf } from './name-key.ts';
import {
  hasWord,
  isNumber,
  MOST_WORDS,
  textOf,
  type MentionKind,
  type Phrase,
  type WordBits,
} from './phrase.ts';
import { ORDINARY, SITES, stemSet } from './word-lists.ts';
import type { Variant } from './word-variants.ts';

/** Below this, a mention is left unlinked. */
export const LEAST_SCORE = 0.7;

export interface Match {
  /** The concepts that have the name. The note decides among several. */
  senses: Sense[];
  score: number;
  used: WordBits;
  /** The words that were matched, as the note has them. */
  written: string;
}

/** A word that a name may have, and the words of the phrase that it would stand for. */
type Option = Variant & { bits: WordBits };

const COSTS = {
  joined: 0.02,
  implied: 0.1,
  learnedSwap: 0.11,
  learnedAddition: 0.16,
  related: 0.12,
  otherKind: 0.15,
};
/** "Crohn's" is Crohn's disease. */
const IMPLIED = ['disease', 'disorder', 'syndrome'];
const CANCERS = stemSet('cancer carcinoma malignancy');
/** Which side of one of these a word stands on matters, as in "left to right shunt". */
const DIRECTED = stemSet('to from without after induced due secondary causing on over');
/** In tables, every set of the options is a query. */
const MOST_OPTIONS = { inMemory: 60, inTables: 10 };

const KINDS: Record<NonNullable<MentionKind>, { fitting: string[]; possible: string[] }> = {
  // Models mark an allergen as a problem.
  problem: { fitting: ['problem'], possible: ['drug', 'procedure', 'therapy', 'device'] },
  drug: { fitting: ['drug', 'therapy'], possible: ['procedure', 'device'] },
  treatment: { fitting: ['drug', 'procedure', 'therapy', 'device'], possible: ['test'] },
  test: { fitting: ['test', 'procedure'], possible: [] },
};

export function isAbbreviation({ text, role }: Sense): boolean {
  if (role === 'abbreviation') return true;
  if (text.includes(' ')) return false;
  return text.length <= 2 || (text.length <= 5 && !/\p{Ll}{2}/u.test(text)) || !/[aeiouy]/i.test(text);
}

const lettersOf = (text: string): string =>
  text
    .replace(/(?<=[A-Z]{2})['’]?s$/, '')
    .replace(/[^\p{L}\d]/gu, '')
    .toLowerCase();

function spellsAbbreviation(written: string, { text }: Sense): boolean {
  const [own, listed] = [lettersOf(written), lettersOf(text)];
  if (own !== listed && own !== `${listed}s`) return /\s/.test(text);
  return !ORDINARY.has(own) || written === written.toUpperCase() || text === text.toLowerCase();
}

/** The key has lost the order of the words. This checks it where it carries meaning. */
function isInOrder(stems: string[], { text }: Sense): boolean {
  const numbers = (words: string[]): string => words.filter(isNumber).join();
  const turn = stems.findIndex((stem, at) => at > 0 && at < stems.length - 1 && DIRECTED.has(stem));
  if (turn < 0 && stems[0] !== 'a' && stems.filter(isNumber).length < 2) return true;
  const listed = stemsOf(text);
  if (numbers(stems) !== numbers(listed) || (stems[0] === 'a' && listed[0] !== 'a')) return false;
  const listedTurn = listed.indexOf(stems[turn]);
  if (turn < 0 || listedTurn < 0) return true;
  const [before, after] = [listed.slice(0, listedTurn), listed.slice(listedTurn + 1)];
  const isMoved = (words: string[], own: string[], other: string[]): boolean =>
    words.some((word) => !own.includes(word) && other.includes(word));
  return !(isMoved(stems.slice(0, turn), before, after) && isMoved(stems.slice(turn + 1), after, before));
}

function costOfKind({ kind: own }: Sense, kind: MentionKind, isWhole: boolean): number {
  if (own === undefined) return 0;
  if (kind === undefined) return own !== 'other' ? 0 : isWhole ? COSTS.otherKind : Infinity;
  if (KINDS[kind].fitting.includes(own)) return 0;
  return isWhole && KINDS[kind].possible.includes(own) ? COSTS.otherKind : Infinity;
}

function optionsOf(lexicon: Lexicon, phrase: Phrase): Option[] {
  const { words } = phrase;
  const options: Option[] = [];
  const add = (stem: string, bits: WordBits, cost: number): unknown =>
    lexicon.has(stem) && options.push({ stem, cost, needsOthers: undefined, bits });
  for (const [at, { stem, written }] of words.entries()) {
    if (isMinorWord(stem)) continue;
    const isShort = stem.length < 4 || /^[A-Z]{2,5}s?$/.test(written);
    if (stem === 'x') add('10', 1 << at, COSTS.joined);
    if (stem.length < 3 && !lexicon.has(stem)) continue;
    for (const swap of lexicon.edits.swaps.get(stem) ?? [])
      options.push({ stem: swap, cost: COSTS.learnedSwap, needsOthers: undefined, bits: 1 << at });
    for (const variant of lexicon.variantsOf(stem))
      if (!isShort || variant.cost < COSTS.implied)
        options.push({
          stem: variant.stem,
          cost: variant.cost,
          needsOthers: variant.needsOthers,
          bits: 1 << at,
        });
    const next = words.at(at + 1);
    if (next && /^[ -]$/.test(next.gap) && !isNumber(stem) && !isNumber(next.stem) && !isMinorWord(next.stem))
      add(written.toLowerCase() + next.stem, 3 << at, COSTS.joined);
    // "Ataxia 3" is ataxia type 3.
    if (
      at > 0 &&
      at === words.length - 1 &&
      /^\d$/.test(stem) &&
      words[at].gap === ' ' &&
      !phrase.isModifier(at - 1)
    )
      add('type', 0, 0);
    if (CANCERS.has(stem)) add('malignant', 0, 0);
  }
  if (phrase.kind === 'problem' || phrase.kind === undefined)
    for (const stem of IMPLIED) add(stem, 0, COSTS.implied);
  for (const stem of lexicon.edits.additions) add(stem, 0, COSTS.learnedAddition);
  const most = MOST_OPTIONS[lexicon.isInMemory ? 'inMemory' : 'inTables'];
  const weight = ({ bits, cost }: Option): number => {
    const at = Math.log2(bits & -bits);
    return bits === 0 ? 0.5 : cost + Number(at >= phrase.placeEnd) + (phrase.isModifier(at) ? 0.06 : 0);
  };
  if (options.length > most) options.sort((a, b) => weight(a) - weight(b)).splice(most);
  return options.sort((a, b) => (a.stem < b.stem ? -1 : a.stem > b.stem ? 1 : 0));
}

const preferredWords = new WeakMap<Sense, string[]>();

/** Without a tag in brackets, such as SNOMED CT's "(disorder)". */
function preferredWordsOf({ vocabulary }: Lexicon, sense: Sense): string[] {
  return preferredWords.getOrInsertComputed(sense, ({ isPreferred, text, code }) => {
    const name = isPreferred ? text : (vocabulary.heading(code)?.name ?? text);
    return stemsOf(name.replace(/ \(.*\)$/, ''));
  });
}

/** Whether the words can stand for a longer name, as an eponym does and an organ does not. */
function canImply({ words, kind }: Phrase, used: WordBits): boolean {
  const own = words.filter((_, at) => hasWord(used, at));
  if (own.every(({ stem }) => SITES.has(stem))) return false;
  // A model takes some surnames for problems.
  const isEponym = kind === undefined && /^\p{Lu}\p{Ll}/u.test(own[0].written);
  const isLongAndWhole = kind === undefined && words.length === 1 && own[0].stem.length >= 10;
  return own.length > 1 || isEponym || isLongAndWhole || /(?:['’]s|icity|otic)$/.test(own[0].written);
}

function judge(
  lexicon: Lexicon,
  phrase: Phrase,
  senses: Sense[],
  used: WordBits,
  cost: number,
): Match | undefined {
  const words = phrase.words.filter((_, at) => hasWord(used, at));
  const isWhole = phrase.words.every(({ stem }, at) => hasWord(used, at) || isMinorWord(stem));
  const written = textOf(isWhole ? phrase.words : words);
  const stems = words.map(({ stem }) => stem);
  const costs = senses.map((sense) => {
    const isShort = isAbbreviation(sense);
    if (isShort && (cost > COSTS.joined || !spellsAbbreviation(written, sense))) return Infinity;
    // "Bloods" and "observations" are tests, which "blood" and "observation" as treatments are not.
    const isAsListed = /s$/i.test(written) || !/s$/.test(sense.text);
    const own = costOfKind(sense, phrase.kind, isWhole && !isShort && cost === 0 && isAsListed);
    if (own === Infinity || !isInOrder(stems, sense)) return Infinity;
    const related = sense.role === 'related' ? COSTS.related : 0;
    if (isWhole) return own + related;
    const preferred = preferredWordsOf(lexicon, sense);
    return own + related + phrase.costOfOmissions({ used, preferred, isAbbreviation: isShort });
  });
  const least = Math.min(...costs);
  const score = 1 - cost - least;
  return score < LEAST_SCORE
    ? undefined
    : { senses: senses.filter((_, at) => costs[at] === least), score, used, written };
}

export function bestName(lexicon: Lexicon, phrase: Phrase): Match | undefined {
  const { words } = phrase;
  if (words.length === 0 || words.length > MOST_WORDS) return undefined;
  const exact = lexicon.named(keyOfStems(words.map(({ stem }) => stem)));
  let best = exact.length > 0 ? judge(lexicon, phrase, exact, 2 ** words.length - 1, 0) : undefined;
  if (best?.score === 1) return best;

  // Keys are sorted words, so each is met once by adding the options in that order.
  const options = optionsOf(lexicon, phrase);
  const heads = phrase.possibleHeads();
  const lastHead = options.findLastIndex(({ bits }) => bits & heads);
  function extend(start: KeyStart, from: number, used: WordBits, cost: number, isImplied: boolean): void {
    for (let at = from; at <= (used & heads ? options.length - 1 : lastHead); at++) {
      const option = options[at];
      const total = cost + option.cost;
      if (used & option.bits || 1 - total < (best?.score ?? LEAST_SCORE)) continue;
      const longer = start.after(option.stem);
      if (!longer) continue;
      const bits = used | option.bits;
      const implies = isImplied || (option.bits === 0 && option.cost > 0);
      const senses = !(bits & heads) || (start === lexicon.keys && option.needsOthers) ? [] : longer.names;
      if (senses.length > 0 && (!implies || canImply(phrase, bits))) {
        const match = judge(lexicon, phrase, senses, bits, total);
        // Of two that are as good, the one nearer the head is the closer.
        if (match && (!best || match.score > best.score || (match.score === best.score && bits > best.used)))
          best = match;
      }
      extend(longer, at + 1, bits, total, implies);
    }
  }
  extend(lexicon.keys, 0, 0, 0, false);
  return best;
}
