import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { corpusId } from '../../../electron/engine/store/corpora.ts';
import { annotationsOf, findLayer } from '../../../electron/engine/store/layers.ts';
import { timelineOf } from '../../../electron/engine/store/queries/patients.ts';
import { scratchFolder } from '../../support/shared.js';
import { filing } from '../../support/versions.js';
import { exported, run } from '../../support/workspace.js';
import { outcomeOf } from '../formats/makers.js';

async function ward(...times) {
  const own = filing();
  const entities = [{ start: 4, end: 8, text: 'gout', label: 'problem' }];
  const note = (time, at) => ({
    id: `n${at}`,
    patient: '51',
    date: '2024-05-04',
    time,
    text: `Has gout, day ${at}.`,
    entities,
  });
  await own.bring({ 'a.jsonl': times.map((time, at) => JSON.stringify(note(time, at))).join('\n') });
  return own.workspace;
}

test('a table gives it in the date’s cell, or in a column of its own for the same day', async () => {
  const { notes } = await outcomeOf({
    'a.csv': [
      'id,chartdate,charttime,text',
      'a,2024-05-04 2:05 PM,,Well.',
      'b,2024-05-04,2024-05-04 08:30:00,Well.',
      'c,2024-05-04,9:15,Well.',
      'd,2024-05-04,2024-05-09 08:30:00,Well.',
    ].join('\n'),
  });
  expect(notes.map(({ time }) => time)).toEqual(['14:05', '08:30:00', '09:15', undefined]);
});

test.each([
  [['14:05', undefined, '09:00+01:00'], 'n1 n2 n0'],
  [['09:00-05:00', '12:00Z', '12:30+01:00'], 'n2 n1 n0'],
])('the notes of one day at %j are in the order %s', async (times, order) => {
  const workspace = await ward(...times);
  const layerId = findLayer(workspace, annotationsOf(corpusId(workspace, 'c')));
  const { rows } = timelineOf(workspace, { layerId, filter: { patient: '51' }, offset: 0, limit: 9 });
  expect(rows.map(({ recordId }) => recordId).join(' ')).toBe(order);
});

test('each export has as much of it as its format allows', async () => {
  const times = ['14:05+01:00', '09:15:30', undefined];
  const workspace = await ward(...times);
  const folder = scratchFolder();
  for (const [format, name] of Object.entries({ csv: 'a.csv', omop: 'omop', fhir: 'fhir' }))
    await run(workspace, { kind: 'export', corpus: 'c', format, out: join(folder, name) });
  const text = (pattern) => readFileSync(join(folder, globSync(pattern, { cwd: folder })[0]), 'utf8');
  const column = (pattern, name) =>
    parse(text(pattern), { columns: true, bom: true }).map((row) => row[name]);

  expect((await exported(workspace, { corpus: 'c' })).map(({ time }) => time)).toEqual(times);
  expect(column('a.csv', 'time')).toEqual(['14:05+01:00', '09:15:30', '']);
  expect(column('omop/{note,NOTE}.csv', 'note_datetime')).toEqual([
    '2024-05-04 14:05:00',
    '2024-05-04 09:15:30',
    '2024-05-04 00:00:00',
  ]);
  const conditions = text('fhir/Condition*')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(conditions.map(({ recordedDate }) => recordedDate)).toEqual([
    '2024-05-04T14:05:00+01:00',
    '2024-05-04',
    '2024-05-04',
  ]);
  expect(conditions[1].note[0].text).toContain('of 2024-05-04 at 09:15:30');
});
