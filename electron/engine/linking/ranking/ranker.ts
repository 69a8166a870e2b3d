// Chooses among near names where the rules found no sure link, as coded notes show that annotators do.
import type { Link } from '../../../contract/concepts/links.ts';
import type { Lexicon } from '../lexicon.ts';
import { LEAST_SCORE } from '../name-search.ts';
import { stemsOf } from '../name-key.ts';
import { candidatesFor, type Candidate, type Mention, type NoteEvidence } from './candidates.ts';
import type { SimilarNames } from './similar-names.ts';
import { chancesOf, type Weights } from './weights.ts';

/** A link with this score is left as the rules made it. */
const SURE = 0.95;
/** A near name is always doubtful. */
const MOST_SCORE = 0.8;

interface RuledEntity extends Pick<Mention, 'written' | 'spelled'> {
  links: Link[];
  /** Whether it opens brackets straight after the entity before it. */
  isBracketed: boolean;
}

/** A note as the rules read it. An entity that is no problem, or that names none of the patient's, is undefined. */
export interface RuledNote {
  text: string;
  entities: (RuledEntity | undefined)[];
}

export interface Doubt {
  /** The entities that have this wording. */
  places: number[];
  link: Link | undefined;
  candidates: Candidate[];
}

export function doubtsIn(
  index: SimilarNames,
  vocabulary: string,
  { text, entities }: RuledNote,
  usesOf: NoteEvidence['usesOf'],
): Doubt[] {
  const named = new Map<string, string[]>();
  const doubtful = new Map<string, Mention & { places: number[] }>();
  for (const [at, entity] of entities.entries()) {
    if (!entity || entity.links.some((link) => link.vocabulary !== vocabulary)) continue;
    const { written, spelled, links } = entity;
    const link = links.at(0);
    if (link && link.score >= SURE) named.getOrInsert(link.code, []).push(spelled);
    else if (links.length < 2) {
      const mention = doubtful.getOrInsert(`${written}\t${link?.code}`, {
        written,
        spelled,
        link,
        beside: [],
        places: [],
      });
      mention.places.push(at);
      for (const other of [
        entity.isBracketed && entities[at - 1],
        entities[at + 1]?.isBracketed && entities[at + 1],
      ])
        if (other) mention.beside.push(...other.links.map(({ code }) => code));
    }
  }
  if (doubtful.size === 0) return [];
  const byUse = [...named].sort((a, b) => b[1].length - a[1].length);
  const note = {
    words: new Set(stemsOf(text)),
    named: new Map(byUse.map(([code, wordings]) => [code, [...new Set(wordings)]])),
    usesOf,
  };
  return [...doubtful.values()].map((mention) => ({
    ...mention,
    candidates: candidatesFor(index, mention, note),
  }));
}

export interface Proposal {
  code: string;
  chance: number;
}

/** The likeliest candidate, unless it is barred or the rules gave it already. */
export function proposalFor(
  weights: Weights,
  { candidates, link }: Omit<Doubt, 'places'>,
): Proposal | undefined {
  const chances = chancesOf(weights, candidates);
  const chance = Math.max(...chances);
  const best = candidates[chances.indexOf(chance)];
  return !best || best.isBarred || best.code === link?.code ? undefined : { code: best.code, chance };
}

export interface Ranker {
  lexicon: Lexicon;
  index: SimilarNames;
  weights: Weights;
  /** For each concept, how many notes were coded with it. */
  uses: Map<string, number>;
  /** The chance that a near name needs where there is no link, and to take the place of one. */
  leastChance: { toAdd: number; toReplace: number };
}

/** By the entity's place. */
export function nearLinks(ranker: Ranker, note: RuledNote): Map<number, Pick<Link, 'code' | 'score'>> {
  const { lexicon, index, weights, uses, leastChance } = ranker;
  const links = new Map<number, Pick<Link, 'code' | 'score'>>();
  for (const doubt of doubtsIn(index, lexicon.vocabulary.name, note, (code) => uses.get(code) ?? 0)) {
    const proposal = proposalFor(weights, doubt);
    if (!proposal || proposal.chance < leastChance[doubt.link ? 'toReplace' : 'toAdd']) continue;
    const score = Number((LEAST_SCORE + (MOST_SCORE - LEAST_SCORE) * proposal.chance).toFixed(2));
    for (const at of doubt.places) links.set(at, { code: proposal.code, score });
  }
  return links;
}
