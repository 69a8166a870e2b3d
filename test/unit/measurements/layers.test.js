// Values in a workspace: finding them by bounds, exporting and importing them, and a patient's over time.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { beforeAll, expect, it } from 'vitest';
import { conceptKey } from '../../../electron/contract/concepts/links.ts';
import { coreVocabulary } from '../../../electron/engine/linking/vocabulary/core.ts';
import { valueFilter } from '../../../electron/engine/measurements/filter.ts';
import { corpusId } from '../../../electron/engine/store/corpora.ts';
import { annotationsOf, findLayer } from '../../../electron/engine/store/layers.ts';
import { listEntities } from '../../../electron/engine/store/queries/entity-list.ts';
import { listMeasurements, trendsOfPatient } from '../../../electron/engine/store/queries/measurements.ts';
import { openVocabulary } from '../../../electron/engine/workflows/vocabularies/open.ts';
import { writeFiles } from '../../support/notes.js';
import { resultsFile } from '../../support/patient-results.js';
import { annotatedScan, fileNotes } from '../../support/scanned-notes.js';
import { scratchFolder } from '../../support/shared.js';
import { exported, newWorkspace, run } from '../../support/workspace.js';

const PAGE = { offset: 0, limit: 100 };
let workspace;
const layerOf = (corpus) => findLayer(workspace, annotationsOf(corpusId(workspace, corpus)));
const importAs = (corpus, path) => run(workspace, { kind: 'import', corpus, paths: [path] });
const valuesOf = (notes) => notes.map(({ entities }) => entities.map(({ values }) => values));

/** The index answers for a whole layer, and the rows for one patient. */
function notesWith(code, bounds, { undecided, corpus = 'c' } = {}) {
  const keys = [conceptKey({ vocabulary: 'core', code })];
  const measured = { ...valueFilter(coreVocabulary().concept(code), keys, bounds), undecided };
  const found = (patient) =>
    listEntities(workspace, {
      layerId: layerOf(corpus),
      filter: { measured, affirmed: true, patient },
      order: 'position',
      descending: false,
      ...PAGE,
    }).rows.map(({ recordId }) => recordId);
  expect([...found('A'), ...found('B')]).toEqual(found());
  return found().join();
}

async function sheet(rows) {
  const out = join(scratchFolder(), 'out.csv');
  const { losses } = await run(workspace, { kind: 'export', corpus: 'c', format: 'csv', rows, out });
  return { losses, rows: parse(readFileSync(out, 'utf8'), { columns: true, bom: true }) };
}

beforeAll(async () => {
  workspace = newWorkspace();
  await importAs('c', resultsFile());
});

it('finds values by their bounds in one unit, and those that cannot be compared', () => {
  expect(notesWith('hemoglobin-a1c', { above: 9 })).toBe('a1,b1');
  expect(notesWith('hemoglobin-a1c', { atMost: 64, unit: 'mmol/mol' })).toBe('a2,a3,a4');
  expect(notesWith('hemoglobin-a1c', { atMost: 64 })).toBe('a2,a3,a4');
  expect(notesWith('blood-pressure', { below: 140 })).toBe('a2');
  expect(notesWith('diastolic-blood-pressure', { above: 90 })).toBe('a1');
  expect(notesWith('hemoglobin', { below: 11 })).toBe('a2');
  expect(notesWith('hemoglobin', { below: 11 }, { undecided: true })).toBe('b1');
  expect(notesWith('body-weight', { above: 100 }, { undecided: true })).toBe('a1');
  expect(notesWith('glucose', { above: 200 })).toBe('');
});

it("converts as well in a layer that is linked to a site's own list", async () => {
  const path = join(writeFiles({ 'own.csv': 'code,term\nL1,HbA1c\n' }), 'own.csv');
  await run(workspace, { kind: 'vocabulary-import', name: 'Own', path });
  await importAs('own', resultsFile());
  await run(workspace, { kind: 'link', corpus: 'own', vocabularies: ['Own'] });
  const concept = openVocabulary(workspace, 'Own').concept('L1');
  const measured = valueFilter(concept, [conceptKey({ vocabulary: 'Own', code: 'L1' })], { above: 9 });
  const { rows } = listEntities(workspace, {
    layerId: layerOf('own'),
    filter: { measured, affirmed: true },
    order: 'position',
    descending: false,
    ...PAGE,
  });
  expect(rows.map(({ recordId, concept }) => `${recordId} ${concept.code}`)).toEqual(['a1 L1', 'b1 L1']);
});

it('writes values in JSON Lines, and reads the same again', async () => {
  const notes = await exported(workspace, { corpus: 'c' });
  expect(valuesOf(notes)[0]).toEqual([
    [{ number: 9.8, unit: '%' }],
    [{ number: 152 }, { number: 94 }],
    [{ number: 210 }],
  ]);
  await importAs('again', writeFiles({ 'a.jsonl': notes.map((note) => JSON.stringify(note)).join('\n') }));
  expect(await exported(workspace, { corpus: 'again' })).toEqual(notes);
});

it("keeps a file's own values, and reads the note where they make no sense", async () => {
  const given = [
    [{ number: 42, unit: 'mmol/mol', comparator: '≤' }],
    [{ number: 120, unit: 'mmHg' }, { number: 70 }],
    [],
  ];
  const path = resultsFile((line) => {
    if (line.id === 'a1') line.entities.forEach((entity, at) => (entity.values = given[at]));
    if (line.id === 'a4') line.entities[0].values = [{ number: 'high' }];
    return line;
  });
  await importAs('given', path);
  const notes = await exported(workspace, { corpus: 'given' });
  expect(notes[0].entities).toMatchObject([
    { values: [{ number: 42, unit: 'mmol/mol', comparator: '<=' }], valuesBy: 'file' },
    { values: [{ number: 120, unit: 'mm[Hg]' }, { number: 70 }] },
    { valuesBy: 'file' },
  ]);
  expect(notes[0].entities[2].values).toBeUndefined();
  expect(notes[3].entities[0]).toMatchObject({ values: [{ number: 7.4, unit: '%' }], valuesBy: 'rules' });
  expect(notesWith('diastolic-blood-pressure', { below: 80 }, { corpus: 'given' })).toBe('a1');
});

it('gives a sheet a row for each value, and an entity its values in further columns', async () => {
  const { rows, losses } = await sheet('measurements');
  expect(rows.filter(({ id }) => id === 'a2')).toMatchObject([
    {
      test: 'Hemoglobin A1c',
      number: '64',
      unit: 'mmol/mol',
      converted_number: '8.01',
      converted_unit: '%',
    },
    { test: 'Systolic blood pressure', number: '138', unit: 'mm[Hg]' },
    { test: 'Diastolic blood pressure', number: '86' },
    { test: 'Hemoglobin', number: '10', unit: '', converted_unit: 'g/dL' },
    { test: 'Hematocrit', number: '30' },
  ]);
  expect(losses).toEqual([expect.stringContaining('converted number of 3 values is left empty')]);
  expect((await sheet('entities')).rows[1]).toMatchObject({ values: '152/94', value_number: '152' });
});

it("lists the measurements, and charts a patient's in one unit", () => {
  const { total, rows } = listMeasurements(workspace, {
    layerId: layerOf('c'),
    filter: { patient: 'A' },
    ...PAGE,
  });
  expect([total, rows[1].name, rows[5].name]).toEqual([9, 'Blood pressure', 'Hemoglobin / Hematocrit']);
  const trends = trendsOfPatient(workspace, layerOf('c'), 'A');
  expect(
    trends.map(({ name, unit, points, leftOut }) => [
      name,
      unit,
      points.map(({ value }) => value.number),
      leftOut,
    ]),
  ).toEqual([
    ['Hemoglobin A1c', '%', [9.8, 8.01, 7.1], { unaffirmed: 1, undated: 1 }],
    ['Blood pressure', 'mm[Hg]', [152, 94, 138, 86], {}],
    ['Hematocrit', '%', [30], {}],
    ['Hemoglobin', 'g/dL', [10], {}],
    ['Body weight', 'kg', [], { unconverted: 1 }],
  ]);
});

it('flags a test whose number or unit was read from a scan with doubt', async () => {
  const page = '[[Potassium|test]] {5.9}. [[Sodium|test]] 140. [[Glucose|test]] 9 {mmol/L}.';
  await fileNotes(workspace, 'faxes', [annotatedScan('fax', [page], {})]);
  const flagged = async (request) =>
    (await exported(workspace, { corpus: 'faxes', ...request }))[0].entities.flatMap(({ text, doubtful }) =>
      doubtful ? text : [],
    );
  expect(await flagged()).toEqual(['Potassium', 'Glucose']);
  expect(await flagged({ filter: { doubtful: true } })).toEqual(['Potassium', 'Glucose']);
});
