// The built-in vocabulary is edited as text, so these tests catch the slips that editing makes.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { nameKey } from '../../../electron/engine/linking/name-key.ts';
import { coreFolder, coreVocabulary } from '../../../electron/engine/linking/vocabulary/core.ts';
import { withDescendants } from '../../../electron/engine/linking/vocabulary/hierarchy.ts';

const linesOf = (file) =>
  readFileSync(join(coreFolder, file), 'utf8')
    .split(/\r?\n/)
    .filter(Boolean)
    .map((line) => line.split('\t'));
const files = readdirSync(coreFolder).filter((file) => file.endsWith('.tsv'));
const codes = files
  .filter((file) => file !== 'codes.tsv')
  .flatMap((file) => linesOf(file).slice(1))
  .map(([code]) => code);
const core = coreVocabulary();
const concepts = codes.map((code) => core.concept(code));
const failing = (isWrong) => concepts.filter(isWrong).map(({ code }) => code);
const labelOf = ({ kind }) => (kind === 'problem' || kind === 'test' ? kind : 'treatment');
const repeated = (values) =>
  [...Map.groupBy(values, (value) => value)].filter(([, same]) => same.length > 1).map(([value]) => value);

describe('the tables', () => {
  test('every row has a trimmed cell for each column', () => {
    for (const [header, ...rows] of files.map(linesOf))
      expect(
        rows.filter((row) => row.length !== header.length || /(?:^|\|) | (?:\||$)/.test(row.join('|'))),
      ).toEqual([]);
  });

  test('each concept has its own code and name, and a known kind', () => {
    expect(codes.length).toBeGreaterThan(3000);
    expect(repeated(codes)).toEqual([]);
    expect(repeated(concepts.map(({ name }) => name))).toEqual([]);
    expect(failing(({ code }) => !/^[a-z\d]+(?:-[a-z\d]+)*$/.test(code))).toEqual([]);
    expect(failing(({ kind }) => !/^(?:problem|drug|test|procedure|device|therapy)$/.test(kind))).toEqual([]);
  });

  test('parents exist, have the same label, and make no cycle', () => {
    const fits = (child, parent) => parent && labelOf(parent) === labelOf(child);
    expect(failing((child) => !child.parents.every((code) => fits(child, core.concept(code))))).toEqual([]);
    const placed = new Set();
    for (let before = -1; before < placed.size;) {
      before = placed.size;
      for (const { code, parents } of concepts) if (parents.every((one) => placed.has(one))) placed.add(code);
    }
    expect(failing(({ code }) => !placed.has(code))).toEqual([]);
  });

  test('no two concepts of a label share a name, unless it is declared ambiguous', () => {
    const names = concepts.flatMap((concept) => {
      const plain = concept.synonyms.filter(({ role }) => role !== 'ambiguous').map(({ text }) => text);
      return [...new Set([concept.name, ...plain].map((text) => `${labelOf(concept)}: ${nameKey(text)}`))];
    });
    expect(repeated(names)).toEqual([]);
  });

  test('an ambiguous name has words of context', () => {
    const isAmbiguous = ({ synonyms }) => synonyms.some(({ role }) => role === 'ambiguous');
    expect(failing((concept) => isAmbiguous(concept) !== Boolean(concept.context))).toEqual([]);
  });

  test('only tests have units, and a molar mass comes with one', () => {
    expect(failing(({ kind, unit, molarMass }) => (unit ? kind !== 'test' : molarMass))).toEqual([]);
  });

  test('a standard code has the shape of its system, and belongs to one concept', () => {
    const shapes = {
      ICD10CM: /^[A-Z]\d[A-Z\d](?:\.[A-Z\d]{1,4})?$/,
      MeSH: /^D\d{6}(?:\d{3})?$/,
      RxNorm: /^\d{1,7}$/,
      LOINC: /^\d{1,6}-\d$/,
    };
    const rows = linesOf('codes.tsv').slice(1);
    expect(rows.filter(([own, system, code]) => !core.concept(own) || !shapes[system].test(code))).toEqual(
      [],
    );
    expect(repeated(rows.map(([, system, code]) => `${system} ${code}`))).toEqual([]);
    expect(repeated(rows.map(([own, system]) => `${own} ${system}`))).toEqual([]);
  });
});

test.each([
  [
    'heart-failure',
    ['decompensated-heart-failure', 'acute-on-chronic-systolic-heart-failure', 'diastolic-heart-failure'],
    ['diastolic-dysfunction', 'cardiomyopathy'],
  ],
  [
    'diabetes-mellitus',
    ['type-1-diabetes-mellitus', 'type-2-diabetes-mellitus', 'diabetic-retinopathy'],
    ['diabetes-insipidus', 'prediabetes', 'hyperglycemia'],
  ],
  [
    'chronic-kidney-disease',
    ['chronic-kidney-disease-stage-3b', 'end-stage-renal-disease'],
    ['acute-kidney-injury', 'kidney-stone'],
  ],
  [
    'renal-failure',
    ['acute-kidney-injury', 'chronic-kidney-disease-stage-5', 'end-stage-renal-disease'],
    ['chronic-kidney-disease-stage-2'],
  ],
  ['hypertension', ['essential-hypertension'], ['pulmonary-hypertension', 'portal-hypertension']],
  ['cancer', ['non-small-cell-lung-cancer', 'glioblastoma', 'multiple-myeloma'], ['lipoma', 'meningioma']],
  ['statin', ['rosuvastatin', 'ezetimibe-and-simvastatin'], ['ezetimibe', 'nystatin']],
  ['metformin', ['sitagliptin-and-metformin'], ['sitagliptin']],
  ['anticoagulant', ['warfarin', 'apixaban', 'enoxaparin'], ['aspirin']],
])('%s takes in what a clinician would expect', (code, inside, outside) => {
  const below = new Set(withDescendants(core, [code]));
  expect([...inside, ...outside].filter((other) => core.concept(other) === undefined)).toEqual([]);
  expect([...inside, ...outside].filter((other) => below.has(other))).toEqual(inside);
});
