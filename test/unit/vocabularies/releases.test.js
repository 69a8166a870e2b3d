import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { withDescendants } from '../../../electron/engine/linking/vocabulary/hierarchy.ts';
import { searchConcepts } from '../../../electron/engine/linking/vocabulary/search.ts';
import { previewVocabulary } from '../../../electron/engine/workflows/vocabularies/import.ts';
import { writeFiles } from '../../support/notes.js';
import { describeWithSharedData, sharedData } from '../../support/shared.js';
import {
  athenaFiles,
  importer,
  leftOutOf,
  lines,
  rxNormFiles,
  snomedFiles,
  synonymsOf,
  umlsFiles,
} from '../../support/formats/vocabulary-files.js';

const imported = importer();
const below = (vocabulary, code) => [...withDescendants(vocabulary, [code])].sort();
const found = (vocabulary, words) => searchConcepts(vocabulary, words, 10).map(({ code }) => code);

describe('Athena', () => {
  it('keeps names, parents, mappings and replacements', async () => {
    const { vocabulary, summary } = await imported(athenaFiles);
    expect(vocabulary.concept('2')).toMatchObject({
      name: 'Heart failure',
      kind: 'problem',
      parents: ['1'],
      codes: [{ system: 'SNOMED', code: '222002' }],
      omop: { id: 2, standardIds: [2] },
    });
    expect(synonymsOf(vocabulary, '2')).toEqual(['Weak heart']);
    expect(vocabulary.concept('9')).toMatchObject({
      omop: { id: 9, standardIds: [2] },
      broaderCodes: [{ system: 'SNOMED', code: '222002' }],
    });
    expect(vocabulary.concept('5')).toMatchObject({ name: '"Floppy" valve, 2" wide', parents: ['1'] });
    expect(below(vocabulary, '2')).toEqual(['2', '3', '9']);
    expect(['7', '8', '10'].map((code) => vocabulary.parentsOf(code))).toEqual([['6'], ['10'], ['6']]);
    expect([vocabulary.concept('4').code, found(vocabulary, 'dropsy')]).toEqual(['2', []]);
    expect(leftOutOf(summary)).toMatchObject({
      'Concepts that are no longer valid': 1,
      'Names in languages that were not chosen': 1,
      'Relationships that are no longer valid': 1,
    });
  });

  it('reads the same from an archive, from gzip, and from its main file', async () => {
    const each = (change) => Object.fromEntries(Object.entries(athenaFiles).map(change));
    const zip = zipSync(each(([name, text]) => [`download/${name}`, strToU8(text)]));
    const paths = [
      writeFiles(athenaFiles),
      join(writeFiles(athenaFiles), 'CONCEPT.csv'),
      join(writeFiles({ 'a.zip': zip }), 'a.zip'),
      writeFiles(each(([name, text]) => [`${name}.gz`, gzipSync(text)])),
      writeFiles(each(([name, text]) => [name.toLowerCase(), `\uFEFF${text.replaceAll('\n', '\r\n')}`])),
    ];
    const stamps = new Set();
    for (const path of paths) stamps.add((await imported(path)).vocabulary.stamp);
    expect(stamps.size).toBe(1);
  });

  it('offers its sources and languages, and takes only those chosen', async () => {
    const { sources, languages } = await previewVocabulary({ path: writeFiles(athenaFiles) });
    expect(sources.map(({ name, rows }) => [name, rows])).toEqual([
      ['SNOMED', 4],
      ['RxNorm', 4],
      ['ICD10CM', 2],
    ]);
    expect(languages.map(({ name, chosen }) => [name, chosen])).toEqual([
      ['English', true],
      ['Spanish', false],
    ]);
    const { vocabulary, summary } = await imported(athenaFiles, {
      sources: ['snomedct_us'],
      languages: ['en', 'SPA'],
    });
    expect(summary).toMatchObject({ concepts: 3, sources: ['SNOMED'], languages: ['English', 'Spanish'] });
    expect([found(vocabulary, 'insuficiencia cardiaca'), below(vocabulary, '2')]).toEqual([['2'], ['2']]);
    await expect(imported(athenaFiles, { sources: ['LOINC'] })).rejects.toThrow(
      'no source "LOINC". Choose from: SNOMED, RxNorm, ICD10CM.',
    );
  });
});

describe('RRF', () => {
  it('reads UMLS without its suppressed rows', async () => {
    const { vocabulary, summary } = await imported(umlsFiles);
    expect(summary).toMatchObject({ concepts: 3, names: 4, links: 1, languages: ['English'] });
    expect(vocabulary.concept('C9000001')).toMatchObject({
      name: 'Kidney Disease',
      kind: 'problem',
      synonyms: [{ text: 'Disorder of kidney' }],
    });
    expect(vocabulary.concept('C9000002')).toMatchObject({
      parents: ['C9000001'],
      broaderCodes: [{ system: 'MeSH', code: 'D900001' }],
    });
    expect(vocabulary.concept('C9000003')).toMatchObject({ kind: 'drug', type: 'Pharmacologic Substance' });
    expect([vocabulary.withCode('MSH', 'MESH:d900001'), vocabulary.withCode('SNOMED', '901009')]).toEqual([
      ['C9000001'],
      [],
    ]);
  });

  it('takes every language where there is no English', async () => {
    const { summary } = await imported({ 'MRCONSO.RRF': umlsFiles['META/MRCONSO.RRF'].split('\n')[0] });
    expect(summary).toMatchObject({ names: 1, languages: ['French'] });
  });

  it("puts RxNorm's brands and products below their ingredients", async () => {
    const { vocabulary } = await imported(rxNormFiles);
    expect(vocabulary.concept('60')).toMatchObject({ name: 'zorvatin', kind: 'drug', parents: [] });
    expect([below(vocabulary, '60'), below(vocabulary, '95')]).toEqual([['60', '70', '80', '90'], ['95']]);
    expect(vocabulary.withCode('RXCUI', '70')).toEqual(['70']);
  });
});

describe('SNOMED CT', () => {
  it.each(['Snapshot', 'Full', 'Snapshot, Full, Delta'])(
    'reads the latest active rows of %s',
    async (kinds) => {
      const { vocabulary, summary } = await imported(
        Object.assign({}, ...kinds.split(', ').map(snomedFiles)),
      );
      expect(summary).toMatchObject({ concepts: 2, names: 4, links: 1 });
      expect(vocabulary.concept('200002')).toMatchObject({
        name: 'Rust anemia',
        kind: 'problem',
        type: 'disorder',
        parents: ['100001'],
        codes: [{ system: 'SNOMED', code: '200002' }],
        broaderCodes: [{ system: 'ICD10CM', code: 'D64.9' }],
      });
      expect(synonymsOf(vocabulary, '200002')).toEqual(['Anemia of "rust" type', 'Rust anaemia']);
      expect([vocabulary.concept('300003').code, found(vocabulary, 'D649')]).toEqual(['200002', ['200002']]);
    },
  );

  it('refuses a Delta alone', () =>
    expect(imported(snomedFiles('Delta'))).rejects.toThrow('It is a Delta release'));
});

it("reads LOINC's fullest table, with its hierarchy and translations", async () => {
  const header =
    '"LOINC_NUM","COMPONENT","SYSTEM","STATUS","CLASSTYPE","RELATEDNAMES2","SHORTNAME","LONG_COMMON_NAME"';
  const { vocabulary, summary } = await imported(
    {
      'LoincTable/Loinc.csv': lines(
        header,
        '"90001-1","Zorvatin","Ser","ACTIVE","1","ZVT; Serum","Zorv Ser","Zorvatin [Mass/volume] in Serum, ""trough"""',
        '"90002-2","Rust","Ser","TRIAL","1","Serum; Iron oxide","Rust Ser","Rust in Serum"',
        '"90003-3","Rust","Bld","DEPRECATED","1","","","Deprecated Rust"',
      ),
      'LoincTable/MapTo.csv': lines('"LOINC","MAP_TO","COMMENT"', '"90003-3","90002-2",""'),
      'LoincTableCore/LoincTableCore.csv': lines('LOINC_NUM,COMPONENT', '90001-1,Zorvatin'),
      'AccessoryFiles/esES12LinguisticVariant.csv': lines(
        header,
        '90002-2,Herrumbre,,,,,,Herrumbre en suero',
      ),
      'AccessoryFiles/ComponentHierarchyBySystem.csv': lines(
        'PATH_TO_ROOT,SEQUENCE,IMMEDIATE_PARENT,CODE,CODE_TEXT',
        ',1,,LP9-9,Metals',
        'LP9-9,1,LP9-9,90002-2,Rust Ser',
      ),
    },
    { languages: ['English', 'Spanish'] },
  );
  expect(summary.concepts).toBe(3);
  expect(vocabulary.concept('90001-1')).toMatchObject({
    name: 'Zorvatin [Mass/volume] in Serum, "trough"',
    kind: 'test',
    synonyms: [
      { text: 'Zorv Ser', role: 'synonym' },
      { text: 'Zorvatin', role: 'related' },
      { text: 'ZVT', role: 'related' },
    ],
  });
  expect(vocabulary.concept('90003-3')).toMatchObject({ code: '90002-2', parents: ['LP9-9'] });
  expect(found(vocabulary, 'herrumbre')).toEqual(['90002-2']);
});

it('reads the ICD-10-CM order file, with a hierarchy from its codes', async () => {
  const line = ([code, short, long], at) => `0000${at + 1} ${code.padEnd(7)} 1 ${short.padEnd(60)} ${long}`;
  const rows = [
    ['S99', 'Bump', 'Bump'],
    ['S990', 'Bump of toe', 'Bump of toe'],
    ['S990XXA', 'Bump of toe, init', 'Bump of toe, initial encounter'],
    ['W99', 'Trip', 'Trip'],
  ];
  const { vocabulary } = await imported({
    'order.txt': lines(...rows.map(line)),
    'icd10cm_codes.txt': 'S990XXA Bump\n',
  });
  expect(vocabulary.concept('S99.0XXA')).toMatchObject({
    name: 'Bump of toe, initial encounter',
    kind: 'problem',
    parents: ['S99.0'],
    synonyms: [{ text: 'Bump of toe, init' }],
  });
  expect([
    below(vocabulary, 'S99').length,
    vocabulary.concept('W99').kind,
    found(vocabulary, 's990'),
  ]).toEqual([3, 'other', ['S99.0']]);
});

it('reads OBO with its scopes, escapes, comments and obsolete terms', async () => {
  const { vocabulary, summary } = await imported({
    'rust.obo': String.raw`format-version: 1.4
! A comment
[Term]
id: DOID:902 ! the child
name: rust\, acute {source="x"} ! a comment
alt_id: DOID:9
synonym: "the \"red\" ailment! {so called}" EXACT []
synonym: "ARD" EXACT OMO:0003000 [a:b]
synonym: "corrosion" BROAD []
synonym: "tarnish" []
xref: MESH:D900002 "a description"
xref: SNOMEDCT_US_2031_03_01:902002
xref: ICD10CM:X99 {source="MONDO:relatedTo"}
is_a: DOID:901 {source="x"} ! rust
is_a: DOID:4

[Term]
id: DOID:901
name: rust

[Term]
id: DOID:903
name: obsolete verdigris
is_obsolete: true
replaced_by: DOID:901

[Typedef]
id: part_of
name: part of
`,
  });
  expect(vocabulary.concept('DOID:9')).toMatchObject({
    code: 'DOID:902',
    name: 'rust, acute',
    kind: 'problem',
    parents: ['DOID:901'],
    synonyms: [
      { text: 'the "red" ailment! {so called}', role: 'synonym' },
      { text: 'ARD', role: 'abbreviation' },
      { text: 'corrosion', role: 'related' },
      { text: 'tarnish', role: 'related' },
    ],
    codes: [
      { system: 'DOID', code: '902' },
      { system: 'MeSH', code: 'D900002' },
      { system: 'SNOMED', code: '902002' },
    ],
  });
  expect([summary.concepts, vocabulary.concept('DOID:903').code]).toEqual([2, 'DOID:901']);
  expect(leftOutOf(summary)['Links to concepts that were not imported']).toBe(1);
});

describeWithSharedData('published samples', () => {
  it.each([
    ['athena-sample', 2191, '44054006', '201826'],
    ['umls-sample', 2, '(131)I-MAA', 'C0000005'],
    ['drug-names.csv', 1654, 'Ziagen', 'a699012'],
  ])('imports %s', async (file, concepts, words, code) => {
    const { vocabulary, summary } = await imported(join(sharedData, 'vocabularies', file));
    expect([summary.concepts, found(vocabulary, words)[0]]).toEqual([concepts, code]);
  });
});
