// A log-linear model of which candidate is right, if any is.
import { Random } from '../../common/random.ts';
import type { Candidate } from './candidates.ts';

export interface Example {
  candidates: Candidate[];
  /** The annotators' codes, which may be none of the candidates. */
  codes: string[];
}

export type Weights = Map<string, number>;

const SEED = 1;
const ROUNDS = 8;
const STEP = 0.4;
const DECAY = 0.002;

/** What is left of 1 is the chance that none is right. */
function softmax(sums: number[]): number[] {
  const most = Math.max(0, ...sums);
  const powers = sums.map((sum) => Math.exp(sum - most));
  const total = powers.reduce((sum, power) => sum + power, Math.exp(-most));
  return powers.map((power) => power / total);
}

export const chancesOf = (weights: Weights, candidates: Candidate[]): number[] =>
  softmax(
    candidates.map(({ features }) =>
      features.entries().reduce((sum, [name, value]) => sum + value * (weights.get(name) ?? 0), 0),
    ),
  );

/** By AdaGrad. */
export function fitWeights(examples: Example[]): Weights {
  const places = new Map<string, number>();
  const numbered = examples.map(({ candidates, codes }) =>
    candidates.map(({ code, features }) => ({
      isRight: codes.includes(code),
      at: [...features.keys()].map((name) => places.getOrInsert(name, places.size)),
      values: [...features.values()],
    })),
  );
  const [weights, slopes, squares] = [0, 0, 1].map((first) => new Float64Array(places.size).fill(first));
  const random = new Random(SEED);
  for (let round = 0; round < ROUNDS; round++)
    for (const rows of random.shuffled(numbered)) {
      const chances = softmax(
        rows.map(({ at, values }) => at.reduce((sum, own, place) => sum + weights[own] * values[place], 0)),
      );
      const right = rows.reduce((sum, { isRight }, row) => sum + (isRight ? chances[row] : 0), 0);
      for (const [row, { isRight, at, values }] of rows.entries()) {
        const error = chances[row] - (isRight && right > 0 ? chances[row] / right : 0);
        for (let place = 0; place < at.length; place++) slopes[at[place]] += error * values[place];
      }
      for (const { at } of rows)
        for (const own of at) {
          if (slopes[own] === 0) continue;
          const slope = slopes[own] + DECAY * weights[own];
          squares[own] += slope ** 2;
          weights[own] -= (STEP * slope) / Math.sqrt(squares[own]);
          slopes[own] = 0;
        }
    }
  return new Map(places.entries().map(([name, at]) => [name, weights[at]]));
}
