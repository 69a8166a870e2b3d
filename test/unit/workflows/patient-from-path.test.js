import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { patientPattern } from '../../../electron/contract/importing.ts';
import { listImportLines } from '../../../electron/engine/store/import/import-lines.ts';
import { findNewFiles } from '../../../electron/engine/workflows/import/new-files.ts';
import { previewPaths } from '../../../electron/engine/workflows/import/path-preview.ts';
import { bring, hl7, patientsIn } from '../../support/formats/patient-files.js';
import { scratchFolder } from '../../support/shared.js';
import { newWorkspace, parseLines, run } from '../../support/workspace.js';
import { zipOf } from '../formats/makers.js';
import { documentsOf, folderWith, readAll } from '../formats/support.js';

const NOTE = 'Her ankle is swollen.';
const named = (...names) => Object.fromEntries(names.map((name) => [name, NOTE]));
const patientsOf = async (path, patientFrom) =>
  documentsOf(await readAll(path, { patientFrom })).map(({ patient }) => patient ?? null);

test.each([
  [
    '{patient}/*.txt',
    ['007/a.TXT', '007/letters/b.txt', '8 b/a.txt', 'stray.txt'],
    ['007', null, '8 b', null],
  ],
  ['{Patient}\\**', ['007/a.txt', '007/letters/b.txt'], ['007', '007']],
  ['{patient}/', ['007/letters/b.txt'], ['007']],
  ['./*/{patient}/*', ['2023/007/a.txt'], ['007']],
  ['{patient}_*.txt', ['007_first_visit.txt', 'may/9_x.txt', 'other.txt'], ['007', '9', null]],
  ['*-{patient}', ['letter-007.txt'], ['007']],
  ['({patient}) +*.txt', ['(007) +x.txt', '007 x.txt'], ['007', null]],
])('%s', async (pattern, names, expected) => {
  expect(await patientsOf(folderWith(named(...names)), pattern)).toEqual(expected);
});

test("a patient's own folder, one of its files, or an archive can be what is imported", async () => {
  const folder = folderWith({
    ...named('007/a.txt', 'inbox/a.txt'),
    'all.zip': zipOf(named('9/a.txt', 'b.txt')),
  });
  const of = (path, pattern = '{patient}/*.txt') => patientsOf(join(folder, path), pattern);
  expect(await of('007')).toEqual(['007']);
  expect(await of('007/a.txt')).toEqual(['007']);
  expect(await of('inbox')).toEqual([null]);
  expect(await of('all.zip')).toEqual(['9', null]);
  expect(await of('inbox', 'inbox/{patient}.txt')).toEqual(['a']);
});

test("a note's own patient is kept, and a file that does not fit is reported", async () => {
  const workspace = newWorkspace();
  const files = { '5/a.txt': NOTE, '5/b.hl7': hl7('b', '71'), 'c.txt': NOTE };
  const { warnings, jobId } = await bring(workspace, files, { patientFrom: '{patient}/*' });
  expect(patientsIn(workspace)).toEqual({ '5/a': '5', b: '71', c: null });
  expect(warnings).toEqual([expect.stringMatching(/does not fit.* 1 note/)]);
  const { rows } = listImportLines(workspace, { jobId, outcome: 'repaired', offset: 0, limit: 9 });
  expect(rows).toMatchObject([
    { item: 'b', reason: expect.stringContaining('names another patient') },
    { item: 'c', reason: expect.stringContaining('does not fit') },
  ]);
  expect(await previewPaths({ paths: [folderWith(files)], patientFrom: '{patient}/*.txt' })).toMatchObject({
    files: 3,
    fitting: 1,
    examples: [{ file: '5/a.txt', patient: '5' }, { patient: null }, { file: 'c.txt', patient: null }],
  });
});

test('ingest reads its files again when it is given a pattern', async () => {
  const [workspace, paths] = [newWorkspace(), [folderWith(named('5/a.txt'))]];
  const request = { kind: 'ingest', corpus: 'c', paths };
  await run(workspace, request);
  expect(await findNewFiles(workspace, request)).toMatchObject({ known: 1 });
  await run(workspace, { ...request, patientFrom: '{patient}/*' });
  expect(Object.values(patientsIn(workspace))).toContain('5');
});

test('tag tells people apart too, though it writes each note before it reads the next', async () => {
  const out = join(scratchFolder(), 'out.jsonl');
  const paths = [
    folderWith({ '5/x.txt': NOTE, 'a.hl7': hl7('a', '71^^^ASHBY'), 'b.hl7': hl7('b', '71^^^BRAY') }),
  ];
  await run(newWorkspace(), {
    kind: 'tag',
    model: 'starter',
    format: 'jsonl',
    paths,
    out,
    patientFrom: '{patient}/*',
  });
  expect(parseLines(readFileSync(out, 'utf8')).map(({ patient }) => patient)).toEqual([
    '5',
    '71@ASHBY',
    '71@BRAY',
  ]);
});

test.each(['*.txt', '{patient}/{patient}.txt', '*a*a*a*a*a*{patient}'])('%s is refused', (pattern) => {
  expect(patientPattern.safeParse(pattern).success).toBe(false);
});
