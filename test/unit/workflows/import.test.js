import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { listCorpora } from '../../../electron/engine/store/corpora.ts';
import { listImportLines } from '../../../electron/engine/store/import/import-lines.ts';
import { writeFiles } from '../../support/notes.js';
import { describeWithSharedData, scratchFolder, sharedData } from '../../support/shared.js';
import { exported, newWorkspace, run } from '../../support/workspace.js';

const TEXT = 'Fever and cough.';
const FEVER = 'T1\tproblem 0 5\tFever\n';
const COUGH = 'T2\tproblem 10 15\tcough\n';

function setUp() {
  const workspace = newWorkspace();
  const bring = async (paths, options) => {
    const summary = await run(workspace, { kind: 'import', corpus: 'c', paths: [paths].flat(), ...options });
    const { rows } = listImportLines(workspace, { jobId: summary.jobId, offset: 0, limit: 100 });
    return {
      ...summary,
      remarks: rows.filter((line) => line.subject === 'record').map((line) => line.reason),
      rows,
    };
  };
  const mentions = async (request) =>
    Object.fromEntries(
      (await exported(workspace, { corpus: 'c', ...request })).map(({ id, entities }) => [
        id,
        entities.map((entity) => entity.text),
      ]),
    );
  return { workspace, bring, mentions };
}

test('one bad file does not stop the rest, and every file and span is accounted for', async () => {
  const { bring, mentions } = setUp();
  const folder = writeFiles({
    'deep/er/a.txt': TEXT,
    'deep/er/a.ann': `${FEVER}T2\tproblem 10 15\trash\n`,
    'alone.ann': FEVER,
    'scan.pdf': '%PDF-1.4',
  });
  const summary = await bring(folder);
  expect(summary).toMatchObject({ imported: 1, spans: { read: 3, kept: 1, repaired: 0, dropped: 2 } });
  expect(summary.skipped.map(({ path }) => path)).toEqual([
    join(folder, 'alone.ann'),
    join(folder, 'scan.pdf'),
  ]);
  expect(summary.rows.map(({ subject, outcome }) => `${subject} ${outcome}`)).toEqual([
    'file dropped',
    'span dropped',
    'file dropped',
    'file kept',
  ]);
  expect(await mentions()).toEqual({ 'deep/er/a': ['Fever'] });
});

test('importing again changes nothing, with or without the annotation file', async () => {
  const { workspace, bring, mentions } = setUp();
  const folder = writeFiles({ 'a.txt': TEXT, 'a.ann': FEVER });
  await bring(folder, { split: 'dev' });
  const before = listCorpora(workspace);
  for (const again of [folder, writeFiles({ 'a.txt': TEXT })]) {
    expect(await bring(again)).toMatchObject({ imported: 0, unchanged: 1, updated: 0, remarks: [] });
  }
  expect(listCorpora(workspace)).toEqual(before);
  expect(await mentions()).toEqual({ a: ['Fever'] });
});

test('a changed text is a new version, with the annotations that its own file gives it', async () => {
  const { bring, mentions } = setUp();
  const folder = writeFiles({ 'a.txt': TEXT, 'a.ann': FEVER });
  await bring(folder);
  writeFiles({ 'a.txt': `No ${TEXT}`, 'a.ann': '' }, folder);
  expect(await bring(folder)).toMatchObject({
    imported: 1,
    remarks: [expect.stringContaining('"a" is a new version')],
  });
  expect(await bring(folder)).toMatchObject({ imported: 0, unchanged: 1 });
  expect(await mentions()).toEqual({ a: [] });
});

test('changed annotations replace the earlier ones, which are kept in a layer and reported', async () => {
  const { workspace, bring, mentions } = setUp();
  const folder = writeFiles({ 'a.txt': TEXT, 'a.ann': FEVER });
  await bring(folder);
  writeFiles({ 'a.ann': COUGH }, folder);
  expect(await bring(folder)).toMatchObject({
    updated: 1,
    remarks: [expect.stringContaining('earlier ones are kept')],
  });
  const earlier = listCorpora(workspace)[0].layers.find((layer) => layer.kind === 'aside');
  expect([await mentions(), await mentions({ layerId: earlier.id })]).toEqual([
    { a: ['cough'] },
    { a: ['Fever'] },
  ]);
});

test('two annotated copies of one note are both kept, and stay as they are in any order', async () => {
  const { bring, mentions } = setUp();
  const root = writeFiles({ '2/a.txt': TEXT, '2/a.ann': FEVER, '3/a.txt': TEXT, '3/a.ann': COUGH });
  const folders = [join(root, '2'), join(root, '3')];
  expect(await bring(folders)).toMatchObject({ imported: 2 });
  expect(await bring(folders)).toMatchObject({ imported: 0, unchanged: 2, updated: 0 });
  expect(await mentions()).toEqual({ a: ['Fever'], 'a~2': ['cough'] });

  // A third, read first, is not a newer version of a record that is itself in this import.
  writeFiles({ '1/a.txt': TEXT, '1/a.ann': FEVER + COUGH }, root);
  expect(await bring([join(root, '1'), ...folders])).toMatchObject({ imported: 1, unchanged: 2, updated: 0 });
  expect(await mentions()).toEqual({ a: ['Fever'], 'a~2': ['cough'], 'a~3': ['Fever', 'cough'] });
});

test('a record that a file repeats is stored once, and its spans count as dropped', async () => {
  const record = '1|t|Fever\n1|a|None.\n1\t0\t5\tFever\tDisease\tD1\n\n';
  const summary = await setUp().bring(writeFiles({ 'p.txt': record + record }));
  expect(summary).toMatchObject({ imported: 1, unchanged: 1, spans: { read: 2, kept: 1, dropped: 1 } });
});

test('a move to another split is reported', async () => {
  const { bring } = setUp();
  const folder = writeFiles({ 'a.txt': TEXT });
  await bring(folder, { split: 'train' });
  expect(await bring(folder, { split: 'test' })).toMatchObject({
    updated: 1,
    remarks: ['It moved from the train split to the test split.'],
  });
});

test('an import with nothing readable leaves no corpus', async () => {
  const { workspace, bring } = setUp();
  await bring(writeFiles({ 'alone.ann': FEVER }));
  await expect(bring(scratchFolder())).rejects.toThrow('There are no files');
  expect(listCorpora(workspace)).toEqual([]);
});

describeWithSharedData('through the workspace', () => {
  const collapse = (text) => text.replace(/\s+/g, ' ').trim();
  const comparable = ({ text, entities }) => [
    collapse(text),
    entities.map((entity) => `${entity.label} ${collapse(entity.text)}`).sort(),
  ];
  const cases = [
    'crlf-offsets-count-lf',
    'lf-offsets-count-crlf',
    'bom-in-both',
    'emoji',
    'encodings',
    'fragments-and-relations',
    'empty-notes',
    'conll-iob1',
    'conll-bioes',
  ];

  test.each(cases)('%s is exported as expected', async (name) => {
    const { workspace, bring } = setUp();
    const { documents } = JSON.parse(readFileSync(join(sharedData, 'awkward/expected.json'), 'utf8'))[name];
    await bring(join(sharedData, 'awkward', name));
    expect((await exported(workspace, { corpus: 'c' })).map(comparable)).toEqual(documents.map(comparable));
  });

  test("NCBI-disease's test set comes back from brat with the same spans", async () => {
    const { workspace, bring } = setUp();
    const out = join(scratchFolder(), 'brat');
    expect(
      (await bring(join(sharedData, 'labelled/ncbi-disease/pubtator/NCBItestset_corpus.txt'))).spans,
    ).toMatchObject({ read: 960, dropped: 0 });
    await run(workspace, { kind: 'export', corpus: 'c', format: 'brat', out });
    await bring(out, { corpus: 'again' });
    const sorted = async (corpus) =>
      (await exported(workspace, { corpus })).sort((a, b) => a.id.localeCompare(b.id));
    expect(await sorted('again')).toEqual(await sorted('c'));
  });
});
