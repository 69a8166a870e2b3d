// No file is destroyed: only an earlier export of the same format is replaced unasked, and a backup or key never.
import { appendFileSync, chmodSync, cpSync, globSync, readdirSync, readFileSync } from 'node:fs';
import { statSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { writers } from '../../../electron/engine/formats/formats.ts';
import { builtInRules } from '../../../electron/engine/clinical/built-in-rules.ts';
import { writeDocuments } from '../../../electron/engine/formats/write.ts';
import { writeRules } from '../../../electron/engine/workflows/extraction/rules.ts';
import { runCommand } from '../../support/command.js';
import { writeFiles } from '../../support/notes.js';
import { scratchFolder } from '../../support/shared.js';
import { warfarinNotes } from '../../support/warfarin-notes.js';
import { newWorkspace, run } from '../../support/workspace.js';

const PASSPHRASE = 'a quiet ward at night';
const workspace = newWorkspace(PASSPHRASE);
const source = warfarinNotes();
beforeAll(() => run(workspace, { kind: 'import', corpus: 'c', paths: [source] }));

const fresh = (name = 'out') => join(scratchFolder(), name);
const fileWith = (content, name = 'file') => join(writeFiles({ [name]: content }), name);
const exporting = (format, out, more) =>
  run(workspace, { kind: 'export', corpus: 'c', format, out, ...more });
const below = (out) => [out, ...globSync('**', { cwd: out }).map((name) => join(out, name))];
const filesOf = (out) =>
  statSync(out).isFile() ? [out] : below(out).filter((path) => statSync(path).isFile());
const contents = (out) => filesOf(out).map((path) => readFileSync(path, 'latin1'));

async function expectKept(path, code, work) {
  const before = contents(path);
  await expect(work()).rejects.toMatchObject({ code });
  expect(contents(path)).toEqual(before);
}

describe.each(writers.map(({ name }) => name))('an earlier %s export', (format) => {
  const narrower = { filter: { text: 'vomiting' }, allNotes: true };

  it('is replaced unasked, by files that are private to their owner', async () => {
    const out = fresh('new/out');
    await exporting(format, out);
    const before = contents(out);
    for (const path of filesOf(out)) chmodSync(path, 0o644);
    await exporting(format, out, narrower);
    expect(contents(out)).not.toEqual(before);
    expect(below(dirname(out)).filter((path) => statSync(path).mode & 0o077)).toEqual([]);
  });

  it('is kept once somebody has changed it, until that is allowed', async () => {
    const out = fresh();
    await exporting(format, out);
    appendFileSync(filesOf(out).at(-1), 'reviewed by hand\n');
    await expectKept(out, 'already-exists', () => exporting(format, out));
    await exporting(format, out, { overwrite: true });
    expect(contents(out).join()).not.toContain('reviewed by hand');
  });
});

it.each([
  ...['jsonl', 'csv', 'xlsx', 'conll', 'omop', 'fhir'].map((format) => ({
    kind: 'export',
    corpus: 'c',
    format,
  })),
  { kind: 'export', corpus: 'c', format: 'csv', rows: 'patients' },
  { kind: 'export', corpus: 'c', format: 'xlsx', rows: 'medications' },
  { kind: 'audit-export', format: 'csv' },
  { kind: 'audit-export', format: 'jsonl' },
])('%j is known by its contents where it has no receipt, as after an upgrade', async (request) => {
  const [first, out] = [fresh(), fresh()];
  await run(workspace, { ...request, out: first });
  cpSync(first, out, { recursive: true });
  await run(workspace, { ...request, out, rows: undefined, filter: { text: 'vomiting' } });
  expect(contents(out)).not.toEqual(contents(first));
});

it('a folder holds no note of the export that it replaces, and adds to one of other notes', async () => {
  const out = writeFiles({ 'annotation.conf': 'Mine.' });
  const notes = () => globSync('*.txt', { cwd: out }).sort();
  await exporting('brat', out);
  appendFileSync(join(out, 'relative.ann'), 'T9\tproblem 4 10\tmother\n');
  const narrowed = (more) => exporting('brat', out, { filter: { patient: 'B' }, ...more });
  await expectKept(out, 'already-exists', narrowed);
  expect((await narrowed({ overwrite: true })).losses.join()).toContain('Removed from the folder: 8 files');
  expect(notes()).toEqual(['stops.txt', 'took.txt']);
  expect((await narrowed({ filter: { patient: 'A' } })).losses.join()).toContain('also holds 4 files');
  expect(notes()).toEqual(['stops.txt', 'takes.txt', 'took.txt']);
  await narrowed();
  expect([notes(), readdirSync(out).length]).toEqual([['stops.txt', 'took.txt'], 5]);
});

describe('any other file', () => {
  it.each([
    ['csv', 'id,patient,date,type,text\r\n1,A,2025-01-02,Clinic,Well.\r\n'],
    ['csv', '\uFEFFid,patient,date,type,start,end,text,label,my verdict\r\n'],
    ['jsonl', '{"id":"1","text":"Flu.","entities":[{"start":0,"end":3,"text":"Flu","label":"problem"}]}\n'],
    ['conll', '-DOCSTART- -X- O O\n\nFlu B-problem\n'],
    ['xlsx', 'Not a workbook.'],
  ])('is kept from %s: %j', async (format, content) => {
    const out = fileWith(content, `notes.${format}`);
    await expectKept(out, 'already-exists', () => exporting(format, out));
    await exporting(format, out, { overwrite: true });
    expect(readFileSync(out, 'utf8')).not.toBe(content);
  });

  it("is kept: another format's export, a workbook of notes, and a site's own OMOP table", async () => {
    const out = fresh();
    await exporting('jsonl', out);
    await expectKept(out, 'already-exists', () => exporting('csv', out));
    const header = ['id', 'patient', 'date', 'type', 'title', 'text'].map((value) => ({ value }));
    writeFileSync(out, await writeWorkbook([header]).toBuffer());
    await expectKept(out, 'already-exists', () => exporting('xlsx', out));
    const site = writeFiles({ 'NOTE.csv': 'note_id,person_id,note_date\r\n1,2,2025-01-02\r\n' });
    await expectKept(site, 'already-exists', () => exporting('omop', site));
    expect(readdirSync(site)).toEqual(['NOTE.csv']);
  });

  it("is kept if notes were imported from it, though it is another site's export", async () => {
    const [theirs, out] = [fresh(), fresh('sent.jsonl')];
    await exporting('jsonl', theirs);
    cpSync(theirs, out);
    await run(workspace, { kind: 'import', corpus: 'sent', paths: [out] });
    await expectKept(out, 'already-exists', () => exporting('jsonl', out));
  });

  it.each([
    { kind: 'model-export', model: 'starter' },
    { kind: 'embed-export', name: 'starter' },
    { kind: 'audit-export', format: 'jsonl' },
    { kind: 'tag', paths: [warfarinNotes()] },
    { kind: 'backup' },
  ])('is kept from %j', (request) =>
    expectKept(source, 'already-exists', () => run(workspace, { ...request, out: source })),
  );

  it('is kept if it appears while the export is being written', async () => {
    const out = fresh();
    function* documents() {
      yield { id: 'n', text: 'Well.', spans: [] };
      writeFileSync(out, 'Mine.');
    }
    await expect(writeDocuments('jsonl', documents(), out)).rejects.toMatchObject({ code: 'already-exists' });
    expect(contents(dirname(out))).toEqual(['Mine.']);
  });

  it('is kept if it is a file of rules that was edited', async () => {
    const out = fresh();
    await writeRules(builtInRules, { out });
    await writeRules({ ...builtInRules, sections: [] }, { out });
    writeFileSync(out, readFileSync(out, 'utf8').replace('denies', 'disowns'));
    await expectKept(out, 'already-exists', () => writeRules(builtInRules, { out }));
  });

  it('is replaced if it is empty, as from mktemp', async () => {
    expect(await exporting('csv', fileWith(''))).toMatchObject({ documents: 6 });
  });
});

describe('backups and keys', () => {
  const passphraseFile = fileWith(PASSPHRASE);
  const command = (...words) =>
    runCommand(['--workspace', workspace.access.path, '--passphrase-file', passphraseFile, ...words]);

  it('are never replaced, under any name', async () => {
    const [backup, sheet, key, link] = [fresh('b.bak'), fresh(), fresh(), fresh()];
    await run(workspace, { kind: 'backup', out: backup });
    expect(await command('recovery-key', '--out', sheet)).toMatchObject({ status: 0 });
    cpSync(join(workspace.access.path, 'workspace.key'), key);
    symlinkSync(backup, link);
    for (const out of [backup, sheet, key, link, fileWith('Cut short.', 'old.chartmark-backup')]) {
      await expectKept(out, 'protected', () => exporting('csv', out, { overwrite: true }));
      await expectKept(out, 'protected', () => run(workspace, { kind: 'backup', out, overwrite: true }));
    }
    const keys = () => [sheet, join(workspace.access.path, 'workspace.key')].flatMap(contents);
    const before = keys();
    expect(await command('recovery-key', '--out', sheet, '--overwrite')).toMatchObject({ status: 1 });
    expect(keys()).toEqual(before);
  });

  it('include the passphrase file, and a key file that a workspace does not have', async () => {
    const { status, stderr } = await command('rules', 'export', '--out', passphraseFile, '--overwrite');
    expect([status, readFileSync(passphraseFile, 'utf8')]).toEqual([1, PASSPHRASE]);
    expect(stderr).toContain('is the passphrase file');
    const stray = join(newWorkspace().access.path, 'workspace.key');
    await expect(exporting('csv', stray)).rejects.toMatchObject({ code: 'usage' });
  });

  it.each(['nightly', 'nightly.d/'])('are each kept in the folder %s, which was missing', async (name) => {
    const out = `${scratchFolder()}/${name}`;
    expect((await command('backup', '--out', out)).stderr).toContain('was not there');
    await Promise.all([1, 2].map(() => run(workspace, { kind: 'backup', out })));
    expect(readdirSync(out)).toEqual(Array(3).fill(expect.stringMatching(/^20.*\.chartmark-backup$/)));
  });
});
