// The script that gives the core vocabulary its standard codes. The lists here are invented.
import { expect, test } from 'vitest';
import { athenaEntries, icdEntries, meshEntries } from '../../../build/core-codes/lists.ts';
import { matchCodes } from '../../../build/core-codes/match.ts';
import { coreVocabulary } from '../../../electron/engine/linking/vocabulary/core.ts';

const matched = (entries, refused = []) =>
  matchCodes(coreVocabulary(), entries, new Set(refused)).matches.map(
    ({ concept, entry }) => `${concept.code} ${entry.code}`,
  );
const icd = (titles) =>
  icdEntries(
    Object.entries(titles)
      .map(([code, title]) => `<diag><name>${code}</name><desc>${title}</desc></diag>`)
      .join(''),
  );
const athena = (system, level, titles) =>
  athenaEntries(
    [
      'concept_code\tconcept_name\tvocabulary_id\tconcept_class_id\tinvalid_reason',
      ...titles.map((title, at) => `${at}\t${title}\t${system}\t${level}\t`),
    ].join('\n'),
  );

test('a category is chosen before its unspecified code, and never a narrower or broader title', () => {
  const entries = icd({
    X01: 'Gout',
    'X01.9': 'Gout, unspecified',
    X02: 'Other asthma',
    X03: 'Dizziness and giddiness',
    'X04.9': 'Anemia, unspecified',
  });
  expect(matched(entries)).toEqual(['gout X01', 'anemia X04.9']);
  expect(matched(entries, ['anemia X04.9'])).toEqual(['gout X01']);
});

test('a concept with two equally good codes gets neither', () => {
  expect(matched(icd({ X01: 'Rales', X02: 'Crepitations' }))).toEqual([]);
});

test('a MeSH heading must lie in the branch for its kind', () => {
  const headings = 'id,subject\nx/D1,Creatinine\nx/D2,"Neuralgia, Trigeminal"';
  const tree = 'mesh_id\tmesh_tree_number\nD1\tD03.1\nD2\tC10.1';
  expect(matched(meshEntries(headings, tree))).toEqual(['trigeminal-neuralgia D2']);
});

test('a LOINC code must fit the unit, and have the usual specimen and no method', () => {
  const titles = [
    'Creatinine [Moles/volume] in Serum or Plasma',
    'Creatinine [Mass/volume] in Urine',
    'Creatinine [Mass/volume] in Blood',
    'Creatinine [Mass/volume] in Serum or Plasma',
    'Ferritin [Mass/volume] in Serum or Plasma by Immunoassay',
  ];
  expect(matched(athena('LOINC', 'Lab Test', titles))).toEqual(['creatinine 3']);
});

test('an RxNorm code must be an ingredient, and a brand is not its name', () => {
  expect(matched(athena('RxNorm', 'Ingredient', ['Lipitor', 'warfarin']))).toEqual(['warfarin 1']);
  expect(matched(athena('RxNorm', 'Clinical Drug Form', ['warfarin']))).toEqual([]);
});
