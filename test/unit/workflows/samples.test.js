import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { beforeAll, expect, it } from 'vitest';
import { assertions, statuses } from '../../../electron/contract/records.ts';
import {
  corpusForSamples,
  sampleNotes,
  samplesFolder,
} from '../../../electron/engine/workflows/import/samples.ts';
import { scratchFolder } from '../../support/shared.js';
import { exported, newWorkspace, parseLines, run } from '../../support/workspace.js';
import { folderWith } from '../formats/support.js';

const workspace = newWorkspace();
const corpus = corpusForSamples(workspace);
let imported, notes;

async function written(format, fields, name = 'out') {
  const out = join(scratchFolder(), name);
  await run(workspace, { kind: 'export', corpus, format, out, ...fields });
  return { out, text: readFileSync(out, 'utf8') };
}

beforeAll(async () => {
  imported = await run(workspace, { kind: 'import', corpus, paths: [samplesFolder] });
  notes = await exported(workspace, { corpus });
});

it('imports every note and span', () => {
  expect(imported).toMatchObject({
    imported: sampleNotes().length,
    skipped: [],
    spans: { repaired: 0, dropped: 0 },
  });
});

it('has something for every screen and filter', () => {
  const entities = notes.flatMap((note) => note.entities);
  const medications = notes.flatMap((note) => note.medications ?? []);
  const valuesOf = (field) => new Set(entities.flatMap((entity) => entity[field] ?? []));
  expect(notes.filter(({ patient, date, type }) => !patient || !date || !type)).toEqual([]);
  expect(new Set(notes.map(({ patient }) => patient)).size).toBeLessThanOrEqual(notes.length / 2);
  expect(valuesOf('label')).toEqual(new Set(['problem', 'treatment', 'test']));
  expect(valuesOf('assertion')).toEqual(new Set(assertions));
  expect(valuesOf('status')).toEqual(new Set(statuses));
  expect(valuesOf('historical')).toEqual(new Set([true]));
  expect([...valuesOf('heading')]).toEqual(
    expect.arrayContaining(['HOME MEDICATIONS', 'DISCHARGE MEDICATIONS']),
  );
  for (const part of ['steps', 'otherNames', 'previous'])
    expect(medications.some((entry) => entry[part])).toBe(true);
});

it('comes back from JSON Lines with its statuses, times and medications', async () => {
  await run(workspace, { kind: 'import', corpus: 'again', paths: [(await written('jsonl')).out] });
  expect(await exported(workspace, { corpus: 'again' })).toEqual(notes);
});

it("finds a drug's entry by its brand", async () => {
  const filter = { text: 'Lipitor', exactText: true };
  const rowsOf = async (rows) =>
    parse((await written('csv', { rows, filter })).text, { columns: true, bom: true });
  expect(await rowsOf('entities')).toMatchObject([{ text: 'Lipitor' }]);
  expect(await rowsOf('medications')).toMatchObject([
    { drug: 'Atorvastatin', other_names: 'Lipitor', dosage: '40 mg' },
  ]);
  const { entities, medications } = (await exported(workspace, { corpus, filter })).find(
    (note) => note.medications,
  );
  expect([entities.map(({ text }) => text), medications]).toMatchObject([
    ['Atorvastatin', 'Lipitor'],
    [{ drug: 0, otherNames: [1] }],
  ]);
});

it('gives FHIR the reactions of the allergies that a filter keeps', async () => {
  const { text } = await written(
    'fhir',
    { filter: { statuses: ['allergy'], patient: 'SAMPLE-05' } },
    'out.ndjson',
  );
  expect(
    parseLines(text)
      .filter(({ resourceType }) => resourceType !== 'Patient')
      .map(({ code, reaction }) => [code.text, reaction[0].manifestation[0].text]),
  ).toEqual([
    ['Penicillin', 'hives'],
    ['Codeine', 'nausea'],
  ]);
});

it('goes into its own corpus again, but never among the samples of an earlier version', async () => {
  expect(corpusForSamples(workspace)).toBe(corpus);
  const earlier = newWorkspace();
  await run(earlier, {
    kind: 'import',
    corpus,
    paths: [folderWith({ 'emergency-chest-pain.txt': 'Chest pain.' })],
  });
  expect(corpusForSamples(earlier)).toBe('New sample notes');
});
