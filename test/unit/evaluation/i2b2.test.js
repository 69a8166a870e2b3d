// The counts that i2b2 2010's scorer was seen to give, as right/missed/extra. Ranges are of words, ends included.
import { expect, it } from 'vitest';
import { i2b2InexactMatches } from '../../../electron/engine/evaluation/i2b2-inexact.ts';
import { Scorer } from '../../../electron/engine/evaluation/score.ts';

const text = 'word '.repeat(10);
const words = (first, last, label = 'problem') => ({ start: 5 * first, end: 5 * last + 4, label });

it.each([
  [[words(2, 4)], [words(2, 4)], '1/0/0', '1/0/0', '1/0/0'],
  [[words(2, 4)], [words(2, 4, 'test')], '1/0/0', '0/1/1', '1/0/0'],
  [[words(2, 4)], [words(2, 4, 'PROBLEM')], '1/0/0', '0/1/1', '1/0/0'],
  [[words(2, 6)], [words(3, 4)], '0/1/1', '0/1/1', '1/0/0'],
  [[words(3, 4)], [words(2, 6)], '0/1/1', '0/1/1', '1/0/0'],
  [[words(2, 4)], [words(4, 6)], '0/1/1', '0/1/1', '1/0/0'],
  [[words(2, 4)], [words(1, 2)], '0/1/1', '0/1/1', '0/1/1'],
  [[words(2, 4)], [words(1, 3)], '0/1/1', '0/1/1', '0/1/1'],
  [[words(2, 4)], [words(5, 6)], '0/1/1', '0/1/1', '0/1/1'],
  [[words(2, 6)], [words(2, 3), words(5, 6)], '0/1/2', '0/1/2', '1/0/1'],
  [[words(2, 3), words(5, 6)], [words(2, 6)], '0/2/1', '0/2/1', '1/1/0'],
  [[words(2, 4)], [words(2, 4), words(2, 4)], '1/0/1', '1/0/1', '1/0/1'],
  [[words(2, 4), words(2, 4)], [words(2, 4)], '1/1/0', '1/1/0', '1/1/0'],
  [[words(2, 4)], [], '0/1/0', '0/1/0', '0/1/0'],
])('%j against %j', (gold, system, ...expected) => {
  const scorer = new Scorer();
  const classExact = scorer.add(gold, system);
  const { anyLabel, recall } = scorer.result();
  const counts = (right) => [right, gold.length - right, system.length - right].join('/');
  const matches = [(anyLabel.recall * gold.length) / 100, classExact, i2b2InexactMatches(text, gold, system)];
  expect(matches.map(counts)).toEqual(expected);
  expect(recall).toBe((100 * classExact) / gold.length);
});

it('counts in whole words, so a span that stops short of a full stop still covers the word', () => {
  const note = 'mild chest pain. Then';
  expect(
    i2b2InexactMatches(note, [{ start: 5, end: 16, label: 'a' }], [{ start: 0, end: 15, label: 'a' }]),
  ).toBe(1);
});
