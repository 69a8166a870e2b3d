import { expect, test } from 'vitest';
import { fromBrackets } from '../../../electron/engine/clinical/brackets.ts';
import { fieldsApart, withMedications } from '../../../electron/engine/taggers/medication-output.ts';

function joined(entities, medications) {
  const { text, spans: own } = fromBrackets(entities);
  const { spans, fields } = fieldsApart(withMedications(own, fromBrackets(medications).spans));
  const worded = ({ start, end, label, isDrug }) => `${isDrug ? 'drug' : label}:${text.slice(start, end)}`;
  return [spans.map(worded), fields.map(worded)];
}

test('a treatment that the second output calls a drug is marked, and its fields stay apart', () => {
  expect(
    joined(
      '[[IV heparin|treatment]] 5 mL and a [[stent|treatment]]',
      '[[IV|route]] [[heparin|drug]] [[5 mL|dosage]] and a stent',
    ),
  ).toEqual([
    ['drug:IV heparin', 'treatment:stent'],
    ['route:IV', 'dosage:5 mL'],
  ]);
});

test('the second output changes no entity', () => {
  expect(
    joined('[[oral thrush]], [[lithium level|test]]', '[[oral|route]] thrush, [[lithium|drug]] level'),
  ).toEqual([['problem:oral thrush', 'test:lithium level'], []]);
});
