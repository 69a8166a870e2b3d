// What was deleted comes back by no way in, and nothing else is kept out with it.
import { readdirSync, readFileSync, renameSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, test, vi } from 'vitest';
import { silentMonitor } from '../../../electron/engine/common/monitor.ts';
import { listAudit } from '../../../electron/engine/store/safekeeping/audit.ts';
import { listImportLines } from '../../../electron/engine/store/import/import-lines.ts';
import { everyJob, isUnderWay } from '../../../electron/engine/store/jobs.ts';
import { unlockWorkspace } from '../../../electron/engine/store/keys/unlock.ts';
import { checkWorkspace } from '../../../electron/engine/workflows/safekeeping/check.ts';
import { erase, erasureOf } from '../../../electron/engine/workflows/deletion/deletion.ts';
import {
  deletedPatient,
  deletedRecords,
  liftDeletions,
} from '../../../electron/engine/workflows/deletion/lift-deletion.ts';
import { setSameAuthorities } from '../../../electron/engine/workflows/import/same-authorities.ts';
import { runCommand } from '../../support/command.js';
import { filesHolding } from '../../support/disk.js';
import { writeFiles } from '../../support/notes.js';
import { bring, bundle, cda, fhirNote, hl7, lines, patientsIn } from '../../support/formats/patient-files.js';
import { startEngine } from '../../support/processes.js';
import { databaseOfFormat } from '../../support/released-workspace.js';
import { scratchFolder } from '../../support/shared.js';
import { attempt, newWorkspace, run } from '../../support/workspace.js';

const page = { offset: 0, limit: 99 };
const table = (...rows) => `id,patient,date,text\n${rows.join('\n')}\n`;
const COUGH = 'a1,5512,2024-02-01,She has a cough and takes codeine.';
const NORMAL = 'a2,5512,2024-02-02,The film is normal.';
const OTHER = 'b1,55120,2024-02-02,The film is normal.';
const patient = (name) => ({ kind: 'patient', name });
const record = (...ids) => ({ kind: 'record', corpus: 'c', ids });
const idsIn = (workspace, corpus) => Object.keys(patientsIn(workspace, corpus));

/** Old enough not to be waited for, and each delivery later than the last. */
let delivered = 0;
function deliver(files, folder) {
  const into = writeFiles(files, folder);
  for (const name of Object.keys(files)) utimesSync(join(into, name), ++delivered, delivered);
  return into;
}

async function ward(files = { 'visits.csv': table(COUGH, NORMAL, OTHER) }) {
  const [workspace, folder] = [newWorkspace(), deliver(files)];
  const again = (changed = {}, more = {}) =>
    run(workspace, { kind: 'import', corpus: 'c', paths: [deliver(changed, folder)], ...more });
  await again();
  return { workspace, folder, again };
}

/** Every table but the audit log's, which never changes. */
const tablesHolding = (workspace, word) =>
  workspace
    .sql("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'audit%'")
    .pluck()
    .all()
    .filter((name) =>
      workspace
        .sql(`SELECT * FROM "${name}"`)
        .raw()
        .all()
        .some((row) => row.some((cell) => String(cell).toLowerCase().includes(word.toLowerCase()))),
    );

describe('a deleted patient', () => {
  test('is skipped and counted in a changed file, a new file, another format and another corpus', async () => {
    const { workspace, again } = await ward();
    erase(workspace, patient('5512'));
    const added = ['a3,5512,2024-03-01,Her cough is better.', 'b2,05512,2024-03-01,He has gout.'];
    const result = await again({ 'visits.csv': table(COUGH, NORMAL, OTHER, ...added) });
    expect(result).toMatchObject({ imported: 1, unchanged: 1, skippedAsDeleted: 3, droppedRecords: 0 });
    expect(patientsIn(workspace)).toEqual({ b1: '55120', b2: '05512' });
    expect(
      listImportLines(workspace, { jobId: result.jobId, outcome: 'dropped', ...page }).rows,
    ).toMatchObject([{ item: null, reason: 'Skipped 3 notes of deleted patients.' }]);

    const files = {
      'a.hl7': hl7('h', '5512^^^ASHBY^MR'),
      'b.xml': cda('x', 'root="1.2.3" extension="5512"'),
      'c.json': bundle(fhirNote('f', 'Patient/5512')),
      'd.jsonl': lines({ id: 'j', patient: 5512, text: 'She is well.' }),
    };
    expect(await bring(workspace, files, { corpus: 'd' })).toMatchObject({
      imported: 0,
      skippedAsDeleted: 4,
    });
    expect((await checkWorkspace(workspace, silentMonitor)).problems).toEqual([]);
  });

  test('is known without their id, while a text that anyone may have is not held against others', async () => {
    const { workspace, again } = await ward();
    erase(workspace, patient('5512'));
    expect(await again({}, { corpus: 'd', tables: [{ patient: null }] })).toMatchObject({
      skippedAsDeleted: 2,
    });
    expect(await again({}, { corpus: 'e', tables: [{ patient: 'date' }] })).toMatchObject({
      skippedAsDeleted: 1,
    });
    expect(idsIn(workspace, 'd')).toEqual(['b1']);
    await bring(workspace, {
      'copy.txt': 'She has a cough and takes codeine.',
      'film.txt': 'The film is normal.',
      'more.csv': table('a1,77,2024-02-01,She has a cough and takes codeine.'),
    });
    expect(patientsIn(workspace)).toEqual({ b1: '55120', film: null, a1: '77' });
  });

  test("does not keep out another hospital's patient of the same number", async () => {
    const files = { 'a.hl7': hl7('a', '880^^^ASHBY^MR'), 'b.hl7': hl7('b', '880^^^BRORA^MR', 'BRORA') };
    for (const first of [files, { 'a.hl7': files['a.hl7'] }]) {
      const { workspace, again } = await ward(first);
      erase(workspace, patient('880@ASHBY'));
      expect(await again({ ...files, 'c.hl7': hl7('c', '880^^^BRORA^MR', 'BRORA') })).toMatchObject({
        skippedAsDeleted: 1,
      });
      expect(idsIn(workspace)).toEqual(['b', 'c']);
      liftDeletions(workspace, [deletedPatient(workspace, '880@ASHBY').id]);
      await again();
      expect(patientsIn(workspace)).toEqual({ a: '880@ASHBY', b: '880@BRORA', c: '880@BRORA' });
    }
  });

  test('is skipped under a name that their hospital is later said to have', async () => {
    const files = {
      'a.hl7': hl7('a', '880^^^ASHBY^MR'),
      'b.hl7': hl7('b', '12^^^ASHBY^MR'),
      'c.xml': cda('c', 'root="1.2.3" extension="13"'),
    };
    const { workspace, again } = await ward(files);
    erase(workspace, patient('880'));
    setSameAuthorities(workspace, [{ name: '1.2.3', sameAs: 'ASHBY' }]);
    expect(await again({ 'd.xml': cda('d', 'root="1.2.3" extension="880"') })).toMatchObject({
      imported: 0,
      skippedAsDeleted: 2,
    });
  });

  test('takes every version with them, and says what was passed over', async () => {
    const { workspace, again } = await ward({
      'visits.csv': table('a1,5512,2024-02-01,She takes zyxomarkerine.', OTHER),
      'loose.txt': 'She has a cough and takes codeine.',
    });
    await again({ 'visits.csv': table(COUGH, OTHER) });
    expect(erase(workspace, patient('5512'))).toMatchObject({
      ...{ documents: 1, earlierVersions: 1, withoutPatient: 1 },
      copies: [{ corpus: 'c', id: 'loose' }],
    });
    expect(filesHolding(workspace.access.path, 'omarkerine')).toEqual([]);
    expect(() => erasureOf(workspace, patient('5512'))).toThrow('no patient id: 1 note');
    expect((await checkWorkspace(workspace, silentMonitor)).problems).toEqual([]);
  });

  test('is not left under another patient when a correction gives them a note', async () => {
    const { workspace, again } = await ward({
      'visits.csv': table(COUGH, OTHER, 'b2,8,,A rash.', 'b3,,,A limp.'),
    });
    erase(workspace, patient('5512'));
    const { jobId } = await again({ 'visits.csv': table(OTHER, 'b2,5512,,A rash.', 'b3,5512,,A limp.') });
    expect(idsIn(workspace)).toEqual(['b1']);
    expect(listImportLines(workspace, { jobId, outcome: 'dropped', ...page }).rows[1].reason).toContain(
      '"b2"',
    );
    expect(erase(workspace, record('b2', 'b3')).documents).toBe(2);
  });

  test("leaves no hash of their entities among the exports' ids, and their number goes to nobody else", async () => {
    const { workspace, again } = await ward({
      'a.hl7': hl7('a', '880^^^ASHBY^MR'),
      'b.hl7': hl7('b', '12^^^ASHBY^MR'),
    });
    async function personIds() {
      const out = join(scratchFolder(), 'omop');
      await run(workspace, { kind: 'extract', corpus: 'c' });
      await run(workspace, { kind: 'export', corpus: 'c', model: 'starter', format: 'omop', out });
      const people = readdirSync(out).find((name) => /^person/i.test(name));
      return parse(readFileSync(join(out, people)), { columns: true, bom: true }).map((row) => row.person_id);
    }
    const rows = () => workspace.sql('SELECT * FROM export_keys').all().length;
    expect([await personIds(), rows()]).toEqual([['880', '12'], 4]);
    erase(workspace, patient('880'));
    expect(rows()).toBe(2);
    await again({ 'c.hl7': hl7('c', '880^^^BRORA^MR', 'BRORA') });
    expect(await personIds()).toEqual(['12', expect.stringMatching(/^2\d{9}$/)]);
  });

  test('is known by their folder, where even a file that cannot be read is not named', async () => {
    const workspace = newWorkspace();
    const files = {
      '5512/a.txt': 'A rash.',
      '5512/Ida.pdf': 'not a PDF',
      '77/b.pdf': 'not a PDF',
      '77/a.txt': 'A rash.',
    };
    await bring(workspace, files, { patientFrom: '{patient}/*' });
    erase(workspace, patient('5512'));
    const result = await bring(
      workspace,
      { ...files, '5512/c.txt': 'A limp.' },
      { patientFrom: '{patient}/*' },
    );
    expect(result).toMatchObject({
      imported: 0,
      skippedAsDeleted: 3,
      skipped: [{ path: expect.stringMatching(/b.pdf$/) }],
    });
    expect(tablesHolding(workspace, 'Ida.pdf')).toEqual([]);
  });

  test('is counted in a merge of results, and not taken for a mistake', async () => {
    const { workspace } = await ward({ 'visits.csv': table(COUGH, OTHER) });
    const out = join(scratchFolder(), 'all.chartmark-results');
    await run(workspace, { kind: 'extract', corpus: 'c' });
    await run(workspace, { kind: 'results-export', corpus: 'c', out });
    erase(workspace, patient('5512'));
    expect(await run(workspace, { kind: 'results-merge', corpus: 'c', paths: [out] })).toMatchObject({
      ...{ alreadyDone: 1, unknown: 0, skippedAsDeleted: 1 },
    });
  });

  test('of an earlier release is remembered from its audit log', async () => {
    const folder = scratchFolder();
    const database = databaseOfFormat(folder, 5);
    for (const name of ['5512', 'masked'])
      database
        .prepare(
          "INSERT INTO audit (at, who, action, what, patient, hash) VALUES ('2024', 'a', 'deleted', '', ?, '')",
        )
        .run(name);
    database.close();
    using workspace = unlockWorkspace(folder);
    const files = { 'visits.csv': table(COUGH, OTHER, 'm,masked,,Nobody is named.') };
    expect(await bring(workspace, files)).toMatchObject({ imported: 2, skippedAsDeleted: 1 });
    liftDeletions(workspace, [deletedPatient(workspace, '5512').id]);
    expect(await bring(workspace, files)).toMatchObject({ imported: 1, skippedAsDeleted: 0 });
  });
});

describe('a deleted note', () => {
  test('stays out when it is edited or sent from elsewhere, and its patient’s other notes come in', async () => {
    const { workspace, again } = await ward();
    expect(() => erase(workspace, record('a1', 'a9'))).toThrow('no note with the id "a9"');
    expect(erase(workspace, record('a1', 'a1'))).toMatchObject({ documents: 1, withoutPatient: 0 });
    const edited = COUGH.replace('codeine', 'honey');
    expect(
      await again({ 'visits.csv': table(edited, NORMAL, OTHER), 'later.csv': table(COUGH, edited) }),
    ).toMatchObject({
      imported: 0,
      skippedAsDeleted: 3,
    });
    await bring(workspace, {
      'more.csv': table(
        'a1,77,2024-05-05,He has gout.',
        'a4,5512,2024-06-06,She has a cough and takes codeine.',
      ),
    });
    expect(patientsIn(workspace)).toEqual({ a2: '5512', b1: '55120', a1: '77', a4: '5512' });
    expect(listAudit(workspace, { action: 'deleted', ...page }).rows).toMatchObject([
      { record: 'a1', patient: '5512' },
    ]);
  });

  test('stays out when its file is changed or renamed, and leaves its duplicate alone', async () => {
    const { workspace, folder, again } = await ward({
      'a.txt': 'A rash.',
      'b.txt': 'A limp.',
      'c.txt': 'A limp.',
    });
    expect(erase(workspace, record('a', 'c')).copies).toEqual([{ corpus: 'c', id: 'b' }]);
    renameSync(join(folder, 'a.txt'), join(folder, 'd.txt'));
    expect(await again({ 'a.txt': 'A rash, now fading.' })).toMatchObject({
      unchanged: 1,
      skippedAsDeleted: 3,
    });
    expect(await bring(workspace, { 'a.txt': 'Another folder, and another note.' })).toMatchObject({
      imported: 1,
    });
    liftDeletions(workspace, [deletedRecords(workspace, ['c'], 'C')[0].id]);
    expect(await again()).toMatchObject({ imported: 1, skippedAsDeleted: 2 });
  });

  test('does not keep out the row that takes its place in a table without ids', async () => {
    const rows = ['7,2024-01-01,A rash.', '7,2024-01-01,A limp.'];
    const file = (...own) => ({ 't.csv': `patient,date,text\n${own.join('\n')}\n` });
    const { workspace, again } = await ward(file(...rows));
    erase(workspace, record(idsIn(workspace)[0]));
    expect(await again(file('7,2024-01-01,A bad rash.', rows[1]))).toMatchObject({
      imported: 0,
      skippedAsDeleted: 1,
    });
    expect(await again(file(rows[1], rows[0]))).toMatchObject({ skippedAsDeleted: 1 });
    expect(await again(file('8,2024-01-01,A sprain.'))).toMatchObject({ skippedAsDeleted: 0 });
  });

  test('takes its earlier versions, while an earlier version goes alone and lets later ones in', async () => {
    const sent = (text) => ({ 'visits.csv': table(`a1,5512,2024-02-01,${text}`, OTHER) });
    const { workspace, again } = await ward(sent('She takes zyxomarkerine.'));
    await again(sent('She takes honey.'));
    expect(erase(workspace, record('a1~replaced-1'))).toMatchObject({ documents: 1, earlierVersions: 0 });
    expect([idsIn(workspace), filesHolding(workspace.access.path, 'omarkerine')]).toEqual([['b1', 'a1'], []]);
    expect(await again(sent('She takes zyxomarkerine.'))).toMatchObject({ imported: 0, skippedAsDeleted: 1 });
    expect(await again(sent('She takes lemon.'))).toMatchObject({ skippedAsDeleted: 0 });
    expect(erase(workspace, record('a1'))).toMatchObject({ documents: 1, earlierVersions: 1 });
    expect(tablesHolding(workspace, 'honey')).toEqual([]);
    expect((await checkWorkspace(workspace, silentMonitor)).problems).toEqual([]);
  });

  test("is not brought back by its sender's correction or replacement", async () => {
    const replacement = (id, more) => bundle({ ...fhirNote(id, 'Patient/7'), ...more });
    const { workspace, again } = await ward({
      'a.json': replacement('a'),
      'h.hl7': hl7('h', '8^^^ASHBY^MR'),
    });
    erase(workspace, record('a', 'h'));
    const relatesTo = [{ code: 'replaces', target: { reference: 'DocumentReference/a' } }];
    const result = await again({
      'b.json': replacement('b', { relatesTo }),
      'c.json': replacement('c'),
      'i.hl7': hl7('h', '8^^^ASHBY^MR').replace('wheeze', 'rattle').replace('|F\r', '|C\r'),
    });
    expect([result.skippedAsDeleted, idsIn(workspace)]).toEqual([4, ['c']]);
  });

  test('stays in a corpus that had its own copy, and enters no other', async () => {
    const { workspace, again } = await ward();
    await again({}, { corpus: 'd' });
    expect(erase(workspace, record('a1')).copies).toEqual([{ corpus: 'd', id: 'a1' }]);
    expect(await again({}, { corpus: 'd' })).toMatchObject({ unchanged: 3, skippedAsDeleted: 0 });
    erase(workspace, { kind: 'corpus', name: 'c' });
    expect(await again()).toMatchObject({ imported: 2, skippedAsDeleted: 1 });
  });
});

test('names and search words leave the reports and jobs, and a later import does not put them back', async () => {
  const note = (id, who) => lines({ id, patient: who, text: `Mrs Quillfeather of ${id} takes aspirin.` });
  const { workspace, folder, again } = await ward({
    'Quillfeather Ida/letter.jsonl': note('ltr-1', 'mrn-9031'),
    'Quillfeather Ida/scan.pdf': 'not a PDF',
    'mrn-9031 photo.pdf': 'not a PDF',
    'Quillfeather.jsonl': note('ltr-2', 'mrn-9031'),
    'broken.pdf': 'not a PDF',
    'shared.csv': table(
      ...Array(2).fill('ltr-3,mrn-9031,,A rash.'),
      ...Array(2).fill('b1,mrn-90310,,A limp.'),
    ),
  });
  const out = (name) => join(scratchFolder(), name);
  await bring(workspace, { 'x.txt': 'Someone takes aspirin.' }, { corpus: 'd' });
  await run(workspace, {
    kind: 'import',
    corpus: 'c',
    paths: ['Quillfeather.jsonl', 'shared.csv'].map((name) => join(folder, name)),
  });
  await run(workspace, { kind: 'tag', paths: [folder], out: out('tagged.jsonl') });
  for (const corpus of ['c', 'd']) {
    await run(workspace, { kind: 'extract', corpus });
    const exporting = { kind: 'export', corpus, model: 'starter', format: 'jsonl' };
    await attempt(workspace, { ...exporting, filter: { text: 'quillfeather' }, out: out('a') });
    await attempt(workspace, { ...exporting, filter: { patient: 'mrn-9031' }, out: out('b') });
    await run(workspace, { ...exporting, out: out('for mrn-9031.jsonl') });
  }
  await run(workspace, { kind: 'audit-export', format: 'csv', patient: 'mrn-9031', out: out('log.csv') });
  const traces = () =>
    ['quillfeather', 'mrn-9031 ', 'mrn-9031"', 'mrn-9031.', 'ltr-'].flatMap((word) =>
      tablesHolding(workspace, word),
    );
  expect(traces()).toEqual(expect.arrayContaining(['jobs', 'import_lines']));

  erase(workspace, patient('mrn-9031'));
  expect(traces()).toEqual([]);
  const [first] = everyJob(workspace);
  expect(first.result.skipped).toMatchObject([{ path: join(folder, 'broken.pdf') }]);
  expect(listImportLines(workspace, { jobId: first.id, ...page }).rows.map(({ item }) => item)).toContain(
    'b1',
  );
  const readable = ['Quillfeather Ida/letter.jsonl', 'Quillfeather.jsonl', 'shared.csv'];
  const later = Object.fromEntries(readable.map((name) => [name, readFileSync(join(folder, name))]));
  expect(await bring(workspace, later)).toMatchObject({ imported: 0, skippedAsDeleted: 4 });
  expect(traces()).toEqual([]);
  expect((await again()).imported).toBe(0);
});

test('by command: ingest skips what was deleted without failing, and brings it back once it is allowed', async () => {
  const { workspace, folder } = await ward();
  async function command(words, ...more) {
    const { status, stdout } = await runCommand([
      '--workspace',
      workspace.access.path,
      '--json',
      ...words.split(' '),
      ...more,
    ]);
    return { status, answer: JSON.parse(stdout || 'null') };
  }
  expect((await command('record delete b1 --corpus c')).status).toBe(2);
  expect((await command('record delete b1 --corpus c --yes')).answer).toMatchObject({
    deleted: ['b1'],
    documents: 1,
  });
  await command('patient delete 5512 --yes');
  expect(await command('ingest --corpus c', folder)).toMatchObject({
    status: 0,
    answer: { imported: 0, skippedAsDeleted: 3 },
  });
  expect((await command('patient deleted')).answer).toMatchObject([{ id: '5512' }]);
  expect((await command('patient allow 5512')).answer).toEqual({ allowed: ['5512'] });
  expect((await command('ingest --corpus c', folder)).answer).toMatchObject({
    imported: 2,
    skippedAsDeleted: 1,
  });
  expect((await command('record allow b1')).status).toBe(0);
  expect(listAudit(workspace, { patient: '5512', ...page }).rows.map(({ action }) => action)).toEqual([
    'changed',
    'deleted',
  ]);
});

test('a watched folder skips a deleted patient, under a new passphrase too, until they are allowed', async () => {
  const [path, passphrase] = [scratchFolder(), 'a long passphrase'];
  const folder = deliver({ 'visits.csv': table(COUGH, OTHER) });
  await using engine = startEngine();
  async function round() {
    const jobs = await vi.waitUntil(
      async () => {
        const all = await engine.call('jobs.list');
        return !all.some(isUnderWay) && all;
      },
      { timeout: 100_000, interval: 50 },
    );
    return jobs.find(({ kind }) => kind === 'ingest').result;
  }
  await engine.call('workspace.create', { path, passphrase });
  await engine.call('watches.add', { request: { kind: 'ingest', corpus: 'c', paths: [folder], threads: 1 } });
  await round();
  await engine.call('patients.delete', { name: '5512' });
  await engine.call('workspace.changePassphrase', { passphrase, newPassphrase: 'another long one' });
  await round();
  deliver({ 'visits.csv': table(COUGH, OTHER, NORMAL) }, folder);
  await engine.call('watches.look', (await engine.call('watches.list'))[0]);
  expect(await round()).toMatchObject({ imported: 0, skippedAsDeleted: 2 });

  const { rows } = await engine.call('deletions.list', page);
  expect(rows).toMatchObject([{ kind: 'patient', name: '5512' }]);
  await engine.call('deletions.lift', rows[0]);
  expect(await round()).toMatchObject({ imported: 2, skippedAsDeleted: 0 });
});
