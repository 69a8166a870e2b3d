// "Who saw or exported this patient?"
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { withoutListHash } from '../../../electron/contract/safekeeping/audit.ts';
import { audit, listAudit, verifyAudit } from '../../../electron/engine/store/safekeeping/audit.ts';
import { Workspace } from '../../../electron/engine/store/workspace.ts';
import { verifyAuditFile } from '../../../electron/engine/workflows/safekeeping/audit-files.ts';
import { runCommand } from '../../support/command.js';
import { filesHolding } from '../../support/disk.js';
import { inventedNotes, writeFiles } from '../../support/notes.js';
import { bring as bringFiles, hl7 } from '../../support/formats/patient-files.js';
import { startEngine } from '../../support/processes.js';
import { scratchFolder } from '../../support/shared.js';
import { newWorkspace, parseLines, run } from '../../support/workspace.js';
import { bring, defaults, givePatients, vectors } from '../experiments/support.js';

const page = { offset: 0, limit: 99 };
const TABLE = `id,patient,text
n1,31,She takes metformin for diabetes.
n2,310,He takes warfarin for atrial fibrillation.
n3,031,She takes warfarin for a clot in her leg.
n4,,Nobody signed this note.
`;
const about = (workspace, patient, action) =>
  listAudit(workspace, { patient, action, ...page })
    .rows.map(({ what }) => withoutListHash(what))
    .reverse();

async function clinic() {
  const workspace = newWorkspace();
  const folder = writeFiles({ 'visits.csv': TABLE });
  await run(workspace, { kind: 'import', corpus: 'c', paths: [folder] });
  await run(workspace, { kind: 'extract', corpus: 'c' });
  return { workspace, folder };
}

test('each file that is written names the patients in it, and no others', async () => {
  const { workspace, folder } = await clinic();
  const disk = scratchFolder();
  const write = (name, request) => run(workspace, { corpus: 'c', out: join(disk, name), ...request });
  const entities = { kind: 'export', model: 'starter' };
  await write('all', { ...entities, format: 'jsonl' });
  await write('some', { ...entities, format: 'csv', filter: { text: 'warfarin' } });
  await write('one', { ...entities, format: 'omop', filter: { patient: '31' } });
  await write('tagged', { kind: 'tag', paths: [folder] });
  await write('results', { kind: 'results-export' });
  await write('copy.chartmark-backup', { kind: 'backup' });
  const files = (patient) => [
    ...new Set(about(workspace, patient).map((what) => /([\w.-]+): (?:started|written|done)/.exec(what)[1])),
  ];
  expect(['31', '031', '3'].map(files)).toEqual([
    ['all', 'one', 'tagged', 'results', 'copy.chartmark-backup'],
    ['all', 'some', 'tagged', 'results', 'copy.chartmark-backup'],
    [],
  ]);
  expect(listAudit(workspace, { search: 'some: written', ...page }).rows).toMatchObject([
    { action: 'exported', patient: null, patients: ['310', '031'] },
  ]);
  expect(verifyAudit(workspace).problem).toBeNull();
});

test('so do a model, an embedding, a report that quotes notes, and a list of errors', async () => {
  const workspace = newWorkspace();
  await bring(workspace, 'c', inventedNotes(6));
  await bring(workspace, 'd', inventedNotes(2, 1));
  givePatients(workspace, 'c', (at) => `c${at}`);
  givePatients(workspace, 'd', (at) => `d${at}`);
  await run(workspace, { kind: 'embed-train', ...vectors('v', 'c') });
  const barelyTrained = { ...defaults, settings: { ...defaults.settings, epochs: 1, learningRate: 1e-5 } };
  await run(workspace, { kind: 'train', ...barelyTrained, name: 'm', corpus: 'c', embedding: 'v' });
  const arms = [{ name: 'a', embedding: 'v' }];
  const plan = { name: 'x', corpus: 'c', folds: 2, seeds: 1, defaults: barelyTrained, arms };
  await run(workspace, { kind: 'experiment', plan });
  for (const request of [
    { kind: 'embed-export', name: 'v' },
    { kind: 'model-export', model: 'm' },
    { kind: 'experiment-report', experiment: 'x' },
    { kind: 'experiment-report', experiment: 'x', withText: true },
  ])
    await run(workspace, { ...request, out: join(scratchFolder(), 'out') });
  await runCommand([
    ...['--workspace', workspace.access.path],
    ...'compare --corpus c --experiment x --arm a --list'.split(' '),
  ]);
  expect([...new Set(about(workspace, 'c0').map((what) => what.split(/, to| \(/)[0]))]).toEqual([
    'Export the embedding v',
    'Export the model m',
    'Report on x, as html with words of the notes',
    'Errors in c',
  ]);
  expect(about(workspace, 'd0')).toEqual([]);
});

test('a list or a search names those whom it showed, even within a minute of the last', async () => {
  const { workspace, folder } = await clinic();
  await using engine = startEngine();
  await engine.call('workspace.open', { path: workspace.access.path });
  const [{ layers }] = await engine.call('corpora.list');
  const warfarin = { layerId: layers[0].id, filter: { text: 'warfarin' }, ...page };
  for (const search of ['metformin', 'metformin', 'clot'])
    await engine.call('documents.list', { corpus: 'c', search, ...page });
  await engine.call('documents.list', { corpus: 'c', offset: 0, limit: 2 });
  for (const name of ['list', 'patients']) await engine.call(`entities.${name}`, warfarin);
  await engine.call('entities.missed', { ...warfarin, filter: { text: 'she' } });
  await engine.call('imports.preview', { paths: [folder] });

  // They are on the disk by the time that they are shown.
  const preview = `The first rows of ${folder} (3 patients)`;
  expect(about(workspace, '31')).toEqual([
    'A search of c',
    'The list of c (2 patients)',
    'A search in c (2 patients)',
    preview,
  ]);
  expect(about(workspace, '031')).toEqual([
    'A search of c',
    ...['Entities', 'Patients', 'A search'].map((what) => `${what} in c (2 patients)`),
    preview,
  ]);
  const asked = () => engine.call('audit.list', { patient: '31', ...page });
  expect([(await asked()).total, (await asked()).total]).toEqual([4, 4]);
  expect(JSON.stringify(await engine.call('audit.list', page))).not.toMatch(/metformin|warfarin|clot/);
});

function logged() {
  const workspace = newWorkspace();
  audit(workspace, { action: 'viewed', what: 'A list', patients: ['ann-7', 'bob-8', null, 'ann-7'] });
  audit(workspace, { action: 'viewed', what: 'A note', record: 'n1', patient: 'bob-8' });
  audit(workspace, { action: 'exported', what: 'A file', patients: ['cy-9', 'ann-7'] });
  return workspace;
}

async function exportLog(workspace, more) {
  const out = join(scratchFolder(), 'log');
  await run(workspace, { kind: 'audit-export', format: 'jsonl', out, ...more });
  return out;
}

test("one patient's entries are exported without anyone else's id", async () => {
  const workspace = logged();
  const out = join(scratchFolder(), 'ann.csv');
  const words = ['--workspace', workspace.access.path, 'audit'];
  await runCommand([...words, 'export', '--patient', ' ann-7', '--format', 'csv', '--out', out]);
  expect(parse(readFileSync(out), { bom: true, columns: true })).toMatchObject([
    { number: '1', action: 'viewed', patient: 'ann-7', patients: '' },
    { number: '3', action: 'exported', patient: 'ann-7', patients: '' },
  ]);
  const { stdout } = await runCommand([...words, 'list', '--patient', 'bob-8', '--json']);
  expect(JSON.parse(stdout).rows.map(({ number }) => number)).toEqual([2, 1]);
  const extract = await exportLog(workspace, { patient: 'ann-7' });
  expect(readFileSync(extract, 'utf8') + stdout).not.toContain('cy-9');
  expect(() => verifyAuditFile(extract)).toThrow('Only an export of the whole log');
  expect(
    listAudit(workspace, { search: 'CY', action: 'exported', to: '9999-01-01', ...page }).rows.at(-1).number,
  ).toBe(3);
});

test('the chain covers the lists, in the workspace and in an export', async () => {
  const workspace = logged();
  audit(workspace, { action: 'changed', what: `The label x (2 patients, list ${'0'.repeat(32)})` });
  const out = await exportLog(workspace);
  const text = readFileSync(out, 'utf8');
  expect(
    parseLines(text)
      .map(({ patients }) => patients)
      .slice(0, 3),
  ).toEqual([['ann-7', 'bob-8'], undefined, ['ann-7', 'cy-9']]);
  expect(verifyAuditFile(out).problem).toBeNull();
  for (const changed of [text.replace('cy-9', 'di-1'), text.replace(',"patients":["ann-7","cy-9"]', '')]) {
    writeFileSync(out, changed);
    expect(verifyAuditFile(out).problem).toBe('The patients of entry 3 have been changed.');
  }
  const remove = () => workspace.sql('DELETE FROM audit_patient_ranges WHERE entry = 3 AND first = 3').run();
  expect(remove).toThrow('never changes');
  workspace.sql('DROP TRIGGER audit_patient_ranges_are_kept').run();
  remove();
  expect(verifyAudit(workspace).problem).toBe('The patients of entry 3 have been changed.');
});

test('a nightly export of many patients adds little, and fits a spreadsheet', async () => {
  const workspace = newWorkspace();
  const patients = Array.from({ length: 20_000 }, (_, at) => `mrn-${at}`);
  const night = () =>
    audit(workspace, { action: 'exported', what: 'A file', patients: patients.toReversed() });
  night();
  const before = workspace.bytesInUse;
  for (let day = 0; day < 5; day++) night(patients.push(`new-${day}`));
  expect(workspace.bytesInUse - before).toBeLessThan(20_000);
  expect(verifyAuditFile(await exportLog(workspace))).toMatchObject({ entries: 7, problem: null });
  const rows = parse(readFileSync(await exportLog(workspace, { format: 'csv' })), {
    bom: true,
    columns: true,
  });
  const cells = rows.filter(({ number }) => number === '6').map((row) => row.patients);
  expect(cells.join('; ').split('; ').sort()).toEqual(patients.sort());
  expect(Math.max(...cells.map(({ length }) => length))).toBeLessThan(32_767);
});

test('each failed unlock is logged once, at its own time, without what was typed', async () => {
  const [path, passphrase] = [scratchFolder(), 'a long passphrase'];
  Workspace.create(path, passphrase).close();
  const command = (typed, ...words) =>
    runCommand(['--workspace', path, '--json', ...words], { CHARTMARK_PASSPHRASE: typed });
  const failures = ({ rows }) => rows.filter(({ action }) => action === 'failed to unlock');
  await using engine = startEngine();
  await expect(engine.call('workspace.open', { path, passphrase: 'nearly right' })).rejects.toThrow('Wrong');
  expect((await command('nearly right', 'corpus', 'list')).status).not.toBe(0);
  expect(filesHolding(path, 'nearly right')).toEqual([]);
  const triedBy = new Date().toISOString();

  const first = failures(JSON.parse((await command(passphrase, 'audit', 'list')).stdout));
  expect(first.map(({ at, who }) => at < triedBy && who.includes('@'))).toEqual([true, true]);
  await engine.call('workspace.open', { path, passphrase });
  await command('nearly right', 'corpus', 'list');
  writeFileSync(join(path, `workspace.failed-unlock-${crypto.randomUUID()}.json`), '{"at":');
  expect(failures(await engine.call('audit.list', page))).toHaveLength(4);
  expect(readdirSync(path).filter((name) => name.includes('unlock'))).toEqual([]);
  expect((await engine.call('audit.verify')).problem).toBeNull();
});

test("an id that gains its authority keeps its own entries, and gets none of the other person's", async () => {
  const workspace = newWorkspace();
  const look = (what, patient) => audit(workspace, { action: 'viewed', what, patients: [patient, what] });
  await bringFiles(workspace, { 'a.hl7': hl7('a', '880^^^ASHBY^MR') });
  look('Before', '880');
  await bringFiles(workspace, { 'b.hl7': hl7('b', '880^^^BRORA^MR', 'BRORA') });
  look('After', '880@ASHBY');
  look('Other', '880@BRORA');
  expect(['880@ashby', '880@BRORA'].map((id) => about(workspace, id))).toEqual([
    ['Before (2 patients)', 'After (2 patients)'],
    ['Other (2 patients)'],
  ]);
  expect(() => about(workspace, '880')).toThrow('More than one patient');
});
