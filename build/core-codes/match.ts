// Pairs concepts with published codes, one to one.
import { nameKey } from '../../electron/engine/linking/name-key.ts';
import type { Concept, Vocabulary } from '../../electron/engine/linking/vocabulary.ts';
import type { Entry } from './lists.ts';

export interface Match {
  concept: Concept;
  entry: Entry;
  /** The lower, the better. */
  rank: number;
}

/** The concept's own name beats its plural ("Insulins"), which beats a synonym, whatever the entries' ranks. */
function nameRank({ name }: Concept, published: string, isPreferred: boolean): number {
  if (name.toLowerCase() === published.toLowerCase()) return 0;
  return isPreferred ? 100 : 200;
}

function matchesOf(vocabulary: Vocabulary, entry: Entry): Match[] {
  return entry.names.flatMap((published) =>
    vocabulary.named(nameKey(published)).flatMap(({ code, role, isPreferred }) => {
      const concept = vocabulary.concept(code)!;
      const counts = role === 'synonym' || (role === 'abbreviation' && entry.system === 'LOINC');
      if (!counts || !entry.fits(concept)) return [];
      const rank = entry.rank + (entry.system === 'LOINC' ? 0 : nameRank(concept, published, isPreferred));
      return [{ concept, entry, rank }];
    }),
  );
}

const pairOf = ({ concept, entry }: Match): string => `${concept.code} ${entry.code}`;

/** `refused` holds pairs of our code and theirs, with a space between. Where two are as good, neither is chosen. */
export function matchCodes(
  vocabulary: Vocabulary,
  entries: Entry[],
  refused: Set<string>,
): { matches: Match[]; undecided: Match[] } {
  const undecided: Match[] = [];
  const bestBy = (all: Match[], keyOf: (match: Match) => string): Match[] =>
    [...Map.groupBy(all, keyOf).values()].flatMap((rivals) => {
      const least = Math.min(...rivals.map(({ rank }) => rank));
      const tied = rivals.filter(({ rank }) => rank === least);
      // Several lists may hold one code. The first gives its name.
      const best = [...Map.groupBy(tied, pairOf).values()].map(([first]) => first);
      if (best.length === 1) return best;
      undecided.push(...best);
      return [];
    });
  const all = entries
    .flatMap((entry) => matchesOf(vocabulary, entry))
    .filter((match) => !refused.has(pairOf(match)));
  const forConcepts = bestBy(all, ({ concept, entry }) => `${concept.code} ${entry.system}`);
  return { matches: bestBy(forConcepts, ({ entry }) => `${entry.system} ${entry.code}`), undecided };
}
