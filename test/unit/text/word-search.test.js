import { expect, test } from 'vitest';
import { findPhrase, hasPhrase, phraseOf, soughtTexts } from '../../../electron/engine/text/word-search.ts';

test.each([
  ['MI', ['acute MI', 'MI/CVA', 'mi.', 'post-MI', '(MI)', "two MI's"], ['vomiting', 'mild', 'NSTEMI', 'M I']],
  ['diabet*', ['Diabetes', 'diabetic foot', 'pre-diabetes', 'diabet'], ['prediabetes', 'diabe']],
  ['*itis', ['otitis media'], ['itises']],
  ['h*morrhag*', ['haemorrhage', 'hemorrhagic'], ['metrorrhagia']],
  ['ab*ba', ['abba'], ['aba']],
  ['left * pain', ['left knee pain'], ['left pain']],
  [
    'chest pain',
    ['left-sided chest pain', 'CHEST\r\n   PAIN'],
    ['chest pains', 'chest wall pain', 'pain, chest'],
  ],
  ['x ray', ['X-ray', 'x‑ray'], ['xray']],
  ["Crohn's disease", ['CROHN’S DISEASE', 'Crohn disease', 'Crohnʼs disease'], ['crohn']],
  ['s', ['S. aureus', "d'souza s"], ["Crohn's"]],
  ['sjogren', ['Sjögren’s', 'Sjo\u0308gren', 'SJÖGREN'], ['sjgren']],
  ['Ménière', ['meniere'], []],
  ['fibrosis', ['ﬁbrosis', 'fibro\u00adsis'], []],
  ['lipitor', ['Lipitor™', 'Lipitor®', '*Lipitor*'], []],
  ['5 mg', ['5 mg', 'pain.5 mg', '2-5 mg'], ['2.5 mg', '0,5 mg', '.5 mg', '25 mg']],
  ['2.5', ['2.5 mg'], ['2 5', '12.5']],
  ['B12', ['vitamin b12', 'B₁₂'], ['B1', 'B123']],
  ['L4', ['L4-L5', 'L4,5'], ['L45']],
  ['fuß', ['FUSS', 'FUẞ'], []],
  ['ΠΟΝΟΣ', ['πόνος'], []],
  ['ИНФАРКТ*', ['острый инфаркт', 'инфаркта'], ['неинфаркт']],
  ['мой', ['МОЙ'], ['мои']],
  ['糖尿病', ['2型糖尿病患者'], ['糖病']],
  ['당뇨*', ['당뇨병'], ['소아당뇨']],
  ['HER2+', ['HER2+ tumour', 'ER-/HER2+'], ['HER2- tumour', 'HER2−', 'HER2']],
  ['ER-', ['ER−/PR+', 'er- tumour'], ['ER+', 'ER-positive']],
  ['HER2', ['HER2+', 'HER2-', 'HER2-positive'], []],
  ['pre eclampsia', ['pre-\neclampsia'], []],
  ['+', [], ['+', 'HER2+']],
  ['(.*)"', ['anything'], ['?']],
])('%s', (typed, found, notFound) => {
  expect([...found, ...notFound].filter((text) => hasPhrase(text, [phraseOf(typed)]))).toEqual(found);
});

test('a blank or a lone star asks for nothing', () => {
  expect([undefined, '', ' ', ['mi', ' * '], []].flatMap(soughtTexts)).toEqual([]);
  expect(soughtTexts('mi')).toEqual(['mi']);
  expect(soughtTexts(['', 'mi'])).toEqual(['mi']);
});

test('the first phrase is found where it stands', () => {
  const text = '😀 Vomiting, then Chest\npain and an MI.';
  expect(text.slice(...findPhrase(text, ['mi', 'chest pain'].map(phraseOf)))).toBe('Chest\npain');
  expect(findPhrase(text, [phraseOf('vomit')])).toBeUndefined();
});
