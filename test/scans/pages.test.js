import { beforeAll, describe, expect, test } from 'vitest';
import { Random } from '../../electron/engine/common/random.ts';
import { readPage } from '../../electron/engine/formats/scans/read-page.ts';
import { openTesseract } from '../../electron/engine/formats/scans/recognition/tesseract.ts';
import sharp from 'sharp';
import {
  bitmapOf,
  faxed,
  faxOfLines,
  imageOf,
  linesOf,
  printed,
  scribble,
  spaced,
  stroke,
  text,
} from './support.js';

const LINES = [
  'She came to the clinic with chest pain and a cough.',
  'She takes warfarin 2.5 mg and digoxin 0.125 mg daily.',
  'There is no sign of pneumonia on the film.',
];
let tesseract;
beforeAll(async () => void (tesseract = await openTesseract([])));
const read = async (page) => readPage(tesseract, await page, true);
const readFax = async (drawing) => read(faxed(await printed(drawing)));
const doubtsOf = (page) =>
  page.words.filter(({ isDoubtful }) => isDoubtful).map(({ start, end }) => page.text.slice(start, end));

describe('a page is put right first', () => {
  test.each([
    ['skewed', { degrees: -3 }],
    ['very skewed', { degrees: 17 }],
    ['on its left side', { degrees: 91 }],
    ['on its right side', { degrees: 268 }],
    ['upside down', { degrees: 182 }],
    ['with half of its rows', { isCoarse: true }],
  ])('%s', async (_, options) => {
    const page = await read(faxOfLines(LINES, options));
    expect([spaced(page.text), page.unread]).toEqual([LINES.join(' '), []]);
    // Its first line is level again, and has its true shape.
    const [first, last] = [page.words[1].box, page.words[9].box];
    expect(Math.abs(first[1] - last[1])).toBeLessThan(4);
    expect(first[2] / first[3]).toBeCloseTo(4.2, -0.3);
  });

  test.each([
    ['white on black', (grey) => 255 - grey],
    ['faint', (grey) => 150 + 0.38 * grey],
    ['in a shadow', (grey, share) => grey * (0.45 + 0.5 * share)],
  ])('%s', async (_, shade) => {
    const page = await printed(linesOf(LINES));
    const pixels = page.pixels.map((grey, at) => shade(grey, (at % page.width) / page.width));
    expect(spaced((await read({ ...page, pixels })).text)).toBe(LINES.join(' '));
  });

  test.each([0.5, 3])('at %s times the resolution', async (scale) => {
    const page = await printed(linesOf(LINES));
    const { text } = await read(bitmapOf(imageOf(page).resize(Math.round(scale * page.width))));
    expect(spaced(text)).toBe(LINES.join(' '));
  });
});

test("each word's box holds that word on the page that is kept", async () => {
  const page = await read(faxOfLines(LINES, { degrees: 93 }));
  expect(page.words.map(({ start, end }) => page.text.slice(start, end))).toEqual(LINES.join(' ').split(' '));
  const [left, top, width, height] = page.words.find(({ start }) =>
    page.text.startsWith('pneumonia', start),
  ).box;
  const margin = { top: 30, bottom: 30, left: 30, right: 30, background: 'white' };
  const cutting = await bitmapOf(sharp(page.image).extract({ left, top, width, height }).extend(margin));
  expect((await read(cutting)).text).toBe('pneumonia');
});

test('a table keeps its rows and its empty cells', async () => {
  const rows = [
    ['Drug', 'Morning', 'Noon', 'Night'],
    ['Metformin', '500 mg', '', '850 mg'],
    ['Simvastatin', '', '', '40 mg'],
    ['Furosemide', '20 mg', '-', ''],
  ];
  const cells = rows.flatMap((row, y) => row.map((cell, x) => text(35 + 90 * x, 156 - 20 * y, cell)));
  const grid = [0, 1, 2, 3, 4].map(
    (at) =>
      stroke([30, 170 - 20 * at], [390, 170 - 20 * at]) + stroke([30 + 90 * at, 170], [30 + 90 * at, 90]),
  );
  const page = await readFax([...cells, ...grid].join(''));
  expect(
    page.text
      .trimEnd()
      .split('\n')
      .map((line) => line.trimEnd()),
  ).toEqual(rows.map((row) => row.join('\t').trimEnd()));
});

test('check boxes keep their answers', async () => {
  const box = (y) => `30 ${y} 9 9 re S `;
  const page = await readFax(
    text(30, 175, 'Tick the conditions that the patient has:') +
      [box(155), text(46, 155, 'diabetes'), box(135), text(46, 135, 'asthma')].join('') +
      stroke([30, 135], [39, 144]) +
      stroke([30, 144], [39, 135]) +
      [box(115), text(46, 115, 'epilepsy'), stroke([32, 120], [34, 117], [42, 128])].join(''),
  );
  expect(page.text.split('\n').slice(-3)).toEqual(['☐ diabetes', '☒ asthma', '☒ epilepsy']);
});

test('struck-out words are left out and underlined ones are not', async () => {
  const page = await readFax(
    linesOf(['Diagnosis: pneumonia bronchitis', 'The dose is 10 20 mg', 'Known pulmonary hypertension']) +
      stroke([83, 173], [139, 173]) +
      stroke([90, 157], [104, 157]) +
      stroke([30, 136.5], [182, 136.5]),
  );
  expect(spaced(page.text)).toBe('Diagnosis: bronchitis The dose is 20 mg Known pulmonary hypertension');
  expect(page.unread).toHaveLength(2);
});

test('a heading in white on a dark bar is read', async () => {
  const page = await readFax(
    `25 160 370 20 re f 1 g ${text(32, 166, 'ALLERGIES')} 0 g ${text(30, 140, 'She had a rash after penicillin.')}`,
  );
  expect(spaced(page.text)).toBe('ALLERGIES She had a rash after penicillin.');
});

test('powers, micrograms and comparators stay as written, or are doubtful', async () => {
  const line = (y, parts) => `BT /F 11 Tf 30 ${y} Td ${parts} ET `;
  const page = await readFax(
    line(170, '(The platelet count is 150 x 10) Tj /F 7.5 Tf 4 Ts (9) Tj /F 11 Tf 0 Ts (/L today.) Tj') +
      line(150, '(She was given fentanyl 50 ) Tj /S 11 Tf (m) Tj /F 11 Tf (g at noon.) Tj') +
      line(130, '(Give insulin if glucose is ) Tj /S 11 Tf (\\263) Tj /F 11 Tf (250 again.) Tj') +
      line(110, '(She takes clonazepam .5 mg at night.) Tj'),
  );
  expect(page.text).toMatch(/150 x 10\^9\/L.*50 µg.*≥ ?250.* \.5 mg/s);
  expect(doubtsOf(page)).toEqual(expect.arrayContaining(['10^9/L', 'µg', '.5']));
});

test('a number with a blot on it is doubtful, and the clear words are not', async () => {
  const page = await readFax(
    `${linesOf(['She takes metformin 850 mg twice a day.'])} 140.6 170.5 5.5 6 re f`,
  );
  expect(doubtsOf(page)).toEqual([page.text.split(' ')[3]]);
});

describe('what cannot be read never becomes words', () => {
  const handwriting = [0, 1, 2, 3].map((at) => scribble(30, 130 - 30 * at, 340, at + 1)).join('');

  test('handwriting', async () => {
    const page = await readFax(handwriting);
    expect([page.text, page.unread.length > 0]).toEqual(['', true]);
  });

  test('handwriting below print, or beside it', async () => {
    const page = await readFax(
      `${text(30, 185, 'Please see this patient.')}${text(30, 160, 'Smoker:')}${scribble(85, 160, 60)}${handwriting}`,
    );
    expect(spaced(page.text)).toBe('Please see this patient. Smoker: [unreadable]');
    expect(doubtsOf(page)).toEqual(['[unreadable]']);
  });

  test.each([0.5, 0.15])('noise that covers %s of the page', async (share) => {
    const random = new Random(3);
    const pixels = Uint8Array.from({ length: 800 * 600 }, () => (random.uniform() < share ? 0 : 255));
    expect((await read({ pixels, width: 800, height: 600 })).text).toBe('');
  });

  test('a large black area', async () => {
    const page = await printed(`${linesOf(LINES)} 0 0 420 120 re f`);
    expect(spaced((await read(faxed(page))).text)).toBe(LINES.join(' '));
  });

  test.each([
    ['a speckled empty page', () => printed('').then(faxed)],
    ['one pixel', () => ({ pixels: new Uint8Array(1), width: 1, height: 1 })],
  ])('%s', async (_, make) => expect((await read(make())).text).toBe(''));
});
