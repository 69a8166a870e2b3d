import { describe, expect, it } from 'vitest';
import { Random } from '../../../electron/engine/common/random.ts';
import {
  bootstrapInterval,
  deviationOf,
  holm,
  LEVEL,
  pairedTest,
} from '../../../electron/engine/evaluation/statistics.ts';

/**
 * Arms on the same notes. Each finds an entity with a chance that depends on the note, on how the arm suits that
 * note, and on the seed, and is otherwise wrong once. So F1 is that chance, on average 70 plus the arm's gain.
 */
function simulate(random, gains, { notes = 40, seeds = 3, bySeed = 0.015, byNote = 0.03 } = {}) {
  const documents = Array.from({ length: notes }, () => ({
    entities: 5 + random.below(30),
    ease: 0.7 + random.normal(0.06),
  }));
  return gains.map((gain) => {
    const suits = documents.map(() => random.normal(byNote));
    return Array.from({ length: seeds }, () => {
      const luck = random.normal(bySeed);
      return documents.map(({ entities, ease }, note) => {
        let right = 0;
        for (let entity = 0; entity < entities; entity++)
          right += random.uniform() < ease + suits[note] + luck + gain;
        return { right, spans: 2 * entities };
      });
    });
  });
}

function shareOf(trials, happens) {
  const random = new Random(1);
  return Array.from({ length: trials }).filter(() => happens(random)).length / trials;
}

describe('equal arms differ significantly about as often as the level says', () => {
  it.each([
    ['seeds and notes both matter', {}],
    ['only notes matter', { bySeed: 0, byNote: 0.08 }],
    ['only seeds matter', { bySeed: 0.05, byNote: 0 }],
    ['there are ten seeds', { seeds: 10 }],
    ['there are few notes', { notes: 8 }],
    ['there are two seeds', { seeds: 2, bySeed: 0.03 }],
  ])('where %s', (_, sizes) => {
    const share = shareOf(2000, (random) => pairedTest(...simulate(random, [0, 0], sizes)).p < LEVEL);
    expect(share).toBeGreaterThan(0.02);
    expect(share).toBeLessThan(0.07);
  });

  it('in a whole experiment of ten arms, once corrected', () => {
    const families = [];
    const share = shareOf(600, (random) => {
      const [baseline, ...others] = simulate(random, Array(10).fill(0), { seeds: 5 });
      families.push(others.map((arm) => pairedTest(arm, baseline).p));
      return holm(families.at(-1)).some((p) => p < LEVEL);
    });
    expect(share).toBeLessThan(0.07);
    expect(
      families.filter((family) => family.some((p) => p < LEVEL)).length / families.length,
    ).toBeGreaterThan(0.2);
  });
});

it('finds a planted difference, and its interval holds the truth', () => {
  const tests = [];
  const found = shareOf(
    400,
    (random) => tests[tests.push(pairedTest(...simulate(random, [0.07, 0], { seeds: 5 }))) - 1].p < LEVEL,
  );
  expect(found).toBeGreaterThan(0.9);
  expect(
    tests.filter(({ interval: [low, high] }) => low < 7 && 7 < high).length / tests.length,
  ).toBeGreaterThan(0.92);
});

it('gives a bootstrap interval that holds the true F1 about 95 times in 100', () => {
  const share = shareOf(200, (random) => {
    const [low, high] = bootstrapInterval(simulate(random, [0], { bySeed: 0, seeds: 2 })[0]);
    return low < 70 && 70 < high;
  });
  expect(share).toBeGreaterThan(0.9);
  expect(share).toBeLessThan(0.99);
});

it('makes no claim from one seed or four notes, and none about identical arms', () => {
  const random = new Random(0);
  const [few] = simulate(random, [0], { notes: 4 });
  expect([pairedTest(few, few), bootstrapInterval(few), deviationOf([70])]).toEqual([null, null, null]);
  expect(pairedTest(...simulate(random, [0.2, 0], { seeds: 1 }))).toBeNull();
  const perfect = Array(2).fill(Array(6).fill({ right: 3, spans: 6 }));
  const empty = Array(2).fill(Array(6).fill({ right: 0, spans: 0 }));
  expect([pairedTest(perfect, perfect).p, pairedTest(empty, empty).p]).toEqual([1, 1]);
});

it("divides a deviation by n − 1, and corrects by Holm's steps", () => {
  expect(deviationOf([1, 2, 3])).toBe(1);
  expect(holm([0.04, 0.01, 0.03, 0.6])).toEqual([0.09, 0.04, 0.09, 0.6].map((p) => expect.closeTo(p, 9)));
  expect(holm([0.01], 10)).toEqual([0.1]);
});
