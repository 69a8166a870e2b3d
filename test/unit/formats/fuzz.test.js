// Damaged files must end in notes or in a reason of ours, and a span that is kept must lie on the words that were quoted.
import * as fc from 'fast-check';
import { unzipSync } from 'fflate';
import { expect, it } from 'vitest';
import { inMemory } from '../../../electron/engine/formats/containers/content.ts';
import { Collector } from '../../../electron/engine/formats/collector.ts';
import { readRecords } from '../../../electron/engine/formats/read.ts';
import { recognise } from '../../../electron/engine/formats/recognise.ts';
import { piecesOf, spanText } from '../../../electron/engine/text/document.ts';
import { base64, cdaOf, hl7Of, workbookOf, zipOf } from './makers.js';

const NOTE = 'No chest  pain .\n Takes aspirin 75 mg, daily 🤒\n';
const bare = (text) => text.toLowerCase().replace(/\s|\.\.\./g, '');
const json = JSON.stringify;
const workbook = unzipSync(
  await workbookOf({
    Notes: [
      ['id', 'date', 'text'],
      [7, { value: new Date(0), format: 'dd/mm/yyyy' }, NOTE],
    ],
  }),
);
const SHEET = 'xl/worksheets/sheet1.xml';

const samples = {
  'a.csv': 'Title\nid;line;date;text\n1;1;13/01/2024;"a;\nb"\n1;2;01/02/2024;c\n',
  'a.json': json({ notes: [{ id: 1, meta: { date: '2024-01-01' }, text: NOTE }] }),
  'a.xlsx': Buffer.from(workbook[SHEET]).toString(),
  'a.rtf': String.raw`{\rtf1\ansi{\fonttbl{\f1\fcharset2 Symbol;}}\uc1 Caf\'e9 \u8805? {\f1 m}g\par{\*\x \bin2 ab}\cell}`,
  'a.html':
    '<html><table><tr><td><p>a<sup>2</sup></p></td></tr></table><pre> b </pre><script>c</script></html>',
  'cda.xml': cdaOf(
    '<structuredBody><component><section><title>A</title><text>b<br/>c</text></section></component></structuredBody>',
  ),
  'a.hl7': hl7Of(
    'ORU^R01',
    'OBR|1||F1',
    'OBX|1|FT|x||a\\.br\\b\\X41\\~c',
    'ADD|d',
    `OBX|2|ED|y||^text^plain^Base64^${base64('e')}`,
  ),
  'fhir.json': json({
    resourceType: 'Bundle',
    entry: [
      {
        resource: {
          resourceType: 'DocumentReference',
          subject: { reference: 'Patient/1' },
          content: [{ attachment: { data: base64(NOTE) } }],
        },
      },
    ],
  }),
  'a.con': 'c="chest pain" 1:1 1:2||t="problem"\nc="aspirin" 2:1 2:1||t="treatment"\n',
  'a.entries': 'm="aspirin" 2:1 2:1||do="75 mg" 2:2 2:3||f="takes...daily" 2:0 2:0,2:4 2:4||ln="list"\n',
  '2012.xml': `<ClinicalNarrativeTemporalAnnotation><TEXT><![CDATA[${NOTE}]]></TEXT><TAGS><EVENT id="E0" start="3" end="14" text="chest pain" type="PROBLEM"/></TAGS></ClinicalNarrativeTemporalAnnotation>`,
  'bioc.xml': `<collection><document><id>1</id><passage><offset>5</offset><text>${NOTE}</text><annotation><location offset="8" length="5"/><text>chest</text></annotation></passage></document></collection>`,
  'own.jsonl': json({
    text: NOTE,
    entities: [
      {
        start: 3,
        end: 14,
        text: 'chest pain',
        label: 'problem',
        fragments: [
          [3, 8],
          [10, 14],
        ],
      },
    ],
  }),
  'studio.json': json([
    {
      data: { text: NOTE },
      annotations: [{ result: [{ value: { start: 24, end: 31, text: 'aspirin', labels: ['drug'] } }] }],
    },
  ]),
};

const damage = fc.array(
  fc.record({
    at: fc.nat(),
    cut: fc.nat(4),
    put: fc.string({ unit: fc.constantFrom(...'0159-"\\{}[]<>/|^~&:;, \r\n\0é'), maxLength: 3 }),
  }),
  { minLength: 1, maxLength: 3 },
);
const damaged = (text, changes) =>
  changes.reduce(
    (own, { at, cut, put }) => own.slice(0, at % own.length) + put + own.slice((at % own.length) + cut),
    text,
  );

async function read(name, text) {
  const isI2b2 = /con$|entries$/.test(name);
  const files = isI2b2
    ? { 'a.txt': NOTE, [name]: text }
    : { [name]: name === 'a.xlsx' ? zipOf({ ...workbook, [SHEET]: text }) : text };
  const contentOf = (path) => ({
    path,
    extension: path.split('.')[1],
    nesting: 0,
    unpackLimit: { bytes: 1e9 },
    ...inMemory(Buffer.from(files[path])),
  });
  const source = { path: Object.keys(files)[0], id: 'a', i2b2Paths: isI2b2 ? [name] : undefined };
  const collector = new Collector(name);
  try {
    const found = await recognise(contentOf(source.path), source, {});
    const opened = { source, options: {}, annotationText: async (path) => files[path] };
    await Array.fromAsync(readRecords(found, opened, collector));
  } catch (error) {
    if (error.code !== 'bad-input') throw error;
  }
  return collector.take();
}

it.each(Object.entries(samples))('%s', async (name, sample) => {
  expect((await read(name, sample)).documents).toHaveLength(1);
  const property = fc.asyncProperty(damage, async (changes) => {
    const file = damaged(sample, changes);
    const { documents, lines, spans } = await read(name, file);
    expect(lines.filter(({ reason }) => reason.startsWith('It could not be read'))).toEqual([]);
    expect(spans.kept + spans.repaired + spans.dropped).toBe(spans.read);
    for (const { document } of documents) {
      for (const span of document.spans ?? []) {
        const ends = piecesOf(span).flat();
        expect(
          ends.every(
            (end, at) => Number.isInteger(end) && end <= document.text.length && end > (ends[at - 1] ?? -1),
          ),
        ).toBe(true);
        // With its quote's name damaged, a JSON span is one of doccano's, which quote nothing.
        if (/"text":"(?:chest|aspirin)/.test(file) || !name.includes('json'))
          expect(bare(file.replace(NOTE, ''))).toContain(bare(spanText(document.text, span)));
      }
    }
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 150) });
});
