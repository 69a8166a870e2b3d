import { gzipSync } from 'node:zlib';
import { stringify } from 'csv-stringify/sync';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { plainDate } from '../../../electron/engine/formats/dates.ts';
import { previewImport } from '../../../electron/engine/workflows/import/import-preview.ts';
import { outcomeOf, workbookOf, zipOf } from './makers.js';
import { folderWith } from './support.js';

const HEADER = ['note_id', 'patient_id', 'note_date', 'note_type', 'note_text'];
const ROWS = [
  [
    '007',
    '0042',
    '2024-03-25',
    'Ward',
    'The patient’s Ménière disease is stable, and "mild".\nShe takes 50 µg of it; no more.',
  ],
  ['008', '0042', '2024-04-03', 'Clinic', '=rest and fluids'],
];
const NOTES = ROWS.map(([id, patient, date, type, text]) => ({ id, patient, date, type, text, spans: null }));
const csv = (rows, options) => stringify(rows, { quoted_match: /[\n;]/, ...options });
const table = [HEADER, ...ROWS];
const records = ROWS.map((row) => Object.fromEntries(HEADER.map((name, at) => [name, row[at]])));
const withDates = (...dates) => csv([HEADER, ...ROWS.map((row, at) => row.with(2, dates[at]))]);

describe('one table, however it is saved', () => {
  it.each([
    ['a.csv', csv(table)],
    ['semicolons.csv', csv(table, { delimiter: ';' })],
    ['tabs.tsv', csv(table, { delimiter: '\t' })],
    ['bars.csv', csv(table, { delimiter: '|' })],
    [
      'unicode.txt',
      iconv.encode(csv(table, { delimiter: '\t' }).replaceAll('\n', '\r\n'), 'utf16le', { addBOM: true }),
    ],
    ['ansi.CSV', iconv.encode(csv(table), 'windows-1252')],
    ['title.csv', `sep=;\nNotes\n\nWard 4, March;;;;\n${csv(table, { delimiter: ';' })}`],
    ['empty-rows.csv', `\n${csv([HEADER, [], ROWS[0], ['', '', '', '', ''], HEADER, ROWS[1], []])}`],
    ['case.csv', csv([['NOTE ID', ' Patient-Id ', 'NoteDate', 'Note Type', 'NOTE_TEXT'], ...ROWS])],
    ['mimic.csv.gz', gzipSync(csv([['ROW_ID', 'SUBJECT_ID', 'CHARTDATE', 'CATEGORY', 'TEXT'], ...ROWS]))],
    ['day-first.csv', withDates('25/03/2024', '03/04/2024 09:15')],
    ['month-first.csv', withDates('3/25/24', '4/3/24')],
    ['named-months.csv', withDates('25-MAR-24', 'Wed, April 3rd, 2024')],
    ['a.json', JSON.stringify(records, null, 2)],
    ['wrapped.json', JSON.stringify({ exported: 'today', notes: records })],
    ['a.jsonl', `${records.map((record) => JSON.stringify(record)).join('\r\n\r\n')}\r\n`],
    ['a.zip', zipOf({ 'in/a.csv': csv(table), '__MACOSX/._a.csv': 'x' })],
  ])('%s', async (name, content) => {
    expect(await outcomeOf({ [name]: content })).toMatchObject({ notes: NOTES, skipped: [] });
  });

  it('as a workbook, with real dates, padded numbers, a title and a sheet of other things', async () => {
    const cells = ROWS.map(([id, patient, date, ...rest]) => [
      { value: Number(id), format: '000' },
      patient,
      { value: new Date(date), format: 'dd/mm/yyyy' },
      ...rest,
    ]);
    const { notes, report } = await outcomeOf({
      'a.xlsx': await workbookOf({
        Notes: [['March'], [], HEADER, ...cells],
        Counts: [
          ['ward', 'beds'],
          ['A', 4],
        ],
      }),
    });
    expect(notes).toEqual(NOTES);
    expect(report).toMatch(/repaired sheet Counts: A sheet that seems to hold no notes/);
  });

  it.each(['utf8', 'windows-1252', 'utf16le'])(
    'in %s, when it is too long to be held whole and its first accent comes late',
    async (encoding) => {
      const filler = Array.from({ length: 1200 }, (_, at) => [
        `n${at}`,
        '1',
        '2024-01-01',
        'Ward',
        'The patient is well today. '.repeat(40),
      ]);
      const bytes = iconv.encode(csv([HEADER, ...filler, ...ROWS]), encoding, {
        addBOM: encoding === 'utf16le',
      });
      const { notes } = await outcomeOf({ 'a.csv': bytes });
      expect([notes.length, ...notes.slice(-2)]).toEqual([1202, ...NOTES]);
    },
  );
});

it('reads the accents of a very short Windows-1252 table', async () => {
  expect(
    (await outcomeOf({ 'a.csv': iconv.encode('id,text\n1,naïve “ok”\n', 'windows-1252') })).texts,
  ).toEqual(['naïve “ok”']);
});

describe('dates', () => {
  const ambiguous = { 'a.csv': withDates('02/03/2024', '03/04/2024') };
  const datesOf = async (...given) => (await outcomeOf(...given)).notes.map(({ date }) => date);

  it('are asked about when nothing settles their order', async () => {
    expect(await outcomeOf(ambiguous)).toMatchObject({
      notes: [],
      skipped: [expect.stringContaining('could be day-first or month-first')],
    });
    expect(await datesOf(ambiguous, { tables: [{ dateOrder: 'month-first' }] })).toEqual([
      '2024-02-03',
      '2024-03-04',
    ]);
    expect(await datesOf(ambiguous, { tables: [{ date: null }] })).toEqual([undefined, undefined]);
  });

  it('are settled by a later row, and not by rows that disagree', async () => {
    expect(await datesOf({ 'a.csv': withDates('02/03/2024', '13/04/2024') })).toEqual([
      '2024-03-02',
      '2024-04-13',
    ]);
    const { skipped } = await outcomeOf({ 'a.csv': 'date,text\n13/01/2024,a\n01/13/2024,b\n01/02/2024,c\n' });
    expect(skipped[0]).toContain('some month-first');
  });

  it('that are no day leave their note without one, and are reported', async () => {
    const { notes, report } = await outcomeOf({ 'a.csv': withDates('2024-02-30', 'NULL') });
    expect(notes.map(({ date }) => date)).toEqual([undefined, undefined]);
    expect(report).toContain('repaired row 2: A note was kept without its date');
  });

  it.each([
    '2024-03-05T23:30:00-05:00',
    '20240305',
    '202403051200+0100',
    '2024/3/5',
    '5 March 2024',
    '05MAR2024:00:00:00',
    'Mar 5, 2024',
  ])('%s', (text) => expect(plainDate(text)).toBe('2024-03-05'));
});

describe('rows', () => {
  it('with numbers are joined in order, wherever they are, and never across patients', async () => {
    const rows = 'NOTE_ID,PAT_ID,LINE,NOTE_TEXT\n1,a,10,Last.\n2,b,1,Other.\n1,a,9,First.\n1,c,1,Stranger.\n';
    expect((await outcomeOf({ 'a.csv': rows })).texts).toEqual(['Other.', 'First.\nLast.', 'Stranger.']);
  });

  it('that were cut at a fixed width are joined with nothing between', async () => {
    const text = 'pneumonia,'.repeat(45);
    const rows = text.match(/.{1,200}/g).map((part, at) => ['1', at + 1, part]);
    expect((await outcomeOf({ 'a.csv': csv([['id', 'line', 'text'], ...rows]) })).texts).toEqual([text]);
  });

  it('that do not fit are reported by number while the others go on', async () => {
    const { texts, report } = await outcomeOf({
      'a.csv': 'id,text\n1,Well.\n2,Pain, fever.\n3,\n(3 rows affected)\n',
      'b.jsonl': '{"text":"Fine."}\n{"text":\n',
    });
    expect(texts).toEqual(['Well.', '', 'Fine.']);
    expect(report).toMatch(
      /dropped row 3: It has more cells[^]*dropped row 5: It has only one[^]*dropped line 2/,
    );
  });

  it('keep every digit of a long id, and give the text of RTF in a cell', async () => {
    const { notes } = await outcomeOf({
      'a.json': '[{"id": 12345678901234567890, "meta": {"mrn": 7}, "text": "{\\\\rtf1 Café\\\\par Well.}"}]',
    });
    expect(notes).toEqual([{ id: '12345678901234567890', patient: '7', text: 'Café\nWell.', spans: null }]);
  });
});

describe('columns', () => {
  const odd = {
    'a.csv': 'Fall,Befund,Brief\n1,Seen on the ward this morning again,Sent home with advice and a letter\n',
  };

  it('that cannot be told apart are asked for by name', async () => {
    expect((await outcomeOf(odd)).skipped[0]).toContain('of: Fall, Befund, Brief.');
    expect((await outcomeOf(odd, { tables: [{ text: 'brief', id: 'FALL' }] })).notes).toMatchObject([
      { id: '1', text: expect.stringMatching(/^Sent/) },
    ]);
    expect((await outcomeOf(odd, { tables: [{ text: 'absent' }] })).skipped[0]).toContain(
      'no column named "absent"',
    );
  });

  it('are previewed once for each layout, with the choices made for it', async () => {
    const folder = folderWith({
      ...odd,
      'b.csv': withDates('01/02/2024', '02/03/2024'),
      'c.csv': csv(table),
      'note.txt': 'Well.',
    });
    const previews = await previewImport({
      paths: [folder],
      tables: [{ header: ['Fall', 'Befund', 'Brief'], text: 'Befund' }],
    });
    expect(previews).toMatchObject([
      { roles: { text: 'Befund', id: null }, problem: null },
      { roles: { text: 'note_text', patient: 'patient_id' }, dates: 'ambiguous', alike: 1 },
    ]);
  });

  it('are not looked for in a note that happens to have commas, nor quoted from a table with no header', async () => {
    const note = 'Date, note\nSeen today, well, walking.\nHome tomorrow.\n';
    expect((await outcomeOf({ 'a.txt': note })).texts).toEqual([note]);
    expect((await outcomeOf({ 'a.csv': '1,Seen today and well.\n2,Sent home today.\n' })).skipped).toEqual([
      expect.stringMatching(/^It has no row of column names/),
    ]);
  });
});
