// The concepts that a doubtful mention may name, and what speaks for each.
import type { Link } from '../../../contract/concepts/links.ts';
import { abbreviates, spells } from '../definitions.ts';
import { isMinorWord, nameKey } from '../name-key.ts';
import { isNumber, MOST_WORDS, Phrase, wordsIn } from '../phrase.ts';
import { wordsOfKey } from '../vocabulary.ts';
import { MODIFIERS } from '../word-lists.ts';
import { conflicts } from './conflicts.ts';
import { triplesOf, type IndexedName, type SimilarNames } from './similar-names.ts';

const MOST_SIMILAR = 20;
const MOST_FROM_NOTE = 20;
/** Each is seen seldom, so a small value keeps it from outweighing the measures. */
const WORD_FEATURE = 0.5;
const MOST_SWAPS = 4;

export interface Mention {
  written: string;
  /** With the note's abbreviations spelled out. */
  spelled: string;
  /** What the rules made of it. */
  link: Link | undefined;
  /** The concepts of entities that it follows in brackets, or that follow it so. */
  beside: string[];
}

export interface NoteEvidence {
  words: Set<string>;
  /** For each concept that the note surely names, its wordings. The most often named is first. */
  named: Map<string, string[]>;
  /** How many other notes were coded with it. */
  usesOf(code: string): number;
}

export interface Candidate {
  code: string;
  features: Map<string, number>;
  /** It is never given. It still competes, or a worse candidate would win in its place. */
  isBarred: boolean;
}

interface Comparison {
  name: IndexedName;
  /** The shares of the wording and of the name that the other has, by weight. */
  ofWording: number;
  ofName: number;
  omitted: string[];
  added: string[];
  /** For each word of the wording. */
  likenesses: number[];
}

const closenessOf = ({ ofWording, ofName }: Comparison): number => Math.sqrt(ofWording * ofName);

function compare(index: SimilarNames, words: string[], name: IndexedName): Comparison {
  const similar = words.map((word) => index.similarWords(word));
  const likenesses = similar.map((own) => Math.max(0, ...name.words.map((word) => own.get(word) ?? 0)));
  const ofName = name.words.map((word) => Math.max(0, ...similar.map((own) => own.get(word) ?? 0)));
  return {
    name,
    ofWording: shareOf(index, words, likenesses),
    ofName: shareOf(index, name.words, ofName),
    omitted: words.filter((_, at) => likenesses[at] === 0),
    added: name.words.filter((_, at) => ofName[at] === 0),
    likenesses,
  };
}

const shareOf = (index: SimilarNames, words: string[], parts: number[]): number =>
  words.reduce((sum, word, at) => sum + parts[at] * index.rarityOf(word), 0) / index.weightOf(words);

/** Through these it is learned which words may go, come or change, and which point to a concept. */
function wordFeaturesOf(words: string[], { name, omitted, added, ofName }: Comparison): string[] {
  const pointing = words.map((word) => `${word}=${name.name.code}`);
  if (ofName === 0) return pointing;
  const swapped = omitted.length * added.length <= MOST_SWAPS ? omitted : [];
  return [
    ...pointing,
    ...omitted.map((word) => `-${word}`),
    ...added.map((word) => `+${word}`),
    ...swapped.flatMap((word) => added.map((other) => `${word}>${other}`)),
  ];
}

export function candidatesFor(index: SimilarNames, mention: Mention, note: NoteEvidence): Candidate[] {
  const { written, spelled, link, beside } = mention;
  const phrase = new Phrase(wordsIn(spelled), undefined);
  const stems = phrase.words.map(({ stem }) => stem);
  const words = [...new Set(stems.filter((stem) => !isMinorWord(stem)))];
  if (words.length === 0 || stems.length > MOST_WORDS) return [];
  // A link that cannot be compared, such as one to a drug, stands.
  if (link && index.namesOf(link.code).length === 0) return [];
  const head =
    stems.slice(0, phrase.mainEnd).findLast((stem) => !isNumber(stem) && !MODIFIERS.has(stem)) ?? '';
  const triples = triplesOf(words);
  const writtenKey = nameKey(written);
  const isShort = /^[A-Z]{2,6}$/.test(spelled);
  const inNote = [...note.named.keys()].slice(0, MOST_FROM_NOTE);
  const codes = new Set([
    ...(link ? [link.code] : []),
    ...index.closest(words, MOST_SIMILAR),
    ...inNote,
    ...beside,
  ]);

  const described = [...codes].flatMap((code) => {
    const compared = index.namesOf(code).map((name) => compare(index, words, name));
    const isRuled = code === link?.code;
    if (compared.length === 0) return [];
    const best = compared.reduce((a, b) => (closenessOf(b) > closenessOf(a) ? b : a));
    const { name, omitted, added, ofWording, ofName } = best;
    const closeness = closenessOf(best);
    const own = triplesOf(name.words);
    const inAnyName = words.map((_, at) =>
      compared.reduce((most, { likenesses }) => Math.max(most, likenesses[at]), 0),
    );
    const wordings = note.named.get(code) ?? [];
    const isNamed = Number(wordings.length > 0);
    const uses = note.usesOf(code);
    const preferred = compared.find((one) => one.name.name.isPreferred);
    const measures = {
      any: 1,
      closeness,
      squared: closeness ** 2,
      ofWording,
      ofName,
      triples: (2 * triples.intersection(own).size) / (triples.size + own.size),
      ofWordingInAnyName: shareOf(index, words, inAnyName),
      allInSomeName: +inAnyName.every((likeness) => likeness > 0),
      preferred: preferred ? closenessOf(preferred) : closeness,
      ofPreferred: preferred ? preferred.ofName : ofName,
      typical: compared.reduce((sum, one) => sum + closenessOf(one), 0) / compared.length,
      omitsNothing: +(omitted.length === 0),
      addsNothing: +(added.length === 0),
      omitsNumber: +omitted.some(isNumber),
      addsNumber: +added.some(isNumber),
      omitsHead: +omitted.includes(head),
      addedNotInNote: index.weightOf(added.filter((word) => !note.words.has(word))) / name.weight,
      names: Math.log(compared.length) / 3,
      uses: Math.log1p(uses) / 3,
      isUsed: +(uses > 0),
      isNamed,
      isBeside: +beside.includes(code),
      isAllNamed: +(isNamed && omitted.length === 0),
      omitsOnlyModifiers: +(omitted.length > 0 && omitted.every((word) => MODIFIERS.has(word))),
      addsOnlyNumber: +(
        omitted.length === 0 &&
        added.length > 0 &&
        added.every((word) => word === 'type' || isNumber(word))
      ),
      ruledCloseness: isRuled ? closeness : 0,
      isSingleWord: +(name.words.length === 1),
      isMostNamed: +(code === inNote[0]),
      namedAndClose: isNamed * closeness,
      partOfNamed: +wordings.some((other) => new Set(words).isSubsetOf(new Set(wordsOfKey(nameKey(other))))),
      initialsOfNamed: +(isShort && wordings.some((other) => abbreviates(spelled, other))),
      lettersOfNamed: +(isShort && wordings.some((other) => spells(spelled, other))),
      hasShortForm: +(written !== spelled && compared.some((one) => one.name.name.key === writtenKey)),
      isRuled: +isRuled,
      ruledScore: isRuled ? 5 * (link.score - 0.8) : 0,
      againstRules: +(link !== undefined && !isRuled),
    };
    const features = new Map(Object.entries(measures).filter(([, value]) => value !== 0));
    for (const feature of wordFeaturesOf(words, best)) features.set(feature, WORD_FEATURE);
    return { code, features, closeness, isBarred: !isRuled && conflicts(name.words, omitted, added) };
  });
  const closest = Math.max(...described.map(({ closeness }) => closeness));
  return described.map(({ code, features, closeness, isBarred }) => ({
    code,
    isBarred,
    features: features.set('behind', closest - closeness),
  }));
}
