import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { beforeAll, expect, it } from 'vitest';
import { auditEntries } from '../../../electron/engine/store/safekeeping/audit.ts';
import { runCommand } from '../../support/command.js';
import { NAME, reviewing } from '../../support/review.js';
import { scratchFolder } from '../../support/shared.js';

let workspace;
const command = (...words) => runCommand(words, { CHARTMARK_WORKSPACE: workspace.access.path });
async function json(...words) {
  const { status, stdout, stderr } = await command(...words, '--json');
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}
const rowsIn = (path) => parse(readFileSync(path), { columns: true, bom: true });

beforeAll(async () => {
  ({ workspace } = await reviewing([
    ...['1', '2', '3'].map((id) => [`n${id}`, id, '2024-01-10', `Visit ${id}. She has [[asthma|problem]].`]),
    ['n4', '4', '2024-02-10', 'He has asthma and [[gout|problem]].'],
  ]));
});

it('samples, shows charts, finds a miss, decides and undoes', async () => {
  const { patients } = await json('review', 'sample', NAME, '--size', '2', '--seed', '5');
  expect(patients).toHaveLength(2);
  expect(await json('review', 'chart', NAME)).toMatchObject({ id: patients[0].id, isMember: true });
  expect((await command('review', 'chart', NAME, '4')).stdout).toContain(
    'No entity, in n4, 2024-02-10: …He has [asthma] and',
  );
  expect((await json('review', 'missed', NAME)).outside).toMatchObject([{ id: '4', isDecisive: true }]);
  expect([...auditEntries(workspace)].at(-1)).toMatchObject({ action: 'viewed', patient: '4' });

  await json('review', 'sample', NAME, '--all');
  await json('review', 'decide', NAME, '1', 'include');
  await json('review', 'decide', NAME, '2', 'exclude', '--comment', '=Her sister’s');
  await json('review', 'decide', NAME, '4', 'include');
  await json('review', 'decide', NAME, '3', 'exclude');
  expect(await json('review', 'undo', NAME)).toMatchObject({ undone: { id: '3' } });
  expect((await command('review', 'show', NAME)).stdout).toContain(
    'Precision 50.0% (1 of 2; 95% interval 9.5 to 90.5%)',
  );
  expect((await command('review', 'decide', NAME, 'n1', 'include')).stderr).toContain("That is a note's id");
  expect((await command('review', 'decide', NAME, '1', 'maybe')).status).toBe(2);
});

it('exports the decisions as columns, and the reviewed cohort', async () => {
  const folder = scratchFolder();
  const exported = async (name, ...more) => json('cohort', 'run', NAME, '--out', join(folder, name), ...more);
  const outcomes = (name) => rowsIn(join(folder, name)).map(({ patient, review }) => `${patient} ${review}`);
  expect((await exported('found.csv')).warnings[0]).toContain('leaves out 1 patient and adds 1');
  expect(outcomes('found.csv')).toEqual(['1 included', '2 excluded', '3 ']);
  expect(rowsIn(join(folder, 'found.csv'))[1].review_comment).toBe("'=Her sister’s");

  const result = await exported('reviewed.csv', '--reviewed');
  expect(outcomes('reviewed.csv')).toEqual(['1 included', '3 ', '4 added']);
  expect(result).toMatchObject({ patients: ['1', '3', '4'], review: { precision: { value: 50 } } });
  expect(result.attrition.map(({ patients }) => patients)).toEqual([4, 3, 2, 3]);

  await exported('omop', '--reviewed', '--format', 'omop');
  const subjects = rowsIn(join(folder, 'omop', 'COHORT.csv'));
  expect(subjects.map((row) => `${row.subject_id} ${row.cohort_start_date}`)).toEqual([
    '1 2024-01-10',
    '3 2024-01-10',
    '4 2024-02-10',
  ]);
});
