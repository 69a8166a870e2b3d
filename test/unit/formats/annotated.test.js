import { describe, expect, it } from 'vitest';
import { spanText } from '../../../electron/engine/text/document.ts';
import { outcomeOf, zipOf } from './makers.js';

const marksOf = ({ text, spans }) =>
  spans?.map((span) => [span.label, spanText(text, span), span.assertion].filter(Boolean).join(':'));
const marked = async (files) => (await outcomeOf(files)).notes.map(marksOf);
const lines = (...records) => records.map((record) => JSON.stringify(record)).join('\n');

describe('i2b2 2010', () => {
  const released = {
    'beth/txt/r1.txt': 'Seen .\nNo Chest pain after aspirin .\n',
    'beth/concept/r1.con': 'c="chest pain" 2:1 2:2||t="problem"\r\nc="aspirin" 2:4 2:4||t="treatment"\r\n',
    'beth/ast/r1.ast': 'c="chest pain" 2:1 2:2||t="problem"||a="absent"\n',
    'partners/txt/r1.txt': 'Fever .\n',
    'partners/concept/r1.con': 'c="fever" 1:0 1:0||t="problem"\n',
    'test_data/0001.txt': 'Rash .\n',
    'reference_standard_for_test_data/concepts/0001.con': 'c="rash" 1:0 1:0||t="problem"\n',
  };
  const expected = [['problem:Chest pain:absent', 'treatment:aspirin'], ['problem:Fever'], ['problem:Rash']];

  it('pairs each file with the nearest note of its name, in a folder or an archive', async () => {
    expect(await marked(released)).toEqual(expected);
    expect(await marked({ 'all.zip': zipOf(released) })).toEqual(expected);
  });

  it.each(['1:2 1:2', '1:3 1:3', '1:4 1:4'])(
    'finds the way of counting spaces under which %s is the quoted word',
    async (place) => {
      expect(await marked({ 'a.txt': ' He  has gout', 'a.con': `c="gout" ${place}||t="problem"` })).toEqual([
        ['problem:gout'],
      ]);
    },
  );

  it('drops a span whose words are elsewhere, and skips a file that has no note', async () => {
    const { notes, report, skipped } = await outcomeOf({
      'a.txt': 'He has gout',
      'a.con': 'c="gout" 1:0 1:0||t="problem"',
      'b.con': '',
    });
    expect([notes[0].spans, report, skipped[0]]).toEqual([
      [],
      expect.stringContaining('dropped a.con, line 1'),
      expect.stringContaining('no note of its name'),
    ]);
  });
});

it("reads i2b2 2009's entries, with the faults of its released files", async () => {
  const { notes } = await outcomeOf({
    'notes/11995': 'Aspirin, Plavix 75 mg. daily and\nat night for pain\n',
    'gold/11995_gold.entries': [
      'm="aspirin" 1:0 1:0||do="nm"||mo="nm"||f="daily...at night" 1:4 1:4 2:0 2:1||du="nm"||r="pain" 2:3 2:9||ln="list"',
      'm="plavix" 1:1 1:1||| do="75 mg" 1:2 1:3||f="daily...at night" 1:4 1:4,2:0 2:1||e="start"||ln="list"',
    ].join('\n'),
  });
  const [{ text, entries }] = notes;
  expect(marksOf(notes[0])).toEqual([
    'drug:Aspirin',
    'drug:Plavix',
    'dosage:75 mg',
    'frequency:daily at night',
    'reason:pain',
  ]);
  expect(entries.map(({ drug, fields }) => [drug, ...fields].map((span) => spanText(text, span)))).toEqual([
    ['Aspirin', 'daily at night', 'pain'],
    ['Plavix', '75 mg', 'daily at night'],
  ]);
});

it('reads i2b2 2012, whose note may spell out an entity and have CRLF', async () => {
  const tags =
    '<EVENT id="E0" start="4" end="16" text="Crohn&apos;s" polarity="NEG" type="PROBLEM"/><EVENT id="E1" start="1" end="3" text="No" type=""/>';
  const xml = `<ClinicalNarrativeTemporalAnnotation><TEXT><![CDATA[\r\nNo Crohn&apos;s\r\n]]></TEXT><TAGS>${tags}</TAGS></ClinicalNarrativeTemporalAnnotation>`;
  expect(await marked({ '1.xml': xml, '1.xml.txt': 'No Crohn&apos;s' })).toEqual([
    ['PROBLEM:Crohn&apos;s:absent'],
  ]);
});

it('places BioC spans within their passages, whether bytes or characters are counted', async () => {
  const annotation = (offset, text) => ({
    infons: { type: 'Disease' },
    text,
    locations: [{ offset, length: Buffer.byteLength(text) }],
  });
  const passages = [
    { offset: 0, text: 'Ménière and gout', annotations: [annotation(0, 'Ménière'), annotation(14, 'gout')] },
    { offset: 100, text: 'Then fever', annotations: [annotation(105, 'fever')] },
  ];
  expect(
    await marked({ 'a.json': JSON.stringify({ source: '', documents: [{ id: '1', passages }] }) }),
  ).toEqual([['Disease:Ménière', 'Disease:gout', 'Disease:fever']]);
});

it("reads doccano's two forms, in either way of counting, and takes an empty list for no annotation", async () => {
  const text = '🤒 fever and rash';
  const records = [
    { id: 1, text, label: [[2, 7, 'problem']] },
    { id: 2, text, entities: [{ label: 'problem', start_offset: 3, end_offset: 8 }] },
    { id: 3, text, label: [] },
    { id: 4, text, label: [[40, 45, 'problem']] },
  ];
  expect(await marked({ 'a.jsonl': lines(...records) })).toEqual([
    ['problem:fever'],
    ['problem:fever'],
    undefined,
    [],
  ]);
});

it("reads Label Studio's ground truth, and never its predictions", async () => {
  const result = (start, end, text) => [{ type: 'labels', value: { start, end, text, labels: ['problem'] } }];
  const data = { text: 'Fever and rash' };
  const tasks = [
    {
      id: 1,
      data,
      annotations: [
        { result: result(0, 5, 'Fever') },
        { ground_truth: true, result: result(10, 14, 'rash') },
      ],
    },
    {
      id: 2,
      data,
      annotations: [{ was_cancelled: true, result: [] }],
      predictions: [{ result: result(0, 5, 'Fever') }],
    },
  ];
  const short = [{ ...data, id: 3, ner: [result(0, 5, 'Fever')[0].value] }];
  expect(await marked({ 'a.json': JSON.stringify(tasks), 'b.json': JSON.stringify(short) })).toEqual([
    ['problem:rash'],
    undefined,
    ['problem:Fever'],
  ]);
});
