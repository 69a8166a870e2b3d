// What a mention's own words name, before anything else in its note is read.
import type { Lexicon } from './lexicon.ts';
import { isMinorWord } from './name-key.ts';
import { bestName, isAbbreviation, LEAST_SCORE, type Match } from './name-search.ts';
import {
  hasWord,
  isPreposition,
  MOST_WORDS,
  Phrase,
  wordsIn,
  type MentionKind,
  type Word,
  type WordBits,
} from './phrase.ts';
import { CHANGERS, CONTAINERS } from './word-lists.ts';

/** Shorthand for words that are no concepts themselves. */
const SHORTHAND = new Map(
  Object.entries({
    abd: 'abdominal',
    ca: 'cancer',
    dz: 'disease',
    fx: 'fracture',
    gi: 'gastrointestinal',
    mets: 'metastasis',
    le: 'lower extremity',
    ble: 'bilateral lower extremity',
    lle: 'left lower extremity',
    rle: 'right lower extremity',
    ue: 'upper extremity',
    bue: 'bilateral upper extremity',
    lue: 'left upper extremity',
    rue: 'right upper extremity',
    lv: 'left ventricular',
    rv: 'right ventricular',
    ruq: 'right upper quadrant',
    luq: 'left upper quadrant',
    rlq: 'right lower quadrant',
    llq: 'left lower quadrant',
    rll: 'right lower lobe',
    lll: 'left lower lobe',
    rul: 'right upper lobe',
    lul: 'left upper lobe',
    rml: 'right middle lobe',
    pulm: 'pulmonary',
    resp: 'respiratory',
    inf: 'infection',
    insuff: 'insufficiency',
    def: 'deficiency',
    synd: 'syndrome',
    vit: 'vitamin',
    hx: 'history',
  }),
);
const JOINERS = new Set(['and', 'or', 'with', 'plus', 'versus', 'vs']);
const COSTS = { rewritten: 0.01, part: 0.05 };
/** A conjunct that is named this well by itself borrows no words from its neighbour. */
const COMPLETE = 0.97;
const SHORTEST_HALF = 4;

const discounted = (match: Match | undefined, cost: number): Match | undefined =>
  match && match.score - cost >= LEAST_SCORE ? { ...match, score: match.score - cost } : undefined;

const better = (a: Match | undefined, b: Match | undefined): Match | undefined =>
  b && b.score > (a?.score ?? 0) ? b : a;

/** "Gallstones" for a vocabulary that has "gall stones". The halves keep no gap, so a name must have both. */
function halvesOf(lexicon: Lexicon, word: Word): Word[] | undefined {
  const { stem } = word;
  if (stem.length < 2 * SHORTEST_HALF || lexicon.variantsOf(stem).length > 0) return undefined;
  for (let at = SHORTEST_HALF; at <= stem.length - SHORTEST_HALF; at++) {
    const [first, second] = [stem.slice(0, at), stem.slice(at)];
    if (lexicon.has(first) && lexicon.has(second))
      return [
        { stem: first, written: first, gap: word.gap },
        { stem: second, written: second, gap: '' },
      ];
  }
  return undefined;
}

/** The full name for an abbreviation that has only one sense. */
function longFormOf(lexicon: Lexicon, { stem, written }: Word): string | undefined {
  const shorthand = SHORTHAND.get(written.toLowerCase());
  if (shorthand || written !== written.toUpperCase() || stem.length < 2) return shorthand;
  const senses = lexicon.named(stem).filter((sense) => isAbbreviation(sense) && sense.role !== 'ambiguous');
  if (new Set(senses.map(({ code }) => code)).size !== 1 || !/^\p{L}/u.test(stem)) return undefined;
  return lexicon.vocabulary.heading(senses[0].code)?.name;
}

/** `source` is the place of the word that it comes from. */
type SpelledWord = Word & { source: number };

const bitsBefore = (spelled: SpelledWord[], used: WordBits): WordBits =>
  spelled.reduce((bits, { source }, at) => (hasWord(used, at) ? bits | (1 << source) : bits), 0);

function spelledOut(lexicon: Lexicon, words: Word[]): SpelledWord[] | undefined {
  const spelled = words.flatMap((word, at) => {
    const isAlone = words.length > 1 && word.gap !== '' && words[at + 1]?.gap !== '';
    const longForm = isAlone ? longFormOf(lexicon, word) : undefined;
    const own = longForm ? wordsIn(longForm) : (halvesOf(lexicon, word) ?? [word]);
    return own.map((part) => ({ ...part, source: at }));
  });
  return spelled.some(({ stem }, at) => stem !== words[at]?.stem) ? spelled : undefined;
}

function readPhrase(lexicon: Lexicon, words: Word[], kind: MentionKind): Match | undefined {
  const phrase = new Phrase(words, kind);
  let best = bestName(lexicon, phrase);
  if (best?.score === 1) return best;
  const spelled = spelledOut(lexicon, words);
  if (spelled) {
    const match = discounted(bestName(lexicon, new Phrase(spelled, kind)), COSTS.rewritten);
    best = better(best, match && { ...match, used: bitsBefore(spelled, match.used) });
  }
  const { mainEnd } = phrase;
  const isContainer = words[mainEnd]?.stem === 'of' && CONTAINERS.has(words[mainEnd - 1].stem);
  if (!isContainer || words.slice(0, mainEnd).some(({ stem }) => CHANGERS.has(stem))) return best;
  const content = discounted(readPhrase(lexicon, words.slice(mainEnd + 1), kind), COSTS.rewritten);
  return better(best, content && { ...content, used: content.used << (mainEnd + 1) });
}

interface Conjunct {
  words: Word[];
  /** The word or mark before it. */
  joiner: string;
}

function conjunctsOf(words: Word[]): Conjunct[] {
  const conjuncts: Conjunct[] = [{ words: [], joiner: '' }];
  for (const [at, word] of words.entries()) {
    const isLetters = word.stem.length === 1 || words[at - 1]?.stem.length === 1;
    const mark = /[,;&]/.exec(word.gap)?.[0] ?? (word.gap.includes('/') && !isLetters ? '/' : undefined);
    const joiner = JOINERS.has(word.stem) ? word.stem : mark;
    if (joiner) conjuncts.push({ words: [], joiner });
    if (!JOINERS.has(word.stem)) conjuncts.at(-1)!.words.push(word);
  }
  return conjuncts.filter(({ words: own }) => own.length > 0);
}

const apart = (words: Word[]): Word[] => words.map((word, at) => (at === 0 ? { ...word, gap: ' ' } : word));

/** "Breast and ovarian cancer" shares its end, and "cancer of the breast and ovary" its beginning. */
function readConjunct(
  lexicon: Lexicon,
  conjuncts: Conjunct[],
  at: number,
  kind: MentionKind,
): Match | undefined {
  const own = apart(conjuncts[at].words);
  const phrase = new Phrase(own, kind);
  const isOnlyModifiers = own.every((_, place) => phrase.isModifier(place));
  const alone = readPhrase(lexicon, own, kind);
  if (alone && alone.score >= COMPLETE) return alone;
  const isAmong = (from: number, to: number): boolean =>
    conjuncts.slice(from + 1, to + 1).every(({ joiner }) => joiner !== 'with');
  const ownBits = 2 ** own.length - 1;
  let shared: Match | undefined;
  const [first, last] = [conjuncts[0].words, conjuncts.at(-1)!.words];
  if (at < conjuncts.length - 1 && isAmong(at, conjuncts.length - 1))
    for (let from = 1; from < last.length; from++) {
      const match = readPhrase(lexicon, [...own, ...apart(last.slice(from))], kind);
      if (match && match.used & ownBits && (!isOnlyModifiers || match.score >= COMPLETE))
        shared = better(shared, match);
    }
  if (at > 0 && isAmong(0, at))
    for (let to = 1; to < first.length; to++) {
      const isPlace = first.slice(0, to).some(({ stem }) => isPreposition(stem));
      const match = readPhrase(lexicon, [...first.slice(0, to), ...own], kind);
      if (match && match.used >> to && (isPlace || match.score >= COMPLETE)) shared = better(shared, match);
    }
  return better(alone, shared);
}

/** One match for each thing that it names, in order. */
export function readWording(lexicon: Lexicon, text: string, kind: MentionKind): Match[] {
  const words = wordsIn(
    text.replace(/\b(?:\p{Lu}\.){2,}(?:\p{Lu}\b)?/gu, (dotted) => dotted.replaceAll('.', '')),
  );
  if (words.length > MOST_WORDS) return [];
  const whole = readPhrase(lexicon, words, kind);
  if (whole?.score === 1) return [whole];
  const conjuncts = conjunctsOf(words);
  const isWhollyNamed = words.every(({ stem }, at) => isMinorWord(stem) || hasWord(whole?.used ?? 0, at));
  // A ratio of two things is neither of them.
  const isRatio = words.at(-1)?.stem === 'ratio';
  if (conjuncts.length < 2 || isWhollyNamed || isRatio) return whole ? [whole] : [];

  const parts = conjuncts.map(({ words: own }, at) =>
    own.some(({ stem }) => CHANGERS.has(stem)) && at > 0
      ? undefined
      : readConjunct(lexicon, conjuncts, at, kind),
  );
  // In "hypertension, portal" the second part describes the first.
  if (conjuncts.length === 2 && conjuncts[1].joiner === ',' && !parts[1]) {
    const turned = readPhrase(lexicon, [...apart(conjuncts[1].words), ...conjuncts[0].words], kind);
    return turned ? [turned] : [];
  }
  const found = parts.flatMap((part) => discounted(part, COSTS.part) ?? []);
  // A name that reaches across the parts, as in "head and neck cancer", is not one of them.
  const firstBits = 2 ** conjuncts[0].words.length - 1;
  const isAcross = whole && whole.used & firstBits && whole.used > firstBits;
  if (
    whole &&
    isAcross &&
    found.every(({ senses }) => senses[0].code !== whole.senses[0].code) &&
    whole.score >= 0.9
  )
    return [whole];
  return found;
}
