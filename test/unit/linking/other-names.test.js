// Finding and grouping entities by their concepts.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { beforeAll, expect, it } from 'vitest';
import { conceptsOfPatient } from '../../../electron/engine/store/queries/patient-concepts.ts';
import { importAthena } from '../../support/coded-notes.js';
import { runCommand } from '../../support/command.js';
import { scratchFolder } from '../../support/shared.js';
import { notesFile } from '../../support/ward-notes.js';
import { exported, newWorkspace, run } from '../../support/workspace.js';

const workspace = newWorkspace();
const paths = [
  notesFile([
    ['a', 'A', 'She has [[heart failure]], and takes [[metformin|drug]]. Her [[CHF]] is stable.'],
    ['b', 'B', 'He has [[HFrEF]], and takes [[Glucophage|drug]].'],
    ['c', 'C', 'No [[heart failure]]. Has [[heart disease]], [[multiple sclerosis]] and [[CHF wibbles]].'],
  ]),
];
beforeAll(() => run(workspace, { kind: 'import', corpus: 'c', paths }));

const found = async (filter, corpus = 'c') =>
  (await exported(workspace, { corpus, filter })).flatMap(({ entities }) => entities.map(({ text }) => text));
const command = (...words) => runCommand([...words, '--corpus', 'c', '--workspace', workspace.access.path]);

it.each([
  [{ text: 'CHF' }, ['heart failure', 'CHF', 'HFrEF', 'heart failure', 'CHF wibbles']],
  [{ text: 'chf', affirmed: true, patient: 'C' }, ['CHF wibbles']],
  [{ text: 'CHF', exactText: true }, ['CHF', 'CHF wibbles']],
  [{ text: 'CHF*' }, ['CHF', 'CHF wibbles']],
  [{ text: 'Glucophage' }, ['metformin', 'Glucophage']],
  [{ text: ['biguanides', 'systolic heart failure'] }, ['metformin', 'HFrEF', 'Glucophage']],
  [{ text: 'MS' }, []],
])('%j finds %j', async (filter, texts) => expect(await found(filter)).toEqual(texts));

it("finds an imported vocabulary's concept by a name that only the built-in one has", async () => {
  await importAthena(workspace);
  await run(workspace, { kind: 'import', corpus: 'linked', paths });
  await run(workspace, { kind: 'link', corpus: 'linked', vocabularies: ['athena'] });
  expect(await found({ text: 'Riomet' }, 'linked')).toEqual(['metformin', 'Glucophage']);
  expect(await found({ text: 'multiple sclerosis' }, 'linked')).toEqual(['multiple sclerosis']);
});

it('counts by concept, and filters by a code, on the command line', async () => {
  const { stdout } = await command('concept', 'list', '--label', 'drug', '--json');
  expect(JSON.parse(stdout).rows).toMatchObject([
    { name: 'Metformin', mentions: 2, notes: 2, wordings: ['glucophage', 'metformin'] },
  ]);
  const out = join(scratchFolder(), 'patients.csv');
  const { stderr } = await command(
    'export',
    '--concept',
    'I50',
    '--text',
    'HF',
    '--affirmed',
    '--format',
    'csv',
    '--rows',
    'patients',
    '--out',
    out,
  );
  expect(stderr).toContain('Also finding Heart failure');
  const rows = parse(readFileSync(out), { columns: true, bom: true });
  expect(rows.map((row) => `${row.patient}: ${row.affirmed_concepts}`)).toEqual([
    'A: Heart failure',
    'B: Systolic heart failure',
  ]);
});

it("gives each of a patient's concepts once, and does not count a denial", () => {
  const summary = (patient) =>
    conceptsOfPatient(workspace, 1, { patient }).map(
      ({ name, affirmed, mentions }) => `${name} ${affirmed}/${mentions}`,
    );
  expect(summary('A')).toEqual(['Heart failure 2/2', 'Metformin 1/1']);
  expect(summary('C')).toEqual([
    'chf wibbles 1/1',
    'Heart disease 1/1',
    'Multiple sclerosis 1/1',
    'Heart failure 0/1',
  ]);
});
