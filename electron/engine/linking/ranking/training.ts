// Trains the ranker by linking each coded note as if its own wordings had never been seen.
import { spanText } from '../../text/document.ts';
import { conceptFor, prefixedCode } from '../given.ts';
import { formsOf, type CodedNote } from '../learning.ts';
import { Definitions } from '../definitions.ts';
import type { LearnedName, Lexicon, Sense } from '../lexicon.ts';
import { Linker } from '../linker.ts';
import { nameKey } from '../name-key.ts';
import { doubtsIn, proposalFor, type Doubt, type Ranker } from './ranker.ts';
import { SimilarNames } from './similar-names.ts';
import { fitWeights, type Example } from './weights.ts';

const EXAMPLES = { least: 100, most: 1200 };
const FOLDS = 3;
/** No link is worth 0. Where the rules differ from the annotators, theirs is often broader but true. */
const WORTH = { right: 1, wrong: -1, wrongByRules: -0.5 };
/** By how many the right proposals must outnumber the wrong, so that luck does not set the threshold. */
const LEAST_GAIN = 10;

type Lesson = Example & Pick<Doubt, 'link'> & { fold: number };

/** Drugs and tests that are nearly alike in name are different things. */
const isProblem = ({ kind }: Pick<Sense, 'kind'> = {}): boolean => kind === undefined || kind === 'problem';

/** Of a vocabulary that is not in memory, only the concepts that were learned. */
function namesToRank({ vocabulary, isInMemory }: Lexicon, learned: LearnedName[]): Sense[] {
  const namesOf = (code: string): Sense[] => {
    const { name, kind, synonyms } = vocabulary.concept(code) ?? { synonyms: [] };
    return [...(name ? [{ text: name, role: 'synonym' as const }] : []), ...synonyms].map(
      ({ text, role }, at) => ({ text, key: nameKey(text), code, isPreferred: at === 0, role, kind }),
    );
  };
  const single = learned.filter(({ code, otherCodes }) => otherCodes.length === 0 && isProblem(vocabulary.heading(code)));
  const listed = isInMemory ? [...vocabulary.names()] : [...new Set(single.map(({ code }) => code))].flatMap(namesOf);
  const names = [...listed, ...single].filter((name) => isProblem(name) && name.role !== 'ambiguous' && name.key !== '');
  const distinct = new Map<string, Sense>();
  for (const name of names) distinct.getOrInsert(`${name.code}\t${name.key}`, name);
  return [...distinct.values()];
}

function countsOf(sets: Set<string>[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const set of sets) for (const item of set) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** The chance above which proposals gain most. Infinity if they gain too little. */
function thresholdOf(outcomes: { chance: number; gain: number }[]): number {
  let [sum, best, threshold] = [0, LEAST_GAIN - 1, Infinity];
  for (const { chance, gain } of outcomes.toSorted((a, b) => b.chance - a.chance))
    if ((sum += gain) > best) [best, threshold] = [sum, chance];
  return threshold;
}

/** Each lesson is judged by weights that were fitted without its note. */
function calibrate(lessons: Lesson[]): Ranker['leastChance'] {
  const outcomes = Array.from({ length: FOLDS }, (_, fold) => {
    const weights = fitWeights(lessons.filter((lesson) => lesson.fold !== fold));
    return lessons.flatMap((lesson) => {
      const proposal = lesson.fold === fold && proposalFor(weights, lesson);
      if (!proposal) return [];
      const { link, codes } = lesson;
      const before = !link ? 0 : codes.includes(link.code) ? WORTH.right : WORTH.wrongByRules;
      const after = codes.includes(proposal.code) ? WORTH.right : WORTH.wrong;
      return { link, chance: proposal.chance, gain: after - before };
    });
  }).flat();
  return {
    toAdd: thresholdOf(outcomes.filter(({ link }) => !link)),
    toReplace: thresholdOf(outcomes.filter(({ link }) => link)),
  };
}

/** Undefined if the notes are too few to show when a near name is right. */
export function trainRanker(lexicon: Lexicon, learned: LearnedName[], notes: CodedNote[], helper?: Lexicon): Ranker | undefined {
  if (learned.length < EXAMPLES.least) return undefined;
  const { vocabulary } = lexicon;
  const index = new SimilarNames(lexicon, namesToRank(lexicon, learned));
  const codes = notes.map((note) =>
    note.codes.map((links = []) => links.map((link) => conceptFor(vocabulary, link) ?? prefixedCode(link))),
  );
  const keys = notes.map(({ text, spans }) => {
    const definitions = new Definitions(text, spans);
    return new Set(spans.flatMap((span) => formsOf(spanText(text, span), definitions)).map(nameKey));
  });
  const [uses, notesWithKey] = [countsOf(codes.map((own) => new Set(own.flat()))), countsOf(keys)];

  const lessons: Lesson[] = [];
  for (const [at, { text, spans }] of notes.entries()) {
    if (lessons.length >= EXAMPLES.most) break;
    const own = new Set(codes[at].flat());
    // The vocabulary's synonyms go too, since it may have been made from these very notes.
    const isUnseen = ({ key, isPreferred }: Sense): boolean => !isPreferred && keys[at].has(key) && notesWithKey.get(key) === 1;
    const doubts = lexicon.without(isUnseen, () => {
      const note = new Linker([lexicon], helper).ruled(text, spans, () => undefined);
      return doubtsIn(index, vocabulary.name, note, (code) => (uses.get(code) ?? 0) - Number(own.has(code)));
    });
    for (const { places, link, candidates } of doubts) {
      const given = codes[at][places[0]];
      if (given.length > 0 && isProblem(vocabulary.heading(given[0]))) lessons.push({ link, candidates, codes: given, fold: at % FOLDS });
    }
  }
  if (lessons.length < EXAMPLES.least) return undefined;
  return { lexicon, index, uses, weights: fitWeights(lessons), leastChance: calibrate(lessons) };
}
