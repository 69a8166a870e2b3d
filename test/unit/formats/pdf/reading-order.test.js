import { describe, expect, it } from 'vitest';
import { textOfWords } from '../../../../electron/engine/formats/page-layout/write.ts';
import { lineFrom, linesAt, textAt } from '../../../support/formats/pdf-files.js';
import { linesOf, read } from './support.js';

const HISTORY = [
  'He denies any chest pain or',
  'shortness of breath. There is',
  'no sign of pneumonia on the',
  'film that was taken today.',
];
const PLAN = ['We will start him on ramipril', '5 mg daily, and see him in the', 'clinic within six weeks.'];
const FAMILY = ['His mother had cancer of the', 'bowel when she was fifty.'];
const [history, plan, family] = [HISTORY, PLAN, FAMILY].map((lines) => lines.join(' '));

const ORDERS = {
  'column by column': (columns) => columns,
  'from the right': (columns) => columns.toReversed(),
  'row by row': (columns) =>
    Array.from({ length: 12 }, (_, row) => columns.map((column) => column[row] ?? '')),
};

describe.each(Object.entries(ORDERS))('a PDF that is stored %s', (_, stored) => {
  const sideBySide = (columns, top = 600) =>
    stored(Object.entries(columns).map(([x, lines]) => linesAt(x, top, lines)));

  it('gives three columns in order, between the headings that span them', async () => {
    const page = [
      textAt(200, 630, 'Letter from the chest clinic', '/B 15'),
      sideBySide({ 50: HISTORY, 225: PLAN, 400: FAMILY }),
      textAt(50, 520, 'Later', '/B 15'),
      sideBySide({ 50: FAMILY, 225: HISTORY }, 500),
    ];
    expect(await linesOf(page)).toEqual([
      'Letter from the chest clinic',
      history,
      plan,
      family,
      'Later',
      family,
      history,
    ]);
  });

  it('follows a sentence from one column into the next', async () => {
    expect(await linesOf(sideBySide({ 72: HISTORY.slice(0, 2), 320: HISTORY.slice(2) }))).toEqual([history]);
  });

  it('keeps a side bar out of the sentences beside it', async () => {
    const bar = ['Allergies', 'Latex', 'Codeine'];
    expect(await linesOf(sideBySide({ 72: bar, 200: HISTORY }))).toEqual([...bar, history]);
    expect(await linesOf(sideBySide({ 72: HISTORY, 400: bar }))).toEqual([history, ...bar]);
  });

  it('reads two lists under their own headings', async () => {
    const [drugs, allergies] = [
      ['Medications:', 'Senna 15 mg', 'Digoxin 125 mcg'],
      ['Allergies:', 'Latex', 'Codeine'],
    ];
    expect(await linesOf(sideBySide({ 72: drugs, 320: allergies }))).toEqual([...drugs, ...allergies]);
  });

  it.each([
    [
      ['Senna 15 mg tablet', 'Digoxin 125 mcg tablet', 'Ramipril 5 mg capsule'],
      ['Take one at night.', 'Take one with food.', 'Take two each day.'],
    ],
    [
      ['senna', 'digoxin', 'ramipril'],
      ['take one tablet at night', 'take one tablet with food', 'take two capsules daily'],
    ],
    [
      ['Do you have any chest pain?', 'Have you ever had a fit?', 'Do you smoke now?'],
      ['No', 'Yes', 'No'],
    ],
  ])('keeps the rows of %j', async (left, right) => {
    expect(await linesOf(sideBySide({ 72: left, 300: right }))).toEqual(
      left.map((text, at) => `${text}\t${right[at]}`),
    );
  });

  it('keeps an answer with the last line of its question', async () => {
    const page = sideBySide({ 72: [...FAMILY, ...HISTORY], 400: ['', 'No', '', 'Yes', '', 'No'] });
    expect((await linesOf(page)).filter((line) => /\t(?:Yes|No)/.test(line))).toHaveLength(3);
  });

  it('keeps a label with a value that wraps', async () => {
    const page = sideBySide({ 72: ['History', '', '', '', 'Family'], 160: [...HISTORY, ...FAMILY] });
    expect(await linesOf(page)).toEqual([`History\t${history}`, `Family\t${family}`]);
  });

  it('keeps a place for each empty cell', async () => {
    const page = sideBySide({
      72: ['Drug', 'Senna', '', 'Ramipril'],
      200: ['Morning', '', '1 g', '5 mg'],
      300: ['Night', '15 mg'],
    });
    expect(await linesOf(page)).toEqual([
      'Drug\tMorning\tNight',
      'Senna\t\t15 mg',
      '\t1 g\t',
      'Ramipril\t5 mg\t',
    ]);
  });
});

describe('the tables of a PDF', () => {
  const across = (...ys) => ys.map((y) => lineFrom(70, y, 370, y));
  const down = (top, bottom, ...xs) => xs.map((x) => lineFrom(x, top, x, bottom));

  it('have the cells that their lines make, merged and sideways ones too', async () => {
    const page = [
      across(640, 600, 560),
      down(640, 560, 70, 170, 370),
      down(600, 560, 270),
      textAt(75, 610, 'Drug'),
      'BT /F 11 Tf 0 1 -1 0 260 605 Tm (Dose) Tj ET\n',
      textAt(75, 585, 'Senna'),
      linesAt(275, 585, ['15 mg if she has', 'not been today']),
    ];
    expect(await linesOf(page)).toEqual(['Drug\tDose\t', 'Senna\t\t15 mg if she has not been today']);
  });

  it('have rows where only the columns are ruled', async () => {
    const page = [
      across(612, 597, 560),
      down(612, 560, 70, 170, 270, 370),
      linesAt(75, 600, ['Drug', 'Senna', 'Ramipril']),
      linesAt(175, 600, ['Morning', '', '5 mg']),
      linesAt(275, 600, ['Night', '15 mg']),
    ];
    expect(await linesOf(page)).toEqual(['Drug\tMorning\tNight', 'Senna\t\t15 mg', 'Ramipril\t5 mg\t']);
  });

  it('may be typed with spaces', async () => {
    const rows = ['Drug      AM    Noon  PM', 'insulin   10    10    10', 'senna                 15'];
    expect(await linesOf(rows.map((row, at) => textAt(72, 600 - 12 * at, row, '/C 10')))).toEqual([
      'Drug\tAM\tNoon\tPM',
      'insulin\t10\t10\t10',
      'senna\t\t\t15',
    ]);
  });

  it('take their cells from the tag tree', async () => {
    const cell = (id) => `<</Type/StructElem/S/TD/P 5 0 R/Pg 9 0 R/K[${id}]>>`;
    const objects = [
      '<</Type/StructTreeRoot/K[4 0 R]/ParentTree<</Nums[0[6 0 R 8 0 R]]>>>>',
      '<</Type/StructElem/S/Table/P 3 0 R/K[5 0 R]>>',
      '<</Type/StructElem/S/TR/P 4 0 R/K[6 0 R 7 0 R 8 0 R]>>',
      ...[0, '', 1].map(cell),
    ];
    const content = [textAt(72, 600, 'Senna'), textAt(300, 600, '15 mg')].map(
      (text, id) => `/TD <</MCID ${id}>> BDC ${text} EMC\n`,
    );
    const catalog = '/MarkInfo<</Marked true>>/StructTreeRoot 3 0 R';
    expect(await linesOf({ content, entries: '/StructParents 0' }, { objects, catalog })).toEqual([
      'Senna\t\t15 mg',
    ]);
  });
});

describe('the pages of a PDF', () => {
  it.each([0, 90, 180, 270])('are read when turned by %i degrees', async (angle) => {
    const content = [linesAt(72, 600, HISTORY), linesAt(320, 600, FAMILY)];
    expect(await linesOf({ content, entries: `/Rotate ${angle}` })).toEqual([history, family]);
  });

  it('keep a watermark and a stamp in the margin out of their sentences', async () => {
    const [first, ...rest] = linesAt(72, 600, HISTORY);
    const marks =
      'q 0.7 g BT /F 50 Tf 0.7 0.7 -0.7 0.7 80 520 Tm (DRAFT COPY) Tj ET Q BT /F 9 Tf 0 1 -1 0 30 550 Tm (Printed on ward 4) Tj ET\n';
    expect(await linesOf([first, marks, rest])).toEqual([
      history,
      'Printed on ward 4',
      'Page header:',
      'DRAFT COPY',
    ]);
  });

  const framed = (patient, number, body) => [
    textAt(72, 750, patient),
    body,
    textAt(72, 40, 'Chest clinic'),
    textAt(480, 40, `Page ${number}`),
  ];

  it('do not let a header or a footer cut a sentence', async () => {
    const pages = [
      framed('Ida Quill 4410', 1, linesAt(72, 120, HISTORY.slice(0, 3))),
      framed('Ida Quill 4410', 2, linesAt(72, 700, HISTORY.slice(3))),
    ];
    expect((await read(pages)).text).toBe(
      `${history}\n\nPage header:\nIda Quill 4410\n\nPage footer:\nChest clinic\tPage 1`,
    );
  });

  it('keep the header of each part above that part', async () => {
    const pages = ['Ida Quill', 'Ida Quill', 'Tom Reed'].map((name, at) =>
      framed(name, at + 1, textAt(72, 600, `Visit ${at}.`)),
    );
    expect((await read(pages)).text).toMatch(/^Ida Quill\s+Visit 0\.\s+Visit 1\.\s+Tom Reed\s+Visit 2\./);
  });

  it('set footnotes apart, and do not take a power for a mark', async () => {
    const raised = (digit) => `/F 7 Tf 4 Ts (${digit}) Tj /F 11 Tf 0 Ts`;
    const page = [
      `BT /F 11 Tf 72 600 Td (Area 2 m) Tj ${raised(2)} (. Ramipril 5) Tj ${raised(2)} ( mg daily.) Tj ET\n`,
      `BT 72 110 Td ${raised(2)} /F 9 Tf ( 10 mg from May.) Tj ET\n`,
    ];
    expect(await linesOf(page)).toEqual([
      'Area 2 m2. Ramipril 5 mg [1] daily.',
      'Footnotes:',
      '[1] 10 mg from May.',
    ]);
  });

  it('part a footnote from a number that it was set against', async () => {
    const marked = 'BT /F 11 Tf 72 600 Td (Senna 15) Tj /F 7 Tf 4 Ts (1) Tj /F 11 Tf 0 Ts ( mg.) Tj ET\n';
    const page = [marked, lineFrom(72, 113, 190, 113), textAt(72, 100, '130 mg on Fridays')];
    for (const own of [page, page.toSpliced(1, 1)])
      expect(await linesOf(own)).toEqual(['Senna 15 mg [1].', 'Footnotes:', '[1] 30 mg on Fridays']);
  });

  it('do not take a small table or a list for footnotes', async () => {
    const cited = 'BT /F 11 Tf 72 600 Td (As in the trial) Tj /F 7 Tf 4 Ts (1) Tj 0 Ts ET\n';
    const page = [
      cited,
      textAt(72, 560, '1 tablet at night', '/F 9'),
      textAt(72, 500, 'Senna', '/F 9'),
      textAt(200, 500, '1', '/F 9'),
    ];
    expect(await linesOf(page)).toEqual(['As in the trial^1', '1 tablet at night', 'Senna\t1']);
  });

  it('mend a word that was broken, and keep a hyphen that was typed', async () => {
    const page = linesAt(72, 600, [
      'He has had no sign of pneu-',
      'monia, and the belly is non-',
      'tender in all four quadrants.',
    ]);
    expect(await linesOf(page)).toEqual([
      'He has had no sign of pneumonia, and the belly is non-tender in all four quadrants.',
    ]);
  });
});

it('gives the place in the text of each word of a scan', () => {
  const word = (text, left, baseline) => ({
    text,
    left,
    right: left + 15 * text.length,
    top: baseline - 22,
    bottom: baseline + 5,
    baseline,
    size: 30,
  });
  const words = [
    word('mg', 525, 90),
    word('Drug', 0, 50),
    word('AM', 300, 51),
    word('PM', 500, 50),
    word('Senna', 0, 90),
    word('5', 500, 91),
  ];
  const { text, places } = textOfWords(words);
  expect(text).toBe('Drug\tAM\tPM\nSenna\t\t5 mg');
  expect(places.map((place) => text.slice(...place))).toEqual(words.map(({ text }) => text));
});
