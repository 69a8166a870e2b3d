import { expect, test } from 'vitest';
import { usefulness } from '../../../electron/engine/text/usefulness.ts';

function best(candidates, finished = []) {
  const scores = usefulness(
    candidates.map(([text, ...confidences]) => ({ text, confidences })),
    finished,
  );
  return scores.indexOf(Math.max(...scores));
}

test('of like notes, the one that the model doubts comes first', () => {
  expect(best([['fever and cough', 0.99], ['cough and fever', 0.4], ['and cough fever']])).toBe(1);
});

test('a note unlike those done beats a more doubtful copy of one', () => {
  const candidates = [
    ['Fever and cough', 0.1, 0.1],
    ['broken left wrist', 0.9],
  ];
  expect([best(candidates), best(candidates, ['fever and cough'])]).toEqual([0, 1]);
});

test('a typical note beats an oddity, and a short one a long one that says no more', () => {
  expect(best([['odd quartz'], ['fever cough'], ['fever nausea']])).toBe(1);
  expect(best([['fever cough '.repeat(9)], ['fever cough']])).toBe(1);
});

test('notes with no words still get a score', () => {
  expect(usefulness([{ text: '12 + 3', confidences: [] }], [])).toEqual([1.25]);
});
