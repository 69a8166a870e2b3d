import * as tf from '@tensorflow/tfjs';
import { describe, expect, test } from 'vitest';
import { Random } from '../../../electron/engine/common/random.ts';
import { chainLoss } from '../../../electron/engine/nn/cpu/chain-loss.ts';
import { chainScores, Lattice, viterbi } from '../../../electron/engine/nn/crf.ts';

const TAGS = 3;

const allPaths = (length) =>
  length === 0 ? [[]] : allPaths(length - 1).flatMap((path) => [0, 1, 2].map((tag) => [...path, tag]));

const scoreOf = ({ transitions, start, end }, emissions, path) =>
  path.reduce(
    (sum, tag, at) =>
      sum + emissions[at * TAGS + tag] + (at ? transitions[path[at - 1] * TAGS + tag] : start[tag]),
    end[path.at(-1)],
  );

const massOf = (scores, emissions, paths) =>
  paths.reduce((sum, path) => sum + Math.exp(scoreOf(scores, emissions, path)), 0);

describe.each([1, 2, 5])('a chain of %i, against all of its paths', (length) => {
  const random = new Random(length);
  const matrix = random.normalArray((TAGS + 2) * TAGS, 1);
  const scores = chainScores(matrix, TAGS);
  const emissions = random.normalArray(length * TAGS, 2);
  const paths = allPaths(length);

  test('log Z', () => {
    expect(new Lattice(scores, emissions).logPartition).toBeCloseTo(
      Math.log(massOf(scores, emissions, paths)),
      8,
    );
  });

  test('the best path', () => {
    const ranked = paths.toSorted((a, b) => scoreOf(scores, emissions, b) - scoreOf(scores, emissions, a));
    expect([...viterbi(scores, emissions)]).toEqual(ranked[0]);
  });

  test('the probability of a run of tags', () => {
    const run = [1, 2, 2].slice(0, length);
    const first = Math.floor((length - run.length) / 2);
    const holding = paths.filter((path) => run.every((tag, step) => path[first + step] === tag));
    const expected = massOf(scores, emissions, holding) / massOf(scores, emissions, paths);
    expect(new Lattice(scores, emissions).runProbability(first, run)).toBeCloseTo(expected, 8);
  });

  test('the loss, and every gradient by finite differences', () => {
    const gold = paths[random.below(paths.length)];
    const loss = () => Math.log(massOf(scores, emissions, paths)) - scoreOf(scores, emissions, gold);
    const found = chainLoss(tf.tensor2d(emissions, [length, TAGS]), tf.tensor2d(matrix, [TAGS + 2, TAGS]), [
      gold,
    ]);
    expect(found.loss.arraySync()).toBeCloseTo(loss(), 5);

    const pairs = [
      [emissions, found.emissionGradient.dataSync()],
      [matrix, found.scoreGradient.dataSync()],
    ];
    for (const [values, gradient] of pairs) {
      values.forEach((value, at) => {
        const [above, below] = [0.01, -0.01].map((nudge) => ((values[at] = value + nudge), loss()));
        values[at] = value;
        expect(gradient[at]).toBeCloseTo((above - below) / 0.02, 3);
      });
    }
  });
});

test('ties go to the lowest tag', () => {
  const flat = { transitions: new Float32Array(9), start: new Float32Array(3), end: new Float32Array(3) };
  expect([...viterbi(flat, new Float32Array(9))]).toEqual([0, 0, 0]);
});

test('a long chain with large scores keeps its marginals', () => {
  const random = new Random(0);
  const lattice = new Lattice(
    chainScores(random.normalArray(15, 1), TAGS),
    random.normalArray(2000 * TAGS, 100),
  );
  expect([0, 1, 2].reduce((sum, tag) => sum + lattice.marginal(1000, tag), 0)).toBeCloseTo(1, 8);
});
