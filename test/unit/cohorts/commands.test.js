// Running, saving and exporting a cohort on the command line.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { strFromU8, unzipSync } from 'fflate';
import { beforeAll, expect, it } from 'vitest';
import { auditEntries } from '../../../electron/engine/store/safekeeping/audit.ts';
import { DIABETES, DIABETES_NOTES, importNotes, SOURCE } from '../../support/cohorts.js';
import { runCommand } from '../../support/command.js';
import { writeFiles } from '../../support/notes.js';
import { scratchFolder } from '../../support/shared.js';
import { newWorkspace, run } from '../../support/workspace.js';

const workspace = newWorkspace();
const fileOf = (content, name = 'diabetes.json') => join(writeFiles({ [name]: content }), name);
const fileWith = (groups) => fileOf(JSON.stringify({ ...SOURCE, ...groups }));
const file = fileWith(DIABETES);
const rowsIn = (...path) => parse(readFileSync(join(...path)), { columns: true, bom: true });
const lastEntry = (action) =>
  [...auditEntries(workspace)].findLast((own) => own.action === action && own.patients?.length);

async function cohort(...words) {
  const { status, stdout } = await runCommand(['cohort', ...words, '--json'], {
    CHARTMARK_WORKSPACE: workspace.access.path,
  });
  const result = JSON.parse(stdout);
  return status === 0 ? result : result.error.message;
}

beforeAll(() =>
  importNotes(workspace, [...DIABETES_NOTES, ['=loose', undefined, undefined, 'He has [[gout|problem]].']]),
);

it('prints the patients and the attrition, and logs who was shown', async () => {
  const { patients, attrition } = await cohort('run', file);
  expect([patients, attrition.map((step) => step.patients)]).toEqual([
    ['1', 'Ann'],
    [7, 5, 4, 3, 2],
  ]);
  expect(lastEntry('viewed').patients).toEqual(['1', 'Ann']);
  const { stdout } = await runCommand(['cohort', 'run', file], {
    CHARTMARK_WORKSPACE: workspace.access.path,
  });
  expect(stdout).toMatch(/Without Chronic kidney disease +1 +2\n\nThe cohort has 2 patients\.\n1\nAnn\n$/);
});

it('reads a file as Windows saves it, and says what is wrong with others', async () => {
  const utf16 = Buffer.from(`\uFEFF${readFileSync(file, 'utf8')}\r\n`, 'utf16le');
  expect((await cohort('run', fileOf(utf16))).patients).toHaveLength(2);
  expect(await cohort('run', fileOf('{"all": ['))).toContain('is not valid JSON');
  expect(await cohort('run', fileOf('[]'))).toContain('is not a cohort');
  expect(await cohort('run', fileOf('{"all": []}'))).toContain('at corpus: it is missing');
  expect(await cohort('run', fileOf(`{"all": ${'[{"all": '.repeat(900)}[]${'}]'.repeat(900)}}`))).toContain(
    'too many groups',
  );
  expect(await cohort('run', fileWith({ model: undefined }))).toContain('"starter" has not been run');
  expect(await cohort('run', 'nowhere.json')).toContain('no file or saved cohort');
});

it('saves, lists, shows, runs and deletes a cohort', async () => {
  const { id } = await cohort('save', file);
  expect(await cohort('save', file, '--name', 'DIABETES')).toContain('already exists');
  expect(await cohort('save', fileWith({ all: [{ concept: 'zzzz' }] }), '--name', 'other')).toContain(
    'No concept',
  );
  expect(await cohort('save', file, '--replace')).toMatchObject({ id });
  expect(await cohort('list')).toMatchObject([{ name: 'diabetes' }]);
  expect(await cohort('show', 'diabetes')).toEqual({ name: 'diabetes', ...SOURCE, ...DIABETES });
  expect((await cohort('run', 'diabetes')).patients).toEqual(['1', 'Ann']);
  await cohort('delete', 'diabetes', '--yes');
  expect(await cohort('show', 'diabetes')).toContain('no saved cohort');
});

it('exports a row for each patient with a column for each criterion, under the rules for replacing', async () => {
  const out = join(scratchFolder(), 'cohort.csv');
  await cohort('run', file, '--out', out);
  const a1c = 'Hemoglobin A1c above 9%';
  const [first, second] = rowsIn(out);
  expect(Object.entries(first).slice(0, 8)).toEqual([
    ['patient', '1'],
    ['Type 2 diabetes mellitus', '1'],
    ['Metformin', '1'],
    [a1c, '1'],
    ['Chronic kidney disease', '0'],
    ['index_date', '2024-03-01'],
    ['notes', '3'],
    ['id_of', 'patient'],
  ]);
  expect(first).toMatchObject({
    'Metformin: notes': '2',
    'Metformin: last date': '2024-06-01',
    [`${a1c}: last value`]: '9.8',
  });
  expect(Number(second[`${a1c}: last value`])).toBeCloseTo(10, 1);
  expect(lastEntry('exported').patients).toEqual(['1', 'Ann']);

  await cohort('run', fileWith({ all: [{ concept: 'gout', name: '=SUM(A1)' }] }), '--out', out);
  expect(rowsIn(out)).toMatchObject([{ patient: "'=loose", "'=SUM(A1)": '1', id_of: 'note' }]);
  writeFileSync(out, 'my own work');
  expect(await cohort('run', file, '--out', out)).toContain('already exists');
  expect(await cohort('run', file, '--out', file)).toContain('already exists');
  expect(await cohort('run', file, '--out', out, '--overwrite')).toMatchObject({ path: out });
});

it('writes JSON or a workbook by the ending', async () => {
  const folder = scratchFolder();
  const { patients, attrition } = await cohort('run', file, '--out', join(folder, 'a.json'));
  expect(JSON.parse(readFileSync(join(folder, 'a.json')))).toMatchObject({ patients, attrition });
  await cohort('run', file, '--out', join(folder, 'a.xlsx'));
  const parts = unzipSync(readFileSync(join(folder, 'a.xlsx')));
  expect(strFromU8(parts['xl/workbook.xml'])).toMatch(/"Patients".*"Attrition".*"Criteria".*"Warnings"/s);
  expect(strFromU8(parts['xl/sharedStrings.xml'])).toMatch(
    />Metformin<.*>Ann<.*>Without Chronic kidney disease</s,
  );
});

it("gives OMOP's subjects the person_id that an export of the notes gives, in the same folder", async () => {
  const out = scratchFolder();
  const either = fileWith({ name: 'Either', any: [DIABETES, { concept: 'gout' }] });
  await cohort('run', either, '--format', 'omop', '--out', out, '--cohort-id', '12');
  await run(workspace, { kind: 'export', corpus: 'notes', format: 'omop', out });
  const ann = rowsIn(out, 'PERSON.csv').find((own) => own.person_source_value === 'Ann').person_id;
  expect(rowsIn(out, 'COHORT.csv').map(Object.values)).toEqual([
    ['12', '1', '2024-03-01', '2024-06-01'],
    ['12', ann, '2024-02-02', '2024-02-02'],
  ]);
  expect(rowsIn(out, 'COHORT_DEFINITION.csv')).toMatchObject([
    { cohort_definition_id: '12', cohort_definition_name: 'Either' },
  ]);
  expect(rowsIn(out, 'unmatched/COHORT.csv')).toMatchObject([{ source_value: "'=loose" }]);

  const crosswalk = fileOf('patient,person_id\n1,501\nAnn,502', 'ids.csv');
  await cohort('run', file, '--format', 'omop', '--out', out, '--crosswalk', crosswalk);
  expect(rowsIn(out, 'COHORT.csv').map((own) => own.subject_id)).toEqual(['501', '502']);
  expect(['unmatched/COHORT.csv', 'NOTE.csv'].map((name) => existsSync(join(out, name)))).toEqual([
    false,
    true,
  ]);
});
