import { describe, expect, it } from 'vitest';
import { drawnPdf, lineFrom, linesAt, stream, textAt } from '../../../support/formats/pdf-files.js';
import { outcomeOf } from '../makers.js';
import { annotated, linesOf, read } from './support.js';

/** The fields are objects 3 and up. */
function form(content, fields) {
  const references = fields.map((_, at) => `${at + 3} 0 R`);
  const objects = fields.map(
    (field, at) => `<</Type/Annot/Subtype/Widget/T(field${at})/DA(/Helv 10 Tf 0 g)${field}>>`,
  );
  return [
    annotated(content, ...references),
    { objects, catalog: `/AcroForm<</Fields[${references.join(' ')}]>>` },
  ];
}

describe('the forms of a PDF', () => {
  it('give each value beside its label', async () => {
    const labels = [
      textAt(72, 600, 'Diagnosis: ______________'),
      textAt(72, 560, 'Route:'),
      textAt(72, 520, 'Signs:'),
      textAt(72, 440, 'Password:'),
    ];
    const fields = [
      '/FT/Ch/Ff 131072/Opt[[(IV)(Into a vein)][(PO)(By mouth)]]/V(PO)/Rect[130 555 230 572]',
      '/FT/Tx/V(gout)/Rect[128 595 230 612]',
      '/FT/Tx/Ff 4096/V(No fever\\rCough)/Rect[130 480 300 532]',
      '/FT/Tx/Ff 8192/V(swordfish)/Rect[130 435 230 452]',
    ];
    expect(await linesOf(...form(labels, fields))).toEqual([
      'Diagnosis: gout',
      'Route: By mouth',
      'Signs: No fever',
      'Cough',
      'Password:',
    ]);
  });

  it('give check boxes and radio buttons, once where a square is printed under them', async () => {
    const labels = [linesAt(88, 600, ['angina', 'stroke', 'Left', 'Right']), '72 599 10 10 re S\n'];
    const button = (row, entries) => `/FT/Btn${entries}/Rect[72 ${599 - 14 * row} 82 ${609 - 14 * row}]`;
    const fields = ['/V/Yes/AS/Yes', '/V/Off/AS/Off', '/Ff 32768/V/R/AS/Off', '/Ff 32768/V/R/AS/R'].map(
      (entries, row) => button(row, entries),
    );
    expect(await linesOf(...form(labels, fields))).toEqual(['☒ angina', '☐ stroke', '☐ Left', '☒ Right']);
  });

  it('leave out a hidden field, and say so', async () => {
    const [page, options] = form(textAt(72, 600, 'Well.'), ['/FT/Tx/F 2/V(sepsis)/Rect[130 595 230 612]']);
    expect(await read([page], options)).toEqual({ text: 'Well.', report: ['Left out: 1 hidden passage.'] });
  });

  const square = '72 599 10 10 re S\n';
  it.each([
    ['nothing', square, '☐'],
    [
      'nothing, in four lines',
      [
        lineFrom(72, 599, 82, 599),
        lineFrom(82, 599, 82, 609),
        lineFrom(82, 609, 72, 609),
        lineFrom(72, 609, 72, 599),
      ],
      '☐',
    ],
    ['nothing, in a filled frame', '72 599 10 10 re 73 600 8 8 re f*\n', '☐'],
    ['a cross', [square, lineFrom(72, 599, 82, 609), lineFrom(72, 609, 82, 599)], '☒'],
    ['a tick', [square, '73 604 m 76 600 l 84 612 l S\n'], '☒'],
    ['ink', '72 599 10 10 re B\n', '☒'],
    ['a typed X', [square, textAt(73, 600, 'X')], '☒'],
    ['a tick typed over a typed box', [textAt(72, 600, 'o', '/Z 11'), textAt(72, 600, '4', '/Z 11')], '☒'],
  ])('give a drawn box that holds %s', async (_, box, sign) =>
    expect(await linesOf([box, textAt(87, 600, 'angina')])).toEqual([`${sign} angina`]),
  );

  it('refuse one that is only XFA', async () => {
    const options = {
      objects: [stream('<xdp/>')],
      catalog: '/NeedsRendering true/AcroForm<</Fields[]/XFA 3 0 R>>',
    };
    await expect(read([textAt(72, 600, 'Please wait.')], options)).rejects.toThrow('XFA form');
  });
});

it('a PDF that was cut short is read as far as it goes, and reported', async () => {
  const whole = drawnPdf([textAt(72, 600, 'Well.')]).toString('latin1');
  const { texts, report } = await outcomeOf({ 'a.pdf': `${whole}9 0 obj\n<<>>\nendobj\n10 0 obj\n<</Sub` });
  expect([texts, report]).toEqual([['Well.'], expect.stringContaining('cut short')]);
});

describe('what was added to a PDF', () => {
  const body = linesAt(72, 600, ['There is no sign of', 'bleeding on this dose.']);

  it('is read, and never inside a sentence', async () => {
    const page = annotated(
      body,
      '/Subtype/FreeText/Rect[300 590 500 612]/Contents(Addendum: hold apixaban)',
      '/Subtype/Text/Rect[40 590 60 610]/Contents(Rang the ward.)',
      '/Subtype/Highlight/Rect[72 583 120 596]/C[1 1 0]/Contents(Nosebleed in May.)',
      '/Subtype/Link/Rect[72 583 120 596]/Contents(A link)',
    );
    expect(await read([page])).toEqual({
      text: 'There is no sign of bleeding on this dose.\n\nAddendum: hold apixaban\n\nComments:\nRang the ward.\nNosebleed in May.',
      report: [],
    });
  });

  it('answers the label that it was typed beside', async () => {
    const page = annotated(
      textAt(72, 600, 'Allergy:'),
      '/Subtype/FreeText/Rect[120 595 200 612]/Contents(latex)',
    );
    expect(await linesOf(page)).toEqual(['Allergy: latex']);
  });

  it('gives the words of a stamp, and reports handwriting', async () => {
    const stamp = stream(
      textAt(2, 5, 'ENTERED IN ERROR'),
      '/Subtype/Form/BBox[0 0 130 20]/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>',
    );
    const page = annotated(
      body,
      '/Subtype/Stamp/Rect[300 700 430 720]/AP<</N 3 0 R>>',
      '/Subtype/Ink/Rect[300 300 400 400]/InkList[[300 300 400 400]]',
    );
    expect(await read([page], { objects: [stamp] })).toEqual({
      text: expect.stringMatching(/Comments:\nENTERED IN ERROR$/),
      report: ['Left out: 1 hand-drawn mark.'],
    });
  });

  it('includes attached documents, and reports those that cannot be read', async () => {
    const files = [
      drawnPdf([textAt(72, 600, 'Potassium 5.9.')]).toString('latin1'),
      '%PDF-1.7 cut',
      'Seen by the dietitian.',
    ];
    const file = (at) => `<</Type/Filespec/F(file${at})/EF<</F ${at + 3} 0 R>>>>`;
    const page = annotated(
      textAt(72, 600, 'See within.'),
      `/Subtype/FileAttachment/Rect[40 590 60 610]/FS${file(2)}`,
    );
    const catalog = `/Collection<<>>/Names<</EmbeddedFiles<</Names[(a)${file(0)}(b)${file(1)}]>>>>`;
    const { texts, report } = await outcomeOf({
      'a.pdf': drawnPdf([page], { objects: files.map((own) => stream(own)), catalog }),
    });
    expect(texts).toEqual(['See within.\n\nPotassium 5.9.\n\nSeen by the dietitian.']);
    expect(report).toContain('An attached file was left out. It is a damaged PDF.');
  });
});
