import { expect, test } from 'vitest';
import { mended } from '../../../electron/engine/formats/scans/recognition/confusions.ts';
import { withCommas } from '../../../electron/engine/formats/scans/page-text.ts';
import { joinPages } from '../../../electron/engine/formats/scans/scanned-text.ts';

const isClinical = (word) => ['metoprolol', 'clavulanic'].includes(word.toLowerCase());
const lists = { isClinical, knows: (word) => isClinical(word) || ['old', 'img', 'although'].includes(word) };
const mend = (word, next = '') => mended(word, next, false, lists);

test.each([
  ['Alc', '', 'A1c'],
  ['Sp02', '', 'SpO2'],
  ['$3,', '', 'S3,'],
  ['70y/0', '', '70y/o'],
  ['1V', '', 'IV'],
  ['1', 'have', 'I'],
  ['0ld', '', 'old'],
  ['aithough', '', 'although'],
  ['Ciavulanic', '', 'Clavulanic'],
])('%s %s is %s', (word, next, text) => expect(mend(word, next)).toEqual({ text, isDoubtful: false }));

test.each([
  ['lO', 'mg', '10'],
  ['O.5', 'mg', '0.5'],
  ['S', 'mg', '5'],
  ['2O0mg', '', '200mg'],
  ['Metopralol', '', 'Metoprolol'],
  ['ne', 'distress', 'no'],
])('%s %s is guessed to be %s', (word, next, text) =>
  expect(mend(word, next)).toEqual({ text, isDoubtful: true }),
);

test.each([
  '1mg',
  '1st',
  '$25',
  'S1',
  'S1/S2',
  'L5-S1',
  'O2',
  'B12',
  '0.5',
  '10/02',
  'II',
  'I/O',
  'T1',
  '1',
  '5l',
  '2l/min',
  'I10',
  'O24.4',
  'S72.001',
])('%s stays as it was read', (word) => expect(mend(word, 'today').text).toBe(word));

test('a stop before a small letter is a comma, unless the page is written that way', () => {
  const rest = ' She is well. Take one tab. daily. Come back in May.';
  expect(withCommas(`She denies pain. fever. and cough.${rest}`)).toBe(
    `She denies pain, fever, and cough.${rest}`,
  );
  const informal = 'no fever. cough for a week. eats well. Seen by me.';
  expect(withCommas(informal)).toBe(informal);
});

test('a sentence that runs over two pages stays one', () => {
  const pages = ['There is no sign of', '', 'pneumonia.', 'Plan: rest.'].map((text) => ({ text }));
  expect(joinPages(pages).text).toBe('There is no sign of pneumonia.\n\nPlan: rest.');
});
