// How annotators' wordings differ from the names of the concepts that they chose, where several concepts agree.
import { CLASSIFIERS, nameKey } from './name-key.ts';
import type { Name, Vocabulary } from './vocabulary.ts';
import { OPPOSITES, SITES } from './word-lists.ts';

export interface LearnedEdits {
  /** For a word of a mention, the words that a name may have in its place. */
  swaps: Map<string, string[]>;
  /** Words that a name may have although the mention does not. */
  additions: string[];
}

/** How many concepts must show an edit. */
const LEAST_CONCEPTS = { swap: 3, addition: 8 };

/** No number, site or opposite is ever taken for another. */
const isDistinctive = (word: string): boolean =>
  word.length < 4 ||
  SITES.has(word) ||
  /^hyp(?:o|er)/.test(word) ||
  OPPOSITES.some((pair) => pair.includes(word));

export function learnEdits(vocabulary: Vocabulary, learned: Name[]): LearnedEdits {
  const concepts = new Map<string, Set<string>>();
  for (const [code, wordings] of Map.groupBy(learned, (name) => name.code)) {
    const concept = vocabulary.concept(code);
    if (!concept) continue;
    const keys = new Set([concept.name, ...concept.synonyms.map(({ text }) => text)].map(nameKey));
    const names = [...keys].map((key) => new Set(key.split(' ')));
    for (const key of new Set(wordings.map((wording) => wording.key))) {
      const words = new Set(key.split(' '));
      for (const name of names) {
        const [dropped, added] = [[...words.difference(name)], [...name.difference(words)]];
        if (added.length === 1 && dropped.length <= 1 && dropped.length < words.size)
          concepts.getOrInsert(`${dropped[0] ?? ''} ${added[0]}`, new Set()).add(code);
      }
    }
  }
  const edits: LearnedEdits = { swaps: new Map(), additions: [] };
  for (const [edit, { size }] of concepts) {
    const [from, to] = edit.split(' ');
    if (from === '' && size >= LEAST_CONCEPTS.addition && !isDistinctive(to) && !CLASSIFIERS.has(to))
      edits.additions.push(to);
    if (from !== '' && size >= LEAST_CONCEPTS.swap && !isDistinctive(from) && !isDistinctive(to))
      edits.swaps.getOrInsert(from, []).push(to);
  }
  return edits;
}
