import { expect, test } from 'vitest';
import { consistent } from '../../../electron/engine/taggers/consistency.ts';

/** What is marked afterwards, given a note whose entities are in square brackets. */
function marked(note, confidence = 0.9) {
  const text = note.replace(/[[\]]/g, '');
  const spans = [...note.matchAll(/\[(.*?)\]/g)].map(({ 1: words, index }, before) => ({
    ...{ start: index - 2 * before, end: index - 2 * before + words.length },
    ...{ label: 'problem', confidence },
  }));
  return consistent(text, spans).reduceRight(
    (shown, { start, end }) => `${shown.slice(0, start)}[${shown.slice(start, end)}]${shown.slice(end)}`,
    text,
  );
}

test('an abbreviation takes the label of its definition, from there on and only as a whole word', () => {
  expect(marked('She has [atrial fibrillation] (AF). AF recurred. AFP was normal.')).toBe(
    'She has [atrial fibrillation] ([AF]). [AF] recurred. AFP was normal.',
  );
});

test('an abbreviation takes the label although the entity has more words before it, or holds the brackets', () => {
  expect(marked('He has [severe aortic stenosis] (AS). AS is stable.')).toBe(
    'He has [severe aortic stenosis] ([AS]). [AS] is stable.',
  );
  expect(marked('[Aortic stenosis (AS)]. AS is stable.')).toBe('[Aortic stenosis (AS)]. [AS] is stable.');
});

test.each([
  'He has [a lack of growth hormone] (GH). GH was measured.',
  'He has [growth hormone (GH) deficiency]. GH was measured.',
  '[A FALL IN BLOOD PRESSURE] (BP). BP was taken again.',
  '[Worsening of heart failure] ([HF]). [HF] clinic to follow.',
])('an abbreviation for a part of an entity is left as the network found it: %s', (note) => {
  expect(marked(note)).toBe(note);
});

test('an abbreviation loses its label if its definition has none', () => {
  expect(marked('Seen in the intensive care unit (ICU). [ICU] stay was short.')).toBe(
    'Seen in the intensive care unit (ICU). ICU stay was short.',
  );
});

test('a definition does not reach a note further on in the same file', () => {
  const far = `[multiple sclerosis] ([MS]). ${'Stable. '.repeat(500)}Given MS for pain.`;
  expect(marked(far)).toBe(far);
});

test('a doubtful abbreviation goes if it is mostly unmarked nearby, and other words stay', () => {
  expect(marked('[LV] size, LV mass, LV wall. [Pain], then Pain and Pain.', 0.6)).toBe(
    'LV size, LV mass, LV wall. [Pain], then Pain and Pain.',
  );
});
