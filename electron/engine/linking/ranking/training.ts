// Trains the ranker by linking each coded note as if its own wordings had never been seen.
import { spanText } from '../../text/document.ts';
import { conceptFor, prefixedCode } from '../given.ts';
import { formsOf, type CodedNote } from '../learning.ts';
import { Definitions } from '../definitions.ts';
import type { LearnedName, Lexicon, Sense } from '../lexicon.ts';
import { Linker } from '../linker.ts';
import { nameKey } from '../name-key.ts';
import { calibrate, type Lesson } from './calibration.ts';
import { doubtsIn, type Ranker } from './ranker.ts';
import { SimilarNames } from './similar-names.ts';
import { fitWeights } from './weights.ts';

const EXAMPLES = { least: 100, most: 1200 };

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
  const single = learned.filter(
    ({ code, otherCodes }) => otherCodes.length === 0 && isProblem(vocabulary.heading(code)),
  );
  const listed = isInMemory
    ? [...vocabulary.names()]
    : [...new Set(single.map(({ code }) => code))].flatMap(namesOf);
  const names = [...listed, ...single].filter(
    (name) => isProblem(name) && name.role !== 'ambiguous' && name.key !== '',
  );
  const distinct = new Map<string, Sense>();
  for (const name of names) distinct.getOrInsert(`${name.code}\t${name.key}`, name);
  return [...distinct.values()];
}

function countsOf(sets: Set<string>[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const set of sets) for (const item of set) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** Undefined if the notes are too few to show when a near name is right. */
export function trainRanker(
  lexicon: Lexicon,
  learned: LearnedName[],
  notes: CodedNote[],
  helper?: Lexicon,
): Ranker | undefined {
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
    const isUnseen = ({ key, isPreferred }: Sense): boolean =>
      !isPreferred && keys[at].has(key) && notesWithKey.get(key) === 1;
    const doubts = lexicon.without(isUnseen, () => {
      const note = new Linker([lexicon], helper).ruled(text, spans, () => undefined);
      return doubtsIn(index, vocabulary.name, note, (code) => (uses.get(code) ?? 0) - Number(own.has(code)));
    });
    for (const { places, link, candidates } of doubts) {
      const given = codes[at][places[0]];
      if (given.length > 0 && isProblem(vocabulary.heading(given[0])))
        lessons.push({ link, candidates, codes: given, note: at, entities: places.length });
    }
  }
  if (lessons.length < EXAMPLES.least) return undefined;
  return { lexicon, index, uses, weights: fitWeights(lessons), leastChance: calibrate(lessons) };
}
