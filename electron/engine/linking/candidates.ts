// The concepts that a wording is likeliest to mean, for a person to choose among. They need not be close enough to link.
import type { Candidate, WordingKind } from '../../contract/concepts/choices.ts';
import { nameKey } from './name-key.ts';
import { isAbbreviation } from './name-search.ts';
import { wordsOfKey, type ConceptKind, type Name, type Vocabulary } from './vocabulary.ts';
import { MODIFIERS, SITES } from './word-lists.ts';
import { variantsOf } from './word-variants.ts';

const MOST_WORDS = 8;
const NAMES_FOR_A_QUERY = 40;
const NAMES_FOR_A_BEGINNING = 300;
const BEGINNING = 4;
const LEAST_LIKENESS = 0.6;
const LEAST_SCORE = 0.25;
const FOR_ANOTHER_KIND = 0.6;

const FITTING: Record<Exclude<WordingKind, 'any'>, ConceptKind[]> = {
  problem: ['problem'],
  treatment: ['drug', 'procedure', 'therapy', 'device'],
  test: ['test', 'procedure'],
};

export const fitsKind = (own: ConceptKind | undefined, kind: WordingKind): boolean =>
  own === undefined || (kind === 'any' ? own !== 'other' : FITTING[kind].includes(own));

const weightOf = (word: string): number =>
  MODIFIERS.has(word) || /^\d/.test(word) ? 0.15 : SITES.has(word) ? 0.6 : 1;

const pairsOf = (word: string): Set<string> =>
  new Set(Array.from(` ${word}`, (letter, at) => letter + (word[at] ?? ' ')));

/** Dice's coefficient of their pairs of letters. */
function likeness(a: string, b: string): number {
  const [own, other] = [pairsOf(a), pairsOf(b)];
  return (2 * own.intersection(other).size) / (own.size + other.size);
}

/** The vocabulary's words that it may stand for, each from 0 to 1, the closest first. */
function readingsOf(vocabulary: Vocabulary, word: string): Map<string, number> {
  const has = (own: string): boolean => vocabulary.hasWord(own);
  const readings = variantsOf(word, { has, longestStartOf: ({ length }) => length }).map(
    ({ stem, cost }): [string, number] => [stem, 1 - 2 * cost],
  );
  if (word.length > BEGINNING) {
    const names = vocabulary.namesWith([word.slice(0, BEGINNING)], NAMES_FOR_A_BEGINNING, true);
    for (const other of new Set(names.flatMap(({ key }) => wordsOfKey(key))))
      if (likeness(word, other) >= LEAST_LIKENESS) readings.push([other, likeness(word, other)]);
  }
  if (has(word)) readings.push([word, 1]);
  const closest = new Map(readings.sort((a, b) => a[1] - b[1]));
  return new Map([...closest].sort((a, b) => b[1] - a[1]).slice(0, 4));
}

function scoredNames(vocabulary: Vocabulary, key: string, kind: WordingKind): [Name, number][] {
  const words = wordsOfKey(key)
    .sort((a, b) => weightOf(b) - weightOf(a))
    .slice(0, MOST_WORDS)
    .map((word) => ({ weight: weightOf(word), readings: readingsOf(vocabulary, word) }));
  const closest = words.flatMap(({ readings }) => [...readings.keys()].slice(0, 1));
  const queries = [
    closest,
    ...closest.flatMap((word, at) => closest.slice(at + 1).map((other) => [word, other])),
    ...words.flatMap(({ readings }) => Array.from(readings.keys(), (word) => [word])),
  ];

  /** The weight of the words that the two share, over that of all their words. */
  function scoreOf(name: Name): number {
    if (isAbbreviation(name) && !key.split(' ').includes(name.key) && name.key !== key) return 0;
    const own = wordsOfKey(name.key);
    let shared = 0;
    let all = own.reduce((sum, word) => sum + weightOf(word), 0);
    for (const { weight, readings } of words) {
      shared += weight * Math.max(0, ...own.map((word) => readings.get(word) ?? 0));
      all += weight;
    }
    return Math.min(1, (2 * shared) / all) * (fitsKind(name.kind, kind) ? 1 : FOR_ANOTHER_KIND);
  }
  return queries
    .flatMap((query) => vocabulary.namesWith(query, NAMES_FOR_A_QUERY))
    .map((name) => [name, scoreOf(name)]);
}

export function likeliestConcepts(
  vocabularies: Vocabulary[],
  wording: string,
  kind: WordingKind,
  limit: number,
): Candidate[] {
  const scored = vocabularies
    .flatMap((vocabulary) =>
      scoredNames(vocabulary, nameKey(wording), kind).map(([name, score]) => ({ vocabulary, name, score })),
    )
    .filter(({ score }) => score >= LEAST_SCORE)
    .sort((a, b) => b.score - a.score || Number(b.name.isPreferred) - Number(a.name.isPreferred));
  return [...Map.groupBy(scored, ({ vocabulary, name }) => `${vocabulary.name}\t${name.code}`).values()]
    .slice(0, limit)
    .map(([{ vocabulary, name }]) => ({
      ...vocabulary.heading(name.code)!,
      vocabulary: vocabulary.name,
      matched: name.text,
    }));
}
