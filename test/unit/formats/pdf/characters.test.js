import { describe, expect, it } from 'vitest';
import { lineFrom, stream, textAt } from '../../../support/formats/pdf-files.js';
import { annotated, linesOf, read } from './support.js';

const line = (operators) => `BT /F 12 Tf 72 600 Td ${operators} ET\n`;
const unicodeMap = (pairs) =>
  stream(
    `begincmap 1 begincodespacerange <00> <FF> endcodespacerange ${pairs.length} beginbfchar ${pairs.join(' ')} endbfchar endcmap`,
  );
const font = (name, entries = '') =>
  `/X<</Type/Font/Subtype/TrueType/BaseFont/${name}/Encoding/WinAnsiEncoding${entries}>>`;

describe('the characters of a PDF', () => {
  it.each([
    [
      'a smaller digit on a higher baseline',
      '(3 x 10) Tj /F 8 Tf 33.4 4 Td (9) Tj /F 12 Tf 4.5 -4 Td (/L) Tj',
      '3 x 10^9/L',
    ],
    ['text rise alone', '(3 x 10) Tj 4 Ts (12) Tj 0 Ts (/L) Tj', '3 x 10^12/L'],
    ['a lowered digit', '(Low B) Tj /F 8 Tf -3 Ts (12) Tj /F 12 Tf 0 Ts ( today) Tj', 'Low B12 today'],
    [
      'the Symbol font',
      '(75 ) Tj /S 12 Tf (m) Tj /F 12 Tf (g if ) Tj /S 12 Tf (\\263) Tj /F 12 Tf ( 4) Tj',
      '75 μg if ≥ 4',
    ],
    [
      'ZapfDingbats',
      '/Z 12 Tf (o) Tj /F 12 Tf ( gout ) Tj /Z 12 Tf (4) Tj /F 12 Tf ( angina) Tj',
      '☐ gout ✔ angina',
    ],
    ['ligatures', '(re\\257ux and \\256brosis, staff) Tj', 'reflux and fibrosis, staff'],
    ['spaces that are only gaps', '[(No)-280(ra)15(sh)] TJ', 'No rash'],
    [
      'words before a row of dots',
      '[(Serum)-280(sodium)-400(.)-400(.)-400(.)-400(.)-400(.)-400(.)-400(.)-400(.)-400(.)-400(.)-400(.)-400(.)] TJ',
      `Serum sodium${' .'.repeat(12)}`,
    ],
    ['letters that are spaced out', '3 Tc (PAST HISTORY) Tj', 'PAST HISTORY'],
    ['an accent that is drawn over its letter', '[(M\\302)440(enier)] TJ', 'Ménier'],
    [
      'text that is drawn twice for bold',
      '(Will take 100 mg) Tj 0.4 0 Td (Will take) Tj ( 100 mg) Tj',
      'Will take 100 mg',
    ],
  ])('reads %s', async (_, operators, text) =>
    expect(await read([line(operators)])).toEqual({ text, report: [] }),
  );

  it.each([
    ['SymbolMT', 'm', [], 'μ'],
    ['ABCDEF+SymbolMT', 'a', ['<61> <F06D>'], 'μ'],
    ['ABCDEF+OpenSymbol', 'm', [], 'μ'],
    ['Wingdings-Regular', 'a', ['<61> <F0FE>'], '☒'],
    ['Wingdings', 'o', [], '☐'],
  ])('reads the codes of %s', async (name, code, map, sign) => {
    const content = line(`(Has ) Tj /X 12 Tf (${code}) Tj`);
    const page = { content, fonts: font(name, map.length > 0 ? '/ToUnicode 3 0 R' : '') };
    expect(await linesOf(page, { objects: [unicodeMap(map)] })).toEqual([`Has ${sign}`]);
  });

  it('shows and reports a sign that it cannot tell', async () => {
    const page = {
      content: line('(Take 50 ) Tj /X 12 Tf (a) Tj /F 12 Tf (g) Tj'),
      fonts: font('Clinic', '/ToUnicode 3 0 R'),
    };
    const { text, report } = await read([page], { objects: [unicodeMap(['<61> <E123>'])] });
    expect([text, report]).toEqual(['Take 50 \uFFFDg', [expect.stringContaining('symbols')]]);
  });
});

describe('what cannot be seen in a PDF', () => {
  // "sepsis" runs from 96.7 to 130.7.
  const sentence = line('(Has sepsis and gout.) Tj');
  const withStyle = (style) =>
    `${line('(Has) Tj')}q ${style} ${textAt(96.7, 600, 'sepsis', '/F 12')} Q ${textAt(134, 600, 'and gout.', '/F 12')}`;
  const marked = '/Rect[96 597 131 611]/QuadPoints[96 611 131 611 96 597 131 597]';
  const faded = '/ExtGState<</Clear<</ca 0>>/Half<</ca 0.4>>/Marker<</BM/Multiply>>>>';

  it.each([
    ['a drawn line', [sentence, lineFrom(96, 603.5, 131, 603.5)]],
    ['a thin rectangle', [sentence, '96 603 35 0.7 re f']],
    ['an annotation', annotated(sentence, `/Subtype/StrikeOut${marked}/Contents(sepsis)`)],
    ['a line annotation', annotated(sentence, '/Subtype/Line/Rect[96 600 131 606]/L[96 603 131 604]')],
  ])('leaves out words struck by %s', async (_, page) =>
    expect(await read([page])).toEqual({
      text: 'Has and gout.',
      report: ['Left out: 1 struck-out passage.'],
    }),
  );

  it.each([
    ['under a black box', [sentence, '96 596 35 15 re f']],
    ['under a white box', [sentence, '1 g 96 596 35 15 re f']],
    ['under a thick line', [sentence, '14 w ', lineFrom(96, 603, 131, 603)]],
    ['on a black box', ['96 596 35 15 re f ', sentence]],
    ['marked for redaction', annotated(sentence, `/Subtype/Redact${marked}`)],
    [
      'under a filled annotation',
      annotated(sentence, '/Subtype/Square/Rect[95 595 132 612]/IC[0 0 0]/C[0 0 0]'),
    ],
    ['in white', withStyle('1 g')],
    ['that are not painted', withStyle('3 Tr')],
    ['that are transparent', { content: withStyle('/Clear gs'), resources: faded }],
    ['that are clipped away', withStyle('0 0 10 10 re W n')],
    ['off the page', [line('(Has and gout.) Tj'), textAt(700, 600, 'sepsis')]],
  ])('leaves out words %s', async (_, page) =>
    expect(await read([page])).toEqual({ text: 'Has and gout.', report: ['Left out: 1 hidden passage.'] }),
  );

  it('leaves out a layer that is switched off', async () => {
    const page = {
      content: [sentence, `/OC /Old BDC ${textAt(72, 580, 'Has angina.')} EMC`],
      resources: '/Properties<</Old 3 0 R>>',
    };
    const options = {
      objects: ['<</Type/OCG/Name(Old)>>'],
      catalog: '/OCProperties<</OCGs[3 0 R]/D<</OFF[3 0 R]>>>>',
    };
    expect(await read([page], options)).toEqual({
      text: 'Has sepsis and gout.',
      report: ['Left out: 1 hidden passage.'],
    });
  });

  it('reads what was written over a correction', async () => {
    const page = [line('(Dose 25 mg) Tj'), '1 g 102 597 16 14 re f 0 g ', textAt(103, 600, '10', '/F 12')];
    expect(await linesOf(page)).toEqual(['Dose 10 mg']);
  });

  it.each([
    ['underlined', [sentence, lineFrom(96, 598.5, 131, 598.5)]],
    ['between rules', [sentence, lineFrom(60, 610, 500, 610), lineFrom(60, 597, 500, 597)]],
    ['that land on the line of a form', [lineFrom(60, 603, 500, 603), sentence]],
    ['white on black', ['60 590 300 30 re f 1 g ', sentence]],
    [
      'under a faint colour',
      { content: [sentence, '/Half gs 1 1 0 rg 96 596 35 15 re f'], resources: faded },
    ],
    [
      'under a marker pen',
      { content: [sentence, '/Marker gs 1 1 0 rg 96 596 35 15 re f'], resources: faded },
    ],
    ['highlighted', annotated(sentence, `/Subtype/Highlight${marked}/C[1 1 0]`)],
    ['in pale grey', withStyle('0.8 g')],
  ])('keeps words %s', async (_, page) =>
    expect(await read([page])).toEqual({ text: 'Has sepsis and gout.', report: [] }),
  );
});
