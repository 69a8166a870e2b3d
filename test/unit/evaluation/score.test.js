import { expect, it } from 'vitest';
import { Scorer } from '../../../electron/engine/evaluation/score.ts';

const span = (start, end, label = 'problem') => ({ start, end, label });
const twoPieces = {
  ...span(0, 10),
  fragments: [
    [0, 2],
    [8, 10],
  ],
};

function evaluate(...documents) {
  const scorer = new Scorer();
  for (const [gold, predicted] of documents) scorer.add(gold, predicted);
  return scorer.result();
}

it.each([
  ['the same span', [span(2, 5)], [span(2, 5)], 1, 1],
  ['another label', [span(2, 5)], [span(2, 5, 'Problem')], 0, 0],
  ['an earlier, shorter span', [span(2, 5)], [span(1, 3)], 0, 1],
  ['a span that only touches', [span(2, 5)], [span(5, 7)], 0, 0],
  ['two predictions in one gold span', [span(2, 7)], [span(2, 4), span(5, 7)], 0, 1],
  ['one prediction over two gold spans', [span(2, 4), span(5, 7)], [span(2, 7)], 0, 1],
  ['a repeated prediction', [span(2, 5)], [span(2, 5), span(2, 5)], 1, 1],
  ['a choice of partners', [span(0, 10), span(15, 16)], [span(1, 20), span(2, 3)], 0, 2],
  ['the gap between fragments', [twoPieces], [span(3, 7)], 0, 0],
  ['fragments against their whole stretch', [twoPieces], [span(0, 10)], 0, 1],
  ['the same fragments', [twoPieces], [twoPieces], 1, 1],
])('matches %s', (_, gold, predicted, exact, overlap) => {
  const result = evaluate([gold, predicted]);
  expect(result.recall).toBe((100 * exact) / gold.length);
  expect(result.overlap.precision).toBe((100 * overlap) / predicted.length);
});

it('pools counts over documents and keeps any label apart', () => {
  const result = evaluate(
    [[span(0, 1, '__proto__'), span(2, 3, 'constructor')], [span(0, 1, '__proto__')]],
    [[span(0, 1, '__proto__')], []],
  );
  expect(result).toMatchObject({
    precision: 100,
    recall: 100 / 3,
    f1: 50,
    gold: 3,
    predicted: 1,
    documents: 2,
  });
  expect(Object.entries(result.labels)).toEqual([
    ['__proto__', { precision: 100, recall: 50, f1: 200 / 3, gold: 2, predicted: 1 }],
    ['constructor', { precision: 0, recall: 0, f1: 0, gold: 1, predicted: 0 }],
  ]);
});

it('gives zero when there is nothing', () => {
  expect(evaluate([[], []])).toMatchObject({ precision: 0, recall: 0, f1: 0, overlap: { f1: 0 } });
});

it('scores a document with 100,000 spans', () => {
  const spans = (shift) =>
    Array.from({ length: 100_000 }, (_, i) => span(10 * i, 10 * i + 4 + shift * (i % 2)));
  expect(evaluate([spans(0), spans(1)])).toMatchObject({ f1: 50, overlap: { f1: 100 } });
}, 30_000);
