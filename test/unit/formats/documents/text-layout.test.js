import { describe, expect, test } from 'vitest';
import { TextLayout } from '../../../../electron/engine/formats/layout/text-layout.ts';

const up = (text) => (layout) => layout.write(text, { position: 'raised' });
const down = (text) => (layout) => layout.write(text, { position: 'lowered' });
const gone = (removed, text) => (layout) => layout.write(text, { removed });
const inFont = (font, text) => (layout) => layout.write(text, { font });
const box = (isTicked) => (layout) => layout.checkBox(isTicked);
const label = (text) => (layout) => layout.listLabel(text);
const run = (layout, steps) =>
  [steps].flat().forEach((step) => (typeof step === 'string' ? layout.write(step) : step(layout)));
const footnote = (words) => (layout) => {
  layout.footnoteMark(words);
  layout.startFootnote(words);
  layout.write(words);
  layout.endAside();
};
const margin = (kind, words) => (layout) => {
  layout.startMargin(kind);
  layout.write(words);
  layout.endAside();
};
const table =
  (...rows) =>
  (layout) => {
    layout.startTable();
    for (const row of rows) {
      for (const cell of row) {
        layout.startCell(cell.span);
        run(layout, cell.text ?? cell);
      }
      layout.endRow();
    }
    layout.endTable();
  };

function laidOut(...steps) {
  const [layout, remarks] = [new TextLayout(), []];
  run(layout, steps);
  return { ...layout.finish((line) => remarks.push(line)), remarks };
}

describe('a line', () => {
  test.each([
    ['4 x 10^9/L', ['4 x 10', up('9'), '/L']],
    ['10^-12', ['10', up('-'), up('1'), up('2')]],
    ['5.2^3 today', ['5.2', up('3'), ' today']],
    ['5^g', ['5', up('g')]],
    ['10^3 5', ['10', up('3'), '5']],
    ['senna ^3 5 mg', ['senna ', up('3'), ' 5 mg']],
    ['senna ^3', ['senna', up(' 3')]],
    ['120', [up('120')]],
    ['gout^12', ['gout', up('12')]],
    ['75 mg/m2 on the 1st', ['75 mg/m', up('2'), ' on the 1', up('st')]],
    ['Ca2+, CD4+, 99mTc', ['Ca', up('2+'), ', CD4', up('+'), ', ', up('99m'), 'Tc']],
    ['38°C', ['38', up('o'), 'C']],
    ['B12 and CO2', ['B', down('12'), ' and CO', down('2')]],
    ['1 1/2 tablets', ['1', up('1'), '/', down('2'), ' tablets']],
    ['1 1/2', ['1', up('1/'), down('2')]],
    ['1 1/2', ['1', up('1'), down('/2')]],
    ['50 μg ≥ ☒ ☐', ['50 ', inFont('SymbolMT', 'm'), 'g \uF0B3 ', inFont('Wingdings', 'þ o')]],
    ['5 mg', [inFont('Segoe UI Symbol', '5 mg')]],
    ['Has asthma', ['Has ', gone('struck', 'gout'), ' asthma']],
    ['2 5 mg', ['2', gone('struck', '0'), '5 mg']],
    ['25 mg', ['2', gone('deleted', '0'), '5 mg']],
    ['hypotension', ['hyp', gone('deleted', 'er'), 'otension']],
    ['no rash', ['no', gone('hidden', ' new '), 'rash']],
    ['Gout: ☐ Yes ☒ No', ['Gout:', box(false), 'Yes ', box(true), ' No']],
    ['2. 5 mg', [label('2'), '5 mg']],
    ['', [label('2.'), gone('struck', 'gout')]],
  ])('%s', (text, steps) => expect(laidOut(...steps).text).toBe(text));

  test('what is left out is counted by the passage, and an unknown symbol is reported', () => {
    const steps = [gone('struck', 'a'), gone('struck', 'b'), 'c', gone('struck', 'd'), gone('hidden', 'e')];
    expect(laidOut(...steps, inFont('Dings', '\uF022')).remarks).toEqual([
      'Left out: 2 struck-out passages, 1 hidden passage.',
      'It has symbols that Chartmark does not know. Each is shown as \uFFFD.',
    ]);
  });
});

test('footnotes, headers and footers follow the body', () => {
  const margins = [margin('header', 'Ward 4'), margin('header', 'Ward 4'), margin('footer', 'Page 1 of 2')];
  const { text } = laidOut(
    ...margins,
    'Digoxin 0.25',
    footnote(' Halved'),
    ' mg/day in 2019',
    footnote('Or so'),
    ' too.',
  );
  expect(text).toBe(
    'Digoxin 0.25 mg/day [1] in 2019 [2] too.\n\nFootnotes:\n[1] Halved\n[2] Or so\n\nPage header:\nWard 4',
  );
});

describe('a table', () => {
  test('keeps a place for every empty or merged cell', () => {
    const tall = { text: 'Insulin', span: { rows: 2 } };
    const wide = { text: 'held', span: { columns: 2 } };
    expect(laidOut(table(['', 'Noon', 'Night'], [tall, '', '8'], [wide])).text).toBe(
      '\tNoon\tNight\nInsulin\t\t8\n\theld\t',
    );
  });

  test('keeps the lines and the small table of a cell in their column', () => {
    expect(laidOut(table(['No rash\nCough', table(['a', '', 'b']), 'Senna\n15\tmg'])).text).toBe(
      'No rash; Cough\ta |  | b\tSenna 15 mg',
    );
  });

  test('that lays out a page keeps its lines', () => {
    expect(laidOut(table(['Plan', 'a\nb\nc\nd\ne', 'Signed'], ['f\ng'])).text).toBe(
      'Plan\ta\n\tb\n\tc\n\td\n\te\tSigned\nf\ng',
    );
  });

  test('keeps the place of a scanned page', () => {
    const scan = { text: ' Faxed\n', pages: [{ page: {}, number: 1, start: 0 }] };
    const { text, pages } = laidOut('Top', table(['a', (layout) => layout.embed(scan)]), 'End');
    expect(text.slice(pages[0].start)).toBe(' Faxed\n\nEnd');
  });
});

test('gives no lines to a scanned page that has no text, and keeps its place', () => {
  const layout = new TextLayout();
  for (const [number, text] of ['Gout.', 'Acne.', ''].entries()) {
    layout.embed({ text: '', pages: [{ page: {}, number, start: 0 }] });
    layout.write(text);
  }
  const { text, pages } = layout.finish(() => {});
  expect([text, pages.map(({ start }) => start)]).toEqual(['Gout.\n\nAcne.', [0, 5, 12]]);
});
