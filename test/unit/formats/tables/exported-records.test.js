// Tables and annotation files as other programs export them.
import { describe, expect, it } from 'vitest';
import { docxOf, outcomeOf } from '../makers.js';
import { mentionsOf, readFiles } from '../support.js';

describe('a day number', () => {
  const datesOf = async (...dates) =>
    (await outcomeOf({ 'a.csv': `date;text\n${dates.map((date) => `${date};Well.\n`).join('')}` })).notes.map(
      ({ date, time }) => [date, time].join(' ').trim(),
    );

  it('is read, with its time, among dates of other forms', async () => {
    expect(await datesOf('44927', '44927.25', '44927,5', '44927.0', '20230102', '25/01/2023')).toEqual([
      '2023-01-01',
      '2023-01-01 06:00:00',
      '2023-01-01 12:00:00',
      '2023-01-01',
      '2023-01-02',
      '2023-01-25',
    ]);
  });

  it.each(['2023', '202301', '23011', '66475', '04492', '1672531200'])('is not seen in %s', async (value) => {
    expect(await datesOf(value)).toEqual(['']);
  });

  it('is not seen in a column whose other numbers are no days', async () => {
    expect(await datesOf('11523', '31523', '71523', '121523')).toEqual(['', '', '', '']);
  });

  it.each([{}, { label: [[0, 4, 'x']] }])('is read in JSON with %j', async (rest) => {
    const { notes } = await outcomeOf({
      'a.json': JSON.stringify([{ date: 44927.5, text: 'Well', ...rest }]),
    });
    expect(notes).toMatchObject([{ date: '2023-01-01', time: '12:00:00' }]);
  });
});

describe('JSON Lines', () => {
  const RECORDS = '{"text":"One."}\n{"text":"Two."}\n';

  it.each(
    ['jsonl', 'ndjson', 'json', 'txt'].flatMap((extension) =>
      ['Ward export', '// a comment', '[May 2023]', '{"text":"cut sh', 'xt":"Cut."}'].map((line) => [
        line,
        extension,
      ]),
    ),
  )('reports %s above the records of a .%s', async (line, extension) => {
    const { texts, report } = await outcomeOf({ [`a.${extension}`]: `${line}\n\n${RECORDS}` });
    expect(texts).toEqual(['One.', 'Two.']);
    expect(report).toContain('dropped line 1: It is not a JSON object');
  });

  it('is not seen in a list, or in a note that quotes records', async () => {
    const note = `Pump log:\n${RECORDS}Seen and well.`;
    const list = '[\n{"text":"One."},\n{"text":"Two."}\n]';
    expect((await outcomeOf({ 'a.txt': note, 'b.jsonl': list })).texts).toEqual([note, 'One.', 'Two.']);
  });
});

describe('several tags on a CoNLL token', () => {
  const read = async (...rows) =>
    mentionsOf(
      await readFiles({ 'a.conll': ['Has\tO', 'a\tO', 'bad\tO', 'old\tO', 'left\tO', ...rows].join('\n') }),
    );

  it.each([',', ', ', '|', ';', ' ', '+', '/', '\t'])('are split at %j', async (sign) => {
    expect(await read(`hip\tB-problem${sign}B-site`, 'pain\tI-problem')).toEqual([
      'site:hip',
      'problem:hip pain',
    ]);
  });

  it('nest under one label, and may include O', async () => {
    expect(await read('acute\tB-p|O', 'hip\tB-p|I-p', 'pain\tE-p|I-p', 'flare\tO|E-p')).toEqual([
      'p:acute hip pain flare',
      'p:hip pain',
    ]);
  });

  it('are not seen in a label that has such a sign', async () => {
    expect(await read('pain\tB-sign/symptom')).toEqual(['sign/symptom:pain']);
  });
});

describe('Label Studio', () => {
  it.each([
    ['Has hip\npain', 'hip\\npain'],
    ['Has hip\r\npain', 'hip\\n\\npain'],
    ['Has hip\\npain', 'hip\\npain'],
  ])('keeps the span in %j', async (text, quote) => {
    const value = { start: 4, end: text.length, text: quote, labels: ['p'] };
    const item = await readFiles({
      'a.json': JSON.stringify([{ data: { text }, annotations: [{ result: [{ value }] }] }]),
    });
    expect([mentionsOf(item), item.spans.kept]).toEqual([[`p:${text.slice(4)}`], 1]);
  });

  const stamps = {
    annotator: 3,
    annotation_id: 9,
    created_at: '2025-01-02T03:04:05Z',
    updated_at: '2025-01-02T03:04:05Z',
  };

  it('has annotated a short record with no spans, and has not dated it', async () => {
    const records = [
      { id: 1, text: 'Well.', ...stamps },
      { id: 2, text: 'Well.', timestamp: '2020-02-03', ...stamps, annotation_id: null },
    ];
    const { notes } = await outcomeOf({ 'a.json': JSON.stringify(records) });
    expect(notes.map(({ date, spans }) => [date, spans])).toEqual([
      [undefined, []],
      ['2020-02-03', null],
    ]);
  });

  it('has not dated the rows of its CSV', async () => {
    const { notes } = await outcomeOf({
      'a.csv': `text,${Object.keys(stamps)}\nWell.,${Object.values(stamps)}`,
    });
    expect(notes).toEqual([{ id: 'a/1', text: 'Well.', spans: null }]);
  });
});

it.each([
  ['a.txt', ''],
  ['a.txt', ' \r\n\u00A0\u200B'],
  ['a.csv', 'id,text\n1," "'],
  ['a.csv', 'id,text\n1,NULL'],
  ['a.json', '[{"text":null}]'],
  ['a.jsonl', '{"text":"","label":[]}'],
  ['a.html', '<html><body><p>&nbsp;</p></body></html>'],
  ['a.rtf', '{\\rtf1 \\par }'],
  ['a.docx', docxOf('<w:p/>')],
])('reports the empty note of %s', async (name, content) => {
  const { notes, report } = await outcomeOf({ [name]: content });
  expect(notes).toHaveLength(1);
  expect(report).toMatch(/repaired .*: A note is empty/);
});
