import { expect, it } from 'vitest';
import writeXlsxFile from 'write-excel-file/node';
import { importer, leftOutOf, lines, synonymsOf } from '../../support/formats/vocabulary-files.js';

const imported = importer();
const namesIn = ({ vocabulary }) => [...vocabulary.names()].map(({ code, text }) => `${code} ${text}`);
const sheet = (name, ...rows) => ({ sheet: name, data: rows.map((row) => row.map((value) => ({ value }))) });
const workbook = (...sheets) => writeXlsxFile(sheets).toBuffer();

it.each([
  ['a row for each name', lines('code,term', '007,Ménière attack', '007,"vertigo, aural"')],
  [
    'a title, semicolons and padding',
    'Our list;\r\n;\r\n Term ; Code \r\nMénière attack; 007\r\n;\r\nvertigo, aural;007',
  ],
  [
    'tabs in UTF-16',
    Buffer.from(
      '\uFEFFConcept ID\tPreferred Term\tSynonym(s)\r\n007\tMénière attack\t"vertigo, aural;\n"\r\n',
      'utf16le',
    ),
  ],
  [
    'an older encoding',
    Buffer.from(
      lines(
        'sep=|',
        'localCode|description',
        '007|Ménière attack',
        'localCode|description',
        '007|vertigo, aural',
      ),
      'latin1',
    ),
  ],
  ['other names for its columns', lines('Codes,Text', '007,Ménière attack', '007,"vertigo, aural"')],
  ['numbered columns', lines(',id,name,synonym1,synonym2', '0,007,Ménière attack,,"vertigo, aural"')],
])('reads a list with %s', async (_, content) => {
  expect(namesIn(await imported({ 'terms.csv': content }))).toEqual([
    '007 Ménière attack',
    '007 vertigo, aural',
  ]);
});

it('reads kinds, parents by code or name, other codes and status', async () => {
  const { vocabulary, summary } = await imported({
    'terms.csv': lines(
      'Code,Name,Abbreviations,Parent,Category,ICD-10-CM,Status,Owner',
      'b,Acute rust,"AR, ARu",a,Diagnosis,d649; n/a,active,x',
      'a,Rust,,,Diagnosis,,,x',
      'c,Rust level,,acute rust|nothing,Lab,,,x',
      'd,Tarnish,,,,,retired,x',
      ',Nameless,,,,,,',
      'e,Rust,chronic,,,,,,x',
    ),
  });
  expect(vocabulary.concept('b')).toMatchObject({
    kind: 'problem',
    parents: ['a'],
    codes: [{ system: 'ICD10CM', code: 'D64.9' }],
    synonyms: [
      { text: 'AR', role: 'abbreviation' },
      { text: 'ARu', role: 'abbreviation' },
    ],
  });
  expect(vocabulary.concept('c')).toMatchObject({ kind: 'test', parents: ['b'] });
  expect([summary.concepts, Object.values(leftOutOf(summary))]).toEqual([3, [1, 1, 1, 1, 1]]);
  expect(summary.warnings).toEqual(['These columns of terms.csv are not read: Owner.']);
});

it('splits synonyms at commas only where they are a list', async () => {
  const { vocabulary } = await imported({
    'terms.csv': lines(
      'code,term,synonyms',
      '1,Heart failure,"CHF, weak heart"',
      '2,Heart block,"Block, heart"',
      '3,T2DM,"diabetes, type 2"',
    ),
  });
  expect(['1', '2', '3'].map((code) => synonymsOf(vocabulary, code))).toEqual([
    ['CHF', 'weak heart'],
    ['Block, heart'],
    ['diabetes, type 2'],
  ]);
});

it("takes codes for a standard system's only on evidence", async () => {
  const rows = ['E11,Diabetes', 'E119,Plain diabetes', 'I10,Hypertension'];
  const systems = async (name, ...all) => (await imported({ [name]: lines(...all) })).summary.systems;
  expect(await systems('ours.csv', 'code,term', ...rows)).toEqual([]);
  expect(await systems('ours.csv', 'code,term', 'D000001,One', 'D000002,Two')).toEqual([]);
  expect(await systems('ours.csv', 'code,term', 'E11.9,Diabetes', 'I10,Hypertension')).toEqual(['ICD10CM']);
  expect(await systems('ours.csv', 'code,term', 'MESH:D900001,One')).toEqual(['MeSH']);
  expect(await systems('ours.csv', 'SNOMED CT code,term', '901001,One')).toEqual(['SNOMED']);
  const { vocabulary } = await imported({ 'icd-10-cm.csv': lines('code,term', ...rows) });
  expect([vocabulary.withCode('ICD-10-CM', 'E11.9'), vocabulary.parentsOf('E119')]).toEqual([
    ['E119'],
    ['E11'],
  ]);
});

it('builds a hierarchy from tree numbers', async () => {
  const { vocabulary } = await imported({
    'tree.tsv': lines(
      'mesh_id\tmesh_name\ttree_number',
      'D900002\t"Red" rust\tC99.1',
      'D900001\tRust\tC99',
      'D900002\t"Red" rust\tG99.1',
    ),
  });
  expect(vocabulary.concept('D900002')).toMatchObject({
    name: '"Red" rust',
    kind: 'problem',
    parents: ['D900001'],
  });
});

it("keeps apart two sheets' concepts that have one code, and adds a sheet of synonyms", async () => {
  const result = await imported({
    'terms.xlsx': await workbook(
      sheet('About', ['Our terms']),
      sheet('More', ['Code', 'Synonym'], [2, 'Corrosion']),
      sheet('Problems', ['Code', 'Term'], [1, 'Gout'], [2, 'Rust']),
      sheet('Drugs', ['Code', 'Term'], [1, 'Zorvatin']),
    ),
  });
  expect(namesIn(result)).toEqual(['1 Gout', '2 Rust', 'Drugs:1 Zorvatin', '2 Corrosion']);
  expect(result.summary.warnings).toEqual([
    expect.stringContaining('"About"'),
    expect.stringContaining('"Drugs:"'),
  ]);
});
