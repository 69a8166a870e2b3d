import { stringify } from 'csv-stringify/sync';
import { describe, expect, it } from 'vitest';
import { QuotationGuard } from '../../../electron/engine/formats/tables/quotation-marks.ts';
import { previewImport } from '../../../electron/engine/workflows/import/import-preview.ts';
import { lines } from '../../support/formats/patient-files.js';
import { outcomeOf } from './makers.js';
import { folderWith } from './support.js';

const HEADER = 'id,mrn,date,text\n';
const OPEN = '1,P1,2022-05-01,"Sore throat.\n';
const PLAIN = '2,P2,2022-05-02,Has shingles.\n';
const filed = ({ notes }) => notes.map(({ patient, text }) => `${patient} ${text}`);

describe('a quotation mark that is never closed costs its own row, and takes in no other', () => {
  const rest = ['P2 Has shingles.', 'P3 Well.'];
  const cases = [
    ['before a quoted row', `${HEADER}${OPEN}${PLAIN}3,P3,2022-05-03,"Well."\n`, rest],
    ['until the end', `${HEADER}${OPEN}${PLAIN}3,P3,2022-05-03,Well.`, rest],
    ['before an empty quoted cell', `${HEADER}${OPEN}2,P2,2022-05-02,""\n`, ['P2 ']],
    [
      'before a mark for inches',
      `${HEADER}${OPEN}${PLAIN}3,P3,2022-05-03,Grew 2"\n`,
      [rest[0], 'P3 Grew 2"'],
    ],
    ['before the other half of a quotation', `${HEADER}${OPEN}2,P2,2022-05-02,so tired"\n`, ['P2 so tired"']],
    [
      'before a cell that starts with a line break',
      `${HEADER}${OPEN}3,P3,2022-05-03,"\nWell."\n`,
      ['P3 \nWell.'],
    ],
    [
      'in a note of several lines',
      `${HEADER}${OPEN}No cough, rash, fever, or chills.\n\nHome.\n${PLAIN}`,
      [rest[0]],
    ],
    [
      'where every cell is quoted',
      '"id","mrn","text"\n"1","P1","Sore.\n"2","P2","Has shingles."\n"3","P3","Well."\n',
      rest,
    ],
    ['in another column', 'mrn,type,text\nP1,"Ward,Sore.\nP2,"Ward",Has shingles.\nP3,Ward,Well.\n', rest],
    ['in the first column', 'text,mrn\n"Sore.,P1\nHas shingles.,P2\n"Well.",P3\n', rest],
    ['twice', `${HEADER}${OPEN}${PLAIN}${OPEN}3,P3,2022-05-03,"Well."\n`, rest],
  ];
  it.each(cases)('%s', async (_, table, expected) => {
    const forms = {
      'a.csv': table,
      'b.csv': table.replaceAll('\n', '\r\n'),
      'c.txt': table.replaceAll(/,(?! )/g, '\t'),
    };
    for (const [name, content] of Object.entries(forms)) {
      const outcome = await outcomeOf({ [name]: content });
      expect(filed(outcome)).toEqual(expected);
      expect(outcome.report).toContain('dropped row 2: It has a quotation mark that is never closed');
    }
  });

  it('however the file is cut into chunks', () => {
    for (const [, table] of cases) {
      const guard = new QuotationGuard(',', 1000);
      const passed = [...table].map((character) => guard.take(character)).join('') + guard.take('', true);
      expect(passed).toBe(new QuotationGuard(',', 1000).take(table, true));
    }
  });

  it('while a closed one may hold lines that look like rows', async () => {
    const texts = [
      `Pasted from the list\n${PLAIN}End of list.`,
      `Pasted:\n${PLAIN.trim()}`,
      'Height,\n5 ft 2"',
      'Plan\n1, rest, fluids, review in 2',
      'Dose\n1,000 mg x 2',
      'Ends with a break,\n',
    ];
    for (const rows of [
      [['id', 'mrn', 'date', 'text'], ...texts.map((text, at) => [at, 'P1', '2022-05-01', text])],
      [['text', 'mrn'], ...texts.map((text) => [text, 'P1'])],
      [['id', 'text'], ...texts.entries()],
    ])
      expect((await outcomeOf({ 'a.csv': stringify(rows) })).texts).toEqual(texts);
  });
});

describe('a JSON field that first appears late', () => {
  const early = (fields) =>
    Array.from({ length: 230 }, (_, at) => ({ id: at, text: 'Well.', [`x${at}`]: 1, ...fields }));
  const last = async (files, options) => (await outcomeOf(files, options)).notes.slice(-2);

  it.each([
    ['a.jsonl', (records) => lines(...records)],
    ['a.json', (records) => JSON.stringify({ notes: records })],
  ])('is read, in %s', async (name, write) => {
    const late = { text: 'Sore.', meta: { mrn: '007' }, date: '25/03/2022', type: 'Ward' };
    expect((await last({ [name]: write([...early(), late]) }))[1]).toMatchObject({
      patient: '007',
      date: '2022-03-25',
      type: 'Ward',
    });
  });

  it('can be chosen by name, or left out', async () => {
    const files = { 'a.jsonl': lines(...early(), { text: 'Sore.', akte: '9', mrn: '7' }) };
    expect((await last(files, { tables: [{ patient: 'akte' }] }))[1].patient).toBe('9');
    const [{ header, roles }] = await previewImport({ paths: [folderWith(files)] });
    expect(roles.patient).toBe('mrn');
    expect((await last(files, { tables: [{ header, patient: null }] }))[1].patient).toBeUndefined();
  });

  it('stands in for one of another name, unless some record shows that they differ', async () => {
    const patients = async (...late) =>
      (await last({ 'a.jsonl': lines(...early({ mrn: '7' }), ...late) })).map(({ patient }) => patient);
    expect(await patients({ note_text: 'Sore.', patientId: '8' })).toEqual(['7', '8']);
    expect(
      await patients({ text: 'Sore.', mrn: '8', patient_id: '7' }, { text: 'Sore.', patient_id: '8' }),
    ).toEqual(['8', undefined]);
  });

  it('brings annotations too', async () => {
    const late = { text: 'Sore.', entities: [{ start: 0, end: 4, label: 'problem', text: 'Sore' }] };
    expect((await last({ 'a.jsonl': lines(...early(), late) }))[1].spans).toMatchObject([
      { label: 'problem' },
    ]);
  });
});
