// Files that are very wide, deep or repetitive. `test/bench/growth` measures their time.
import { expect, test } from 'vitest';
import { labelColours, labelKeys } from '../../../electron/contract/annotation.ts';
import { TokenGrid } from '../../../electron/engine/formats/i2b2/positions.ts';
import { corpusId } from '../../../electron/engine/store/corpora.ts';
import { listLabels } from '../../../electron/engine/store/annotation/labels.ts';
import { newWorkspace, run } from '../../support/workspace.js';
import { base64, hl7Of, outcomeOf } from '../formats/makers.js';
import { folderWith } from '../formats/support.js';

const each = (count, make) => Array.from({ length: count }, (_, at) => make(at));

test('2,000 distinct labels are all kept, each with a colour, and no key is given twice', async () => {
  const workspace = newWorkspace();
  const folder = folderWith({
    'a.txt': 'cough '.repeat(2000),
    'a.ann': each(2000, (at) => `T${at}\tkind${at} ${6 * at} ${6 * at + 5}\tcough\n`).join(''),
  });
  const { spans } = await run(workspace, { kind: 'import', corpus: 'notes', paths: [folder] });
  const labels = listLabels(workspace, corpusId(workspace, 'notes'));
  expect(spans.kept).toBe(2000);
  expect(labels.map(({ name }) => name)).toEqual(each(2000, (at) => `kind${at}`));
  expect(labels.flatMap(({ key }) => key ?? []).sort()).toEqual(labelKeys.toSorted());
  expect(new Set(labels.slice(100).map(({ hue }) => hue))).toEqual(new Set(Object.values(labelColours)));
});

test('HTML is read with 5,000 tags open, and refused with more, wherever it stands', async () => {
  const nested = (depth) => `<html>${'<div>'.repeat(depth - 1)}No cough.`;
  const { texts, skipped, report } = await outcomeOf({
    'a.html': nested(5000),
    'b.html': nested(30_000),
    'c.csv': `id,text\n1,${nested(5001)}\n2,Rash.\n`,
    'd.html': `${'<p>Well.<br><img><p hidden>Unseen.'.repeat(6000)}`,
  });
  const reason = 'Its HTML has more than the limit of 5,000 tags open at once.';
  expect(texts.slice(0, 2)).toEqual(['No cough.', 'Rash.']);
  expect(texts[2].match(/\w+/g)).toEqual(each(6000, () => 'Well'));
  expect(skipped).toEqual([reason]);
  expect(report).toContain(`dropped row 2: ${reason}`);
});

test('a table of 20,000 columns is read, and a refusal lists only some of them', async () => {
  const names = each(20_000, (at) => `c${at % 15_000}`).join();
  const { notes, skipped } = await outcomeOf({
    'a.csv': `${names},mrn,text\n${'1,'.repeat(20_000)}007,No cough.\n`,
    'b.csv': `${names}\n${'1,'.repeat(19_999)}1\n`,
  });
  expect(notes).toMatchObject([{ patient: '007', text: 'No cough.' }]);
  expect(skipped).toEqual([expect.stringMatching(/c0, c1, .* c49, and 19,950 others\.$/)]);
});

test('spans that quote nothing cannot multiply their note without end', async () => {
  const record = (id, count) =>
    JSON.stringify({ id, text: 'cough '.repeat(count), label: each(count, (at) => [0, 6 * at + 5, 'x']) });
  const { notes, report } = await outcomeOf({ 'a.jsonl': `${record('few', 300)}\n${record('many', 3000)}` });
  expect(notes.map(({ id, spans }) => [id, spans.length])).toEqual([['few', 300]]);
  expect(report).toContain('dropped line 2: Its spans cover its text more than 100 times over');
});

test('each i2b2 file goes with the nearest of many notes of its name', async () => {
  const files = each(40, (at) => [
    [`${at}/txt/note.txt`, `sign${at} seen`],
    [`${at}/concept/note.con`, `c="sign${at}" 1:0 1:0||t="problem"`],
  ]);
  const { notes, skipped } = await outcomeOf({ ...Object.fromEntries(files.flat()), 'note.con': '' });
  expect(notes.map(({ spans }) => spans.length)).toEqual(each(40, () => 1));
  expect(skipped).toEqual([expect.stringContaining('several notes have its name')]);
});

test('i2b2 positions count each kind of line end, and the tokens of a long line', () => {
  const text = `a\r\r\nb\r\rc\n${'cough '.repeat(5000)}rash`;
  const grid = new TokenGrid(text);
  const positions = (start, end) => grid.placeOf([start, end], 'words')?.positions;
  expect([positions(4, 8), positions(text.length - 6, text.length), positions(1, 4)]).toEqual([
    '2:0 4:0',
    '5:4999 5:5000',
    undefined,
  ]);
});

test('a BioC annotation finds its passage among many', async () => {
  const passages = each(3000, (at) => ({
    offset: 100 * at,
    text: `sign${at}`,
    annotations: [{ text: String(at), locations: [{ offset: 100 * at + 4, length: String(at).length }] }],
  }));
  const [{ text, spans }] = (await outcomeOf({ 'a.json': JSON.stringify({ id: 'a', passages }) })).notes;
  expect(spans.map(({ start, end }) => text.slice(start, end))).toEqual(each(3000, String));
});

test('long runs of spaces and digits in annotation files are reported as bad lines', async () => {
  const { texts, report } = await outcomeOf({
    'a.pubtator': `1|t|cough\n${' '.repeat(100_000)}x\n`,
    'b.txt': 'aspirin',
    'b.m': `m="aspirin" 1:0 1:0\nm="aspirin" ${'1'.repeat(100_000)}`,
  });
  expect(texts).toEqual(['cough', 'aspirin']);
  expect(report).toContain('line 2: 1 line left out');
  expect(report).toContain('dropped b.m, line 2');
});

test('a document in thousands of HL7 segments is joined, and a patient with 501 ids is refused', async () => {
  const part = `OBX|1|ED|a||^text^plain^Base64^${base64('cough ')}`;
  const { texts, skipped } = await outcomeOf({
    'a.hl7': hl7Of('ORU^R01', 'OBR|1', ...each(3000, () => part)),
    'b.hl7': hl7Of('ORU^R01', 'OBR|1', part).replace('77^^^^PI', each(500, (at) => 100 + at).join('~')),
  });
  expect(texts).toEqual(['cough '.repeat(3000)]);
  expect(skipped).toEqual(['It gives one patient more than the limit of 500 ids.']);
});

test('a FHIR report gives each of thousands of contained results once, however often it names them', async () => {
  const report = {
    resourceType: 'DiagnosticReport',
    contained: each(3000, (at) => ({ id: `r${at}`, valueString: `sign${at}` })),
    result: each(6000, (at) => ({ reference: `#r${at % 3000}` })),
  };
  const { texts } = await outcomeOf({ 'a.json': JSON.stringify(report) });
  expect(texts).toEqual([each(3000, (at) => `sign${at}`).join('\n\n')]);
});
