// Fits the weights by AdaGrad: a softmax over the statuses, and a logistic for time.
import { statuses } from '../../electron/contract/records.ts';
import {
  COLUMNS,
  HISTORICAL,
  rowOf,
  ROWS,
  scoreOf,
} from '../../electron/engine/clinical/status/classifier.ts';
import { Random } from '../../electron/engine/common/random.ts';
import type { Example } from './examples.ts';

export interface Weighted {
  example: Example;
  /** How much it counts for each of the two tasks. */
  forStatus: number;
  forTime: number;
}

const SETTINGS = { seed: 1, epochs: 6, rate: 0.1, dropout: 0.2, damping: 1 };

export function fit(examples: Weighted[], { seed, epochs, rate, dropout, damping } = SETTINGS): Float32Array {
  const random = new Random(seed);
  const weights = new Float32Array(ROWS * COLUMNS);
  const squares = new Float32Array(ROWS * COLUMNS).fill(damping);
  for (let epoch = 0; epoch < epochs; epoch++)
    for (const { example, forStatus, forTime } of random.shuffled(examples)) {
      const kept = example.features.filter(() => random.uniform() >= dropout);
      const scores = Array.from(
        { length: COLUMNS },
        (_, column) => scoreOf(weights, kept, column) / (1 - dropout),
      );
      const odds = scores.slice(0, HISTORICAL).map(Math.exp);
      const total = odds.reduce((sum, own) => sum + own);
      const errors = [
        ...statuses.map((own, at) =>
          example.status ? forStatus * (odds[at] / total - Number(own === example.status)) : 0,
        ),
        forTime * (1 / (1 + Math.exp(-scores[HISTORICAL])) - Number(example.historical)),
      ];
      for (const feature of kept)
        for (let column = example.status ? 0 : HISTORICAL, row = rowOf(feature); column < COLUMNS; column++) {
          squares[row + column] += errors[column] ** 2;
          weights[row + column] -= (rate * errors[column]) / Math.sqrt(squares[row + column]);
        }
    }
  return weights;
}
