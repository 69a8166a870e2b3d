// How likely a near name must be before it is given, so that it is right more often than wrong.
import { proposalFor, type Doubt, type Ranker } from './ranker.ts';
import { fitWeights, type Example } from './weights.ts';

export interface Lesson extends Example, Pick<Doubt, 'link'> {
  note: number;
  /** How many of its note's entities have the wording. */
  entities: number;
}

interface Outcome {
  chance: number;
  gain: number;
  entities: number;
}

const FOLDS = 3;
/** No link is worth 0. Where the rules differ from the annotators, theirs is often broader but true. */
const WORTH = { right: 1, wrong: -1, wrongByRules: -0.5 };
/** What the wordings above a threshold must gain, so that luck does not set it. */
const LEAST_GAIN = 5;
const CHANCES = { least: 0.3, even: 0.5 };

/** Where a line through the gains rises past 0, which is steadier than the best cut. Infinity if too little is gained. */
function thresholdOf(outcomes: Outcome[]): number {
  const count = outcomes.reduce((sum, { entities }) => sum + entities, 0);
  const meanOf = (valueOf: (outcome: Outcome) => number): number =>
    outcomes.reduce((sum, own) => sum + own.entities * valueOf(own), 0) / count;
  const [chance, gain] = [meanOf((own) => own.chance), meanOf((own) => own.gain)];
  const slope =
    meanOf((own) => (own.chance - chance) * (own.gain - gain)) / meanOf((own) => (own.chance - chance) ** 2);
  const threshold = slope > 0 ? Math.max(CHANCES.least, chance - gain / slope) : CHANCES.even;
  const gained = outcomes.reduce((sum, own) => sum + (own.chance >= threshold ? own.gain : 0), 0);
  return gained >= LEAST_GAIN ? threshold : Infinity;
}

/** Each lesson is judged by weights that were fitted without its note. */
export function calibrate(lessons: Lesson[]): Ranker['leastChance'] {
  const added: Outcome[] = [];
  const replaced: Outcome[] = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    const weights = fitWeights(lessons.filter(({ note }) => note % FOLDS !== fold));
    for (const lesson of lessons.filter(({ note }) => note % FOLDS === fold)) {
      const proposal = proposalFor(weights, lesson);
      if (!proposal) continue;
      const { link, codes, entities } = lesson;
      const before = !link ? 0 : codes.includes(link.code) ? WORTH.right : WORTH.wrongByRules;
      const after = codes.includes(proposal.code) ? WORTH.right : WORTH.wrong;
      (link ? replaced : added).push({ chance: proposal.chance, gain: after - before, entities });
    }
  }
  return { toAdd: thresholdOf(added), toReplace: thresholdOf(replaced) };
}
