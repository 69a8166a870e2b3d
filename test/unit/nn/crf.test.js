import { describe, expect, test } from 'vitest';
import { Random } from '../../../electron/engine/common/random.ts';
import { Crf, Lattice, viterbi } from '../../../electron/engine/nn/crf.ts';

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
  const crf = new Crf(TAGS, random);
  const emissions = random.normalArray(length * TAGS, 2);
  const paths = allPaths(length);

  test('log Z', () => {
    expect(new Lattice(crf.scores, emissions).logPartition).toBeCloseTo(
      Math.log(massOf(crf.scores, emissions, paths)),
      8,
    );
  });

  test('the best path', () => {
    const ranked = paths.toSorted(
      (a, b) => scoreOf(crf.scores, emissions, b) - scoreOf(crf.scores, emissions, a),
    );
    expect([...viterbi(crf.scores, emissions)]).toEqual(ranked[0]);
  });

  test('the probability of a run of tags', () => {
    const run = [1, 2, 2].slice(0, length);
    const first = Math.floor((length - run.length) / 2);
    const holding = paths.filter((path) => run.every((tag, step) => path[first + step] === tag));
    const expected = massOf(crf.scores, emissions, holding) / massOf(crf.scores, emissions, paths);
    expect(new Lattice(crf.scores, emissions).runProbability(first, run)).toBeCloseTo(expected, 8);
  });

  test('the loss, and every gradient by finite differences', () => {
    const gold = paths[random.below(paths.length)];
    const loss = () => Math.log(massOf(crf.scores, emissions, paths)) - scoreOf(crf.scores, emissions, gold);
    const emissionGradient = new Float32Array(emissions.length);
    expect(crf.learn(emissions, gold, emissionGradient)).toBeCloseTo(loss(), 6);

    const pairs = [
      [emissions, emissionGradient],
      ...crf.parameters.map((table) => [table.values, table.gradient()]),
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
  const lattice = new Lattice(new Crf(TAGS, random).scores, random.normalArray(2000 * TAGS, 100));
  expect([0, 1, 2].reduce((sum, tag) => sum + lattice.marginal(1000, tag), 0)).toBeCloseTo(1, 8);
});
