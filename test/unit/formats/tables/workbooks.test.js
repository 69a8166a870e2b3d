import { describe, expect, it } from 'vitest';
import { outcomeOf, workbookOf, zipOf } from '../makers.js';
import { readFiles } from '../support.js';

const STYLES = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode=";;;"/></numFmts>
  <fonts><font/><font><strike/></font><font><name val="Symbol"/></font><font><color theme="0"/></font></fonts>
  <fills><fill><patternFill/></fill><fill><patternFill patternType="solid"><fgColor rgb="FF000080"/></patternFill></fill></fills>
  <cellXfs><xf/><xf fontId="1"/><xf fontId="2"/><xf numFmtId="22"/><xf numFmtId="164"/><xf numFmtId="20"/><xf fontId="3"/><xf fontId="3" fillId="1"/></cellXfs>
  <dxfs><dxf><font><b/></font></dxf><dxf><font><strike/></font></dxf></dxfs></styleSheet>`;
const STYLE = { struck: 1, symbol: 2, moment: 3, hidden: 4, time: 5, white: 6, whiteOnBlue: 7 };
const links = (list) =>
  `<Relationships>${list.map(([type, target], at) => `<Relationship Id="${at}" Type="x/${type}" Target="${target}"/>`).join('')}</Relationships>`;

const run = (text, properties) =>
  `<r>${properties === undefined ? '' : `<rPr>${properties}</rPr>`}<t>${text}</t></r>`;
const rich = (runs, style = 0) => `<c s="${style}" t="inlineStr"><is>${runs}</is></c>`;
const number = (value, style = 0) => `<c s="${style}"><v>${value}</v></c>`;
const cell = (own) =>
  own === null
    ? '<c/>'
    : typeof own === 'number'
      ? number(own)
      : own.startsWith('<c')
        ? own
        : rich(`<t>${own}</t>`);
const row = (cells, attributes = '') => `<row ${attributes}>${cells.map(cell).join('')}</row>`;
const merged = (...areas) =>
  `<mergeCells>${areas.map((area) => `<mergeCell ref="${area}"/>`).join('')}</mergeCells>`;

function book(rows, { before = '', after = '', settings = '', strings = '', others = '', parts = {} } = {}) {
  const xml = rows.map((own) => (Array.isArray(own) ? row(own) : own)).join('');
  const sheet = `<worksheet>${before}<sheetData>${xml}</sheetData>${after}</worksheet>`;
  return {
    'a.xlsx': zipOf({
      'xl/workbook.xml': `<workbook><workbookPr ${settings}/><sheets><sheet name="Ward" r:id="0"/>${others}</sheets></workbook>`,
      'xl/_rels/workbook.xml.rels': links([
        ['worksheet', 'a.xml'],
        ['styles', 'styles.xml'],
        ['sharedStrings', '/xl/strings.xml'],
      ]),
      'xl/a.xml': sheet,
      'xl/styles.xml': STYLES,
      'xl/strings.xml': `<sst>${strings}</sst>`,
      ...parts,
    }),
  };
}
const fields = ({ notes }, ...names) => notes.map((note) => names.map((name) => note[name]));

describe('merged cells', () => {
  it('give their patient and date to each row, and their text once', async () => {
    const rows = [
      ['mrn', 'date', 'text', 'by'],
      ['P1', '2023-05-06', 'Cough.', 'A'],
      ['stale', null, 'Rash.', 'B'],
      [null, null, null, 'C'],
      ['Ward 9'],
      [null, null, 'Gout.'],
    ];
    const outcome = await outcomeOf(book(rows, { after: merged('A2:A4', 'B2:B3', 'C3:C4', 'A5:D5') }));
    expect(fields(outcome, 'patient', 'date', 'text')).toEqual([
      ['P1', '2023-05-06', 'Cough.'],
      ['P1', '2023-05-06', 'Rash.'],
      [undefined, undefined, 'Gout.'],
    ]);
    expect(outcome.report).toContain(
      'row 4; row 5: A row gave no note, because its cell for the text is merged',
    );
  });

  it('are read though their first row is hidden', async () => {
    const rows = [['mrn', 'text'], row(['P1', 'Cough.'], 'hidden="1"'), [null, null]];
    expect(
      fields(await outcomeOf(book(rows, { after: merged('A2:A3', 'B2:B3') })), 'patient', 'text'),
    ).toEqual([['P1', 'Cough.']]);
  });
});

describe('what is hidden', () => {
  it('is left out and reported, and no other note changes its id', async () => {
    const rows = [
      ['text'],
      row(['Sepsis.'], 'hidden="true"'),
      row(['Stroke.'], 'ht="0"'),
      [rich('<t>Coma.</t>', STYLE.hidden)],
      ['Well.'],
    ];
    const others =
      '<sheet name="Old" state="hidden" r:id="0"/><sheet name="Older" state="veryHidden" r:id="0"/>';
    const outcome = await outcomeOf(book(rows, { others }));
    expect(fields(outcome, 'id', 'text')).toEqual([['a/Ward/4', 'Well.']]);
    expect(outcome.report).toMatch(
      /sheet Old; sheet Older: A hidden sheet[^]*row 2; Ward, row 3: A row that is hidden[^]*number format/,
    );
  });

  it('files a note only where no visible column does, and never gives its words', async () => {
    const before = '<cols><col min="1" max="3" hidden="1"/></cols>';
    const rows = [
      ['note_id', 'patient_id', 'note_text', 'mrn', 'note'],
      ['N1', 'old', 'Draft.', 'P1', 'Final.'],
    ];
    const outcome = await outcomeOf(book(rows, { before }));
    expect(fields(outcome, 'id', 'patient', 'text')).toEqual([['N1', 'P1', 'Final.']]);
    expect(outcome.report).toMatch(/read all the same: note_id\.[^]*left out: patient_id, note_text\./);
    const { skipped } = await outcomeOf(
      book(
        rows.map((own) => own.slice(0, 4)),
        { before },
      ),
    );
    expect(skipped).toEqual([expect.stringContaining('Its column of notes is hidden')]);
  });
});

describe('a cell', () => {
  const STRIKE = '<strike/>';
  it.each([
    [run('Has ') + run('angina ', STRIKE) + run('reflux.'), 0, 'Has reflux.'],
    [run('Angina ') + run('reflux', '<strike val="0"/>'), STYLE.struck, 'reflux'],
    [run('Dose 2') + run('5', STRIKE) + run('0'), 0, 'Dose 2 0'],
    [run('4 x 10') + run('9', '<vertAlign val="superscript"/>') + run('/L'), 0, '4 x 10^9/L'],
    [run('75 ') + run('m', '<rFont val="Symbol"/>') + run('g\nnightly'), 0, '75 μg\nnightly'],
    ['<t>m</t>', STYLE.symbol, 'μ'],
    ['<t>咳</t><rPh><t>セキ</t></rPh>', 0, '咳'],
    [run(' Bold  ', '<b/>') + run('text\n\n\n'), 0, ' Bold  text\n\n\n'],
  ])('%s', async (runs, style, text) => {
    const rows = [['text'], [rich(runs, style)], [`<c s="${style}" t="s"><v>0</v></c>`]];
    const { texts, report } = await outcomeOf(book(rows, { strings: `<si>${runs}</si>` }));
    expect(texts).toEqual([text, text]);
    expect(report.includes('struck out')).toBe(runs.includes('strike'));
  });

  it('that is struck, in error or not worked out gives nothing, and is reported', async () => {
    const outcome = await outcomeOf(
      book([
        ['mrn', 'text'],
        [number(7, STYLE.struck), 'One.'],
        ['<c t="e"><f>VLOOKUP(C3,X:Y,2)</f><v>#N/A</v></c>', 'Two.'],
        ['P3', rich('<t>Three.</t>', STYLE.struck)],
        ['P4', '<c><f>C5</f><v/></c>'],
        ['P5', '<c t="e"><f>-no fever</f><v>#NAME?</v></c>'],
      ]),
    );
    expect(fields(outcome, 'patient', 'text')).toEqual([
      [undefined, 'One.'],
      [undefined, 'Two.'],
      ['P5', '=-no fever'],
    ]);
    expect(outcome.report).toMatch(
      /row 2; row 4: Words that are struck[^]*row 3: A cell that shows an error[^]*row 5: A formula/,
    );
  });

  it('tells its row from others in the same way, however it is formatted', async () => {
    const originOf = async (style) =>
      (
        await readFiles(
          book([
            ['date', 'text'],
            [number(45365.5, STYLE.moment), rich(run('No ', style) + run('rash'))],
          ]),
        )
      ).documents[0].origin.rows;
    const plain = (await readFiles({ 'a.csv': 'date,text\n2024-03-14,No rash' })).documents[0].origin.rows;
    expect([await originOf(STRIKE), await originOf('')]).toEqual([plain, plain]);
  });
});

it.each([
  ['', number(45365.75, STYLE.moment), null, '2024-03-14', '18:00:00'],
  ['', number(45365.999999, STYLE.moment), null, '2024-03-14', '23:59:59'],
  ['', number(45365), number(0.385416666666667, STYLE.time), '2024-03-14', '09:15:00'],
  ['date1904="1"', number(43903.5), null, '2024-03-14', '12:00:00'],
  ['date1904="1"', number(43903, STYLE.moment), null, '2024-03-14', undefined],
])('reads a day number: %s %s %s', async (settings, date, time, ...expected) => {
  const outcome = await outcomeOf(
    book(
      [
        ['date', 'time', 'text'],
        [date, time, 'Well.'],
      ],
      { settings },
    ),
  );
  expect(fields(outcome, 'date', 'time')).toEqual([expected]);
});

it('reports what lies on top of the cells, and a rule that may strike them out', async () => {
  const parts = {
    'xl/_rels/a.xml.rels': links([
      ['comments', 'c.xml'],
      ['drawing', 'd.xml'],
      ['vmlDrawing', 'v.xml'],
    ]),
    'xl/c.xml': '<comments><commentList><comment ref="A2"/></commentList></comments>',
    'xl/d.xml': '<x:wsDr><x:sp><a:t>Allergic</a:t></x:sp><x:sp/><x:pic></x:pic></x:wsDr>',
    'xl/v.xml':
      '<xml><x:ClientData ObjectType="Note"/><x:ClientData ObjectType="Checkbox"/><x:ClientData ObjectType="Checkbox"/></xml>',
  };
  const reportOf = async (options) => (await outcomeOf(book([['text'], ['Well.']], options))).report;
  expect(await reportOf({ parts })).toContain('Left out: 1 comment, 1 picture, 1 text box, 2 check boxes.');
  expect(await reportOf({ after: '<cfRule dxfId="1"></cfRule>' })).toContain('conditional formatting');
  expect(await reportOf({ after: '<cfRule dxfId="0"/>' })).not.toContain('repaired');
});

describe('a sheet', () => {
  const Ward = [
    ['note_id', 'mrn', 'note_text'],
    ['1', 'P1', 'Cough.'],
  ];
  const PROSE = 'These notes were taken from the ward system in May.';

  it.each([
    ['Read me', [['Notes'], [PROSE]]],
    ['README first', [[PROSE], [PROSE]]],
    ['Sheet2', [['Notes'], [PROSE]]],
    ['Sheet2', [[PROSE]]],
    [
      'Sheet2',
      [
        ['Column', 'Meaning'],
        ['note_id', PROSE],
        ['mrn', PROSE],
        ['note_text', PROSE],
      ],
    ],
    [
      'Summary',
      [
        ['mrn', 'notes'],
        ['P1', 'Seen twice in May'],
      ],
    ],
    [
      'Beds',
      [
        ['ward', 'beds'],
        ['A', 4],
      ],
    ],
  ])('that holds no notes is passed over: %s %j', async (name, rows) => {
    const { texts, report } = await outcomeOf({ 'a.xlsx': await workbookOf({ [name]: rows, Ward }) });
    expect(texts).toEqual(['Cough.']);
    expect(report).toContain(`repaired sheet ${name}: A sheet that seems to hold no notes`);
    expect(report).not.toContain('dropped');
  });

  it.each([
    [
      'Summary',
      [
        ['mrn', 'note'],
        ['P2', PROSE],
      ],
    ],
    ['Clinic', [['text'], [PROSE]]],
    [
      'Clinic',
      [
        ['mrn', 'findings'],
        ['P2', PROSE],
      ],
    ],
  ])('that may hold notes is read: %s %j', async (name, rows) => {
    expect((await outcomeOf({ 'a.xlsx': await workbookOf({ Ward, [name]: rows }) })).texts).toEqual([
      'Cough.',
      PROSE,
    ]);
  });
});

it('leaves out words that are white on white, but not a header, which a table may fill', async () => {
  const { texts, report } = await outcomeOf(
    book([
      [rich('<t>text</t>', STYLE.white)],
      [rich('<t>Gout.</t>', STYLE.white)],
      [rich('<t>Acne.</t>', STYLE.whiteOnBlue)],
      [rich(run('Has') + run(' mild ', '<color rgb="FFFFFFFF"/>') + run('pain.'))],
    ]),
  );
  expect(texts).toEqual(['Acne.', 'Has pain.']);
  expect(report).toMatch(/row 2: .*white on white[^]*row 4: .*white on white/);
});

it.each(['45,365', '45.365', '45 365', '45’365', '4.5365E+04', '45,365.50', '45.365,5', '45365,5'])(
  'reads the day number that a sheet saved as %s',
  async (day) =>
    expect(fields(await outcomeOf({ 'a.csv': `date,text\n"${day}",Gout.\n` }), 'date')).toEqual([
      ['2024-03-14'],
    ]),
);

it('makes no note of a row of units or totals, and keeps an empty note', async () => {
  const rows = [
    'mrn,date,weight,text',
    ',yyyy-mm-dd,kg,',
    '7,2024-01-02,70,Gout.',
    '8,,,',
    ',,80,',
    'Total,,,Had a total hip.',
    'Total,,150,',
    'Grand total,,,4',
  ];
  const outcome = await outcomeOf({ 'a.csv': rows.join('\n') });
  expect(fields(outcome, 'id', 'text')).toEqual([
    ['a/2', 'Gout.'],
    ['a/3', ''],
    ['a/4', ''],
    ['a/5', 'Had a total hip.'],
  ]);
  expect(outcome.report).toContain(
    'row 2; row 7; row 8: A row that holds only totals or units gave no note.',
  );
});
