import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { Analysis } from '../../../electron/engine/evaluation/analysis.ts';
import { differencesBetween } from '../../../electron/engine/evaluation/mistakes.ts';
import { NearCopies } from '../../../electron/engine/text/near-copies.ts';

const text = 'Fever and dry cough eased with Aspirin after the scan today';
const mark = (words, label, confidence) => ({
  start: text.indexOf(words),
  end: text.indexOf(words) + words.length,
  label,
  confidence,
});
const gold = [
  mark('Fever', 'problem'),
  mark('dry cough', 'problem'),
  mark('Aspirin', 'treatment'),
  mark('scan', 'test'),
];
const found = [
  mark('Fever', 'problem', 0.95),
  mark('cough', 'problem', 0.92),
  mark('Aspirin', 'test', 0.55),
  mark('today', 'test', 0.3),
];

function analyse(reference, candidate, seen = null) {
  const analysis = new Analysis();
  analysis.add(text, reference, candidate, seen);
  return analysis.result();
}

it('sorts errors into kinds, a confusion matrix, and seen against unseen', () => {
  expect(analyse(gold, found, new Set(['fever', 'aspirin']))).toMatchObject({
    counts: { right: 1, miss: 1, 'false alarm': 1, 'wrong boundary': 1, 'wrong label': 1 },
    confusion: {
      labels: ['problem', 'test', 'treatment'],
      counts: [
        [2, 0, 0, 0],
        [0, 0, 0, 1],
        [0, 1, 0, 0],
        [0, 1, 0, 0],
      ],
    },
    familiarity: { seen: { mentions: 2, found: 1 }, unseen: { mentions: 2, found: 0 } },
  });
});

it('follows precision and recall along the threshold, and bins confidence', () => {
  const { thresholds, reliability } = analyse(gold, found);
  const at = (wanted) => thresholds.find(({ threshold }) => threshold === wanted);
  expect([0, 30, 35, 60, 95].map((threshold) => Math.round(at(threshold).precision))).toEqual([
    25, 25, 33, 50, 100,
  ]);
  expect(at(95).recall).toBe(25);
  expect(reliability.at(-1)).toEqual({ confidence: expect.closeTo(93.5), right: 50, spans: 2 });
  expect(analyse(gold, gold)).toMatchObject({ thresholds: [], reliability: [], familiarity: null });
});

it('measures agreement the same either way round', () => {
  // 7 of 11 words agree, and chance gives (3·2 + 1·2 + 6·7) / 121.
  const kappa = (7 / 11 - 50 / 121) / (1 - 50 / 121);
  for (const { kappa: measured, scores } of [analyse(gold, found), analyse(found, gold)])
    expect([measured, scores.f1]).toEqual([expect.closeTo(kappa, 9), 25]);
  expect([analyse(gold, gold).kappa, analyse([], []).kappa]).toEqual([1, null]);
});

it('accounts for every span once, however they overlap', () => {
  const span = fc.record({
    start: fc.nat(30),
    length: fc.integer({ min: 1, max: 12 }),
    label: fc.constantFrom('a', 'b'),
  });
  const spans = fc.array(
    span.map(({ start, length, label }) => ({ start, end: start + length, label })),
    { maxLength: 8 },
  );
  const property = fc.property(spans, spans, (reference, candidate) => {
    const { counts } = analyse(reference, candidate);
    const paired = counts.right + counts['wrong boundary'] + counts['wrong label'];
    expect([paired + counts.miss, paired + counts['false alarm']]).toEqual([
      reference.length,
      candidate.length,
    ]);
    const [missed, extra] = ['miss', 'false alarm'].map((kind) =>
      differencesBetween(reference, candidate).filter((other) => other.kind === kind),
    );
    for (const { reference: a } of missed)
      for (const { candidate: b } of extra) expect(a.start < b.end && b.start < a.end).toBe(false);
  });
  return fc.assert(property, { seed: 1, numRuns: 300 });
});

it('knows a note that was copied forward, and not one that only shares a heading', () => {
  const note =
    'Cardiology follow-up letter. She walks 2 miles daily without breathlessness, sleeps flat, and has had no further palpitations since the dose of bisoprolol was raised in March. Her ankles are not swollen. We will see her again in the autumn with a repeat echocardiogram.';
  const copies = new NearCopies(['Too short.', note]);
  expect(
    copies.repeatedIn(`ADDENDUM\r\n${note.toUpperCase().replace('2', '3').replace('MARCH', 'JUNE')} Signed.`),
  ).toEqual([1]);
  expect(
    copies.repeatedIn(
      'Cardiology follow-up letter. She walks 2 miles daily but has had chest pain on hills.',
    ),
  ).toEqual([]);
});
