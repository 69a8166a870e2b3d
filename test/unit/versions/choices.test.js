// What people decide about versions, and how they get at them.
import { readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { annotationEdit } from '../../../electron/contract/annotation.ts';
import { readAnnotations } from '../../../electron/engine/store/annotation/annotations.ts';
import { addLabel } from '../../../electron/engine/store/annotation/labels.ts';
import { corpusId } from '../../../electron/engine/store/corpora.ts';
import { unlockWorkspace } from '../../../electron/engine/store/keys/unlock.ts';
import { ensureLayer } from '../../../electron/engine/store/layers.ts';
import { editEveryVersion } from '../../../electron/engine/workflows/annotation/edit.ts';
import { erase } from '../../../electron/engine/workflows/deletion/deletion.ts';
import { addSpans } from '../../../electron/engine/workflows/pipeline/stored-notes.ts';
import {
  linkVersions,
  listUndecided,
  restoreVersion,
  separateVersion,
  versionNamed,
} from '../../../electron/engine/workflows/versions/choices.ts';
import { runCommand } from '../../support/command.js';
import { writeFiles } from '../../support/notes.js';
import { releasedWorkspace } from '../../support/released-workspace.js';
import { scratchFolder } from '../../support/shared.js';
import { filing, mdm, oru } from '../../support/versions.js';
import { attempt, exported, parseLines, run } from '../../support/workspace.js';
import Database from 'better-sqlite3-multiple-ciphers';

const [STONE, NONE, CYST] = ['A stone is seen.', 'No stone is seen.', 'A cyst is seen.'];
const FEED = {
  'a.hl7': oru({ text: STONE }) + mdm('T02', { text: CYST }),
  'b.hl7': oru({ text: NONE, status: 'C' }) + mdm('T11', {}),
};

test('copies that the first release kept apart all count until they are linked, with their corrections', async () => {
  const folder = releasedWorkspace(3);
  new Database(join(folder, 'workspace.db'))
    .exec("UPDATE documents SET given_id = 'n1', record_id = 'n1~2' WHERE id = 3")
    .close();
  using workspace = unlockWorkspace(folder);
  const { notes } = filing(workspace);
  expect(notes()).toHaveLength(3);
  expect(listUndecided(workspace, 'c', { offset: 0, limit: 9 })).toMatchObject({
    total: 1,
    rows: [{ first: { recordId: 'n1' }, second: { recordId: 'n1~2' } }],
  });
  expect(linkVersions(workspace, 3, 1)).toEqual([expect.stringContaining('Carried over: 1 correction.')]);
  const written = await exported(workspace, { corpus: 'c', model: 'starter' });
  expect(written.map(({ id, entities }) => [id, entities[1].assertion])).toEqual([
    ['n2', 'present'],
    ['n1', 'possible'],
  ]);
  expect(() => linkVersions(workspace, 1, 3)).toThrow('versions of one note already');
});

test("a person's choice outlasts another import of the same files", async () => {
  const { bring, rows, workspace } = filing();
  await bring(FEED);
  separateVersion(workspace, versionNamed(workspace, 'c', 'K1~replaced-1'));
  restoreVersion(workspace, versionNamed(workspace, 'c', 'D1'));
  expect(await bring(FEED)).toMatchObject({ imported: 0, updated: 0 });
  expect(rows()).toEqual([`D1 P1 ${CYST}`, `K1 P1 ${NONE}`, `K1~2 P1 ${STONE}`]);
});

test('an edit of a note that has just been replaced reaches the new version', async () => {
  const { bring, workspace, notes } = filing();
  await bring({ 'a.txt': STONE });
  const [{ id }] = notes();
  await bring({ 'a.txt': NONE });
  addLabel(workspace, corpusId(workspace, 'c'), 'problem');
  editEveryVersion(
    workspace,
    id,
    annotationEdit.parse({ add: [{ start: 2, end: 7, label: 'problem' }], finished: true }),
  );
  expect(readAnnotations(workspace, id).spans).toHaveLength(1);
  expect(await exported(workspace, { corpus: 'c' })).toMatchObject([
    { text: NONE, entities: [{ start: 3, text: 'stone' }] },
  ]);
});

test('an export holds other versions only on request, marked, and they do not come back as notes', async () => {
  const { bring, workspace, notes } = filing();
  await bring({ 'a.hl7': FEED['a.hl7'] });
  const layerId = ensureLayer(workspace, {
    corpusId: corpusId(workspace, 'c'),
    kind: 'run',
    name: 'm',
    version: '1',
  });
  const extract = (note, start, end) =>
    workspace.write(() => addSpans(workspace, layerId, note, [{ start, end, label: 'problem' }]));
  extract(notes()[0], 2, 7);
  await bring(FEED);
  extract(notes()[0], 3, 8);

  const written = async (request) =>
    (await exported(workspace, { corpus: 'c', layerId, ...request })).map(
      ({ id, retired, entities, annotated }) => [id, retired, entities[0]?.assertion ?? annotated],
    );
  const [newest, replaced] = [
    ['K1', undefined, 'absent'],
    ['K1~replaced-1', 'replaced', 'present'],
  ];
  expect(await written({})).toEqual([newest]);
  expect(await written({ allVersions: true })).toEqual([
    newest,
    replaced,
    ['D1~withdrawn-1', 'withdrawn', false],
  ]);
  expect(await written({ allVersions: true, filter: { assertions: ['present'] } })).toEqual([replaced]);

  const [folder, request] = [scratchFolder(), { kind: 'export', corpus: 'c', layerId, allVersions: true }];
  expect(await run(workspace, { ...request, format: 'jsonl', out: join(folder, 'all.jsonl') })).toMatchObject(
    { documents: 3, outOf: { documents: 3 } },
  );
  await run(workspace, { ...request, format: 'fhir', out: join(folder, 'fhir') });
  expect(
    parseLines(readFileSync(join(folder, 'fhir/Condition.ndjson'), 'utf8')).filter(
      (own) => own.clinicalStatus,
    ),
  ).toEqual([]);
  expect(
    await run(workspace, { kind: 'import', corpus: 'd', paths: [join(folder, 'all.jsonl')] }),
  ).toMatchObject({ imported: 1, droppedRecords: 2 });
});

test('deleting a patient reaches versions that do not count, and those that were filed under another', async () => {
  const { bring, workspace, rows } = filing();
  await bring({
    ...FEED,
    'c.hl7': oru({ id: 'K2', text: 'A polyp.', patient: 'P2' }),
    'd.hl7': oru({ id: 'K3', text: 'A hernia.' }),
  });
  await bring({
    'e.hl7':
      oru({ id: 'K2', text: 'A polyp.', status: 'C' }) +
      oru({ id: 'K3', text: 'A hernia.', status: 'C', patient: 'P3' }),
  });
  erase(workspace, { kind: 'patient', name: 'P1' });
  expect(rows()).toEqual(['K3 P3 A hernia.']);
  expect(workspace.sql('SELECT text FROM texts').pluck().all()).toEqual(['A hernia.']);
  expect(workspace.problems()).toEqual([]);
});

test('an import that is stopped before it has compared its notes does so when it is run again', async () => {
  const { bring, workspace, rows, folder } = filing();
  const table = (text) =>
    `id,mrn,text\n${Array.from({ length: 3 }, (_, at) => `${at},P${at},${text}\n`).join('')}`;
  await bring({ 't.csv': table(STONE) });
  writeFiles({ 't.csv': table(NONE) }, folder);
  workspace
    .sql(
      "CREATE TEMP TRIGGER stop BEFORE DELETE ON possible_versions BEGIN SELECT RAISE(ABORT, 'stopped'); END",
    )
    .run();
  expect((await attempt(workspace, { kind: 'import', corpus: 'c', paths: [folder] })).error).toBeTruthy();
  expect(rows()).toHaveLength(6);
  workspace.sql('DROP TRIGGER stop').run();
  await bring({ 't.csv': table(NONE) });
  expect(rows()).toEqual([0, 1, 2].map((at) => `${at} P${at} ${NONE}`));
});

test('a watched file that is changed and keeps its size and time is read again', async () => {
  const { workspace, folder, texts } = filing();
  for (const text of ['Left knee.', 'Left hand.', 'Left knee.']) {
    writeFiles({ 'a.txt': text }, folder);
    utimesSync(join(folder, 'a.txt'), 0, 0);
    await run(workspace, { kind: 'ingest', corpus: 'c', paths: [folder] });
    expect(texts()).toEqual([text]);
  }
});

test('the commands list, link, separate and restore', async () => {
  const { bring, workspace, rows, folder } = filing();
  await bring({ ...FEED, 'x/n.txt': STONE, 'y/n.txt': CYST });
  const json = async (line) => {
    const { stdout } = await runCommand([...line.split(' '), '--corpus', 'c', '--json'], {
      CHARTMARK_WORKSPACE: workspace.access.path,
    });
    return JSON.parse(stdout);
  };
  expect(await json('record versions')).toMatchObject({
    retired: [{ recordId: 'D1~withdrawn-1' }, { recordId: 'K1~replaced-1' }],
    undecided: [{ first: { recordId: 'n' }, second: { recordId: 'n~2' } }],
  });
  expect(await json('record link n~2 n')).toMatchObject({ id: 'n' });
  expect(await json('record restore K1~replaced-1')).toMatchObject({ id: 'K1' });
  expect(await json('record separate K1~replaced-2')).toMatchObject({ ids: ['K1~2'] });
  expect(rows()).toEqual([`K1 P1 ${STONE}`, `K1~2 P1 ${NONE}`, `n - ${CYST}`]);
  expect(await json(`export --all-versions --format jsonl --out ${join(folder, 'all.jsonl')}`)).toMatchObject(
    { documents: 5 },
  );
});
