import { beforeAll, describe, expect, test } from 'vitest';
import { calls } from '../../../electron/contract/calls.ts';
import { corpusId, listCorpora } from '../../../electron/engine/store/corpora.ts';
import { addDocument, viewDocument } from '../../../electron/engine/store/documents.ts';
import { ensureLayer } from '../../../electron/engine/store/layers.ts';
import { countEntities } from '../../../electron/engine/store/queries/entity-counts.ts';
import { listEntities } from '../../../electron/engine/store/queries/entity-list.ts';
import { listDocuments } from '../../../electron/engine/store/queries/search.ts';
import { erase } from '../../../electron/engine/workflows/deletion/deletion.ts';
import { addSpans } from '../../../electron/engine/workflows/pipeline/stored-notes.ts';
import { writeFiles } from '../../support/notes.js';
import { newWorkspace, run } from '../../support/workspace.js';

const notes = {
  'a.txt': 'Chest pain and Ménière’s disease. Chest\npain again.',
  'b.txt': 'Pain in the chest, BP 120/80.',
  'ward-7/c.txt': 'Well.',
};
const workspace = newWorkspace();
const search = (text) =>
  listDocuments(workspace, calls['documents.list'].input.parse({ corpus: 'c', search: text }));

beforeAll(() => run(workspace, { kind: 'import', corpus: 'c', paths: [writeFiles(notes)] }));

describe('search', () => {
  test.each([
    ['', ['a', 'b', 'ward-7/c']],
    ['chest pain', ['a', 'b']],
    ['"chest pain"', ['a']],
    ['“CHEST PAIN”', ['a']],
    ['meniere', ['a']],
    ['dise', ['a']],
    ['"dise"', []],
    ['120/80', ['b']],
    ['bp', ['b']],
    ['ch', []],
    ['WARD-7', ['ward-7/c']],
    ['pain NOT chest', []],
    ['pain" OR (*', []],
    ["%'; --", []],
  ])('%j finds %j', (text, ids) => {
    const { total, rows } = search(text);
    expect([total, rows.map((row) => row.recordId)]).toEqual([ids.length, ids]);
  });

  test('a snippet marks the matches', () => {
    expect(search('chest').rows[1].snippet).toEqual([
      { text: 'Pain in the ', match: false },
      { text: 'chest', match: true },
      { text: ', BP 120/80.', match: false },
    ]);
  });
});

describe('entities', () => {
  let layerId;
  const list = (query) => listEntities(workspace, calls['entities.list'].input.parse({ layerId, ...query }));

  beforeAll(() => {
    layerId = ensureLayer(workspace, {
      corpusId: corpusId(workspace, 'c'),
      kind: 'run',
      name: 'm',
      version: '1',
    });
    addSpans(workspace, layerId, { id: 1, text: notes['a.txt'] }, [
      { start: 0, end: 10, label: 'problem', confidence: 0.9 },
      { start: 15, end: 32, label: 'problem', confidence: 0.4 },
      { start: 34, end: 44, label: 'problem', confidence: 0.7 },
    ]);
    addSpans(workspace, layerId, { id: 2, text: notes['b.txt'] }, [
      {
        start: 0,
        end: 17,
        label: 'site',
        fragments: [
          [0, 4],
          [12, 17],
        ],
        confidence: 0.5,
      },
    ]);
  });

  test.each([
    [{ filter: { labels: ['site'] } }, ['Pain chest']],
    [{ filter: { text: 'MÉNIÈRE' } }, ['Ménière’s disease']],
    [{ filter: { text: '%' } }, []],
    [{ filter: { minConfidence: 0.7 } }, ['Chest pain', 'Chest\npain']],
    [{ order: 'confidence', descending: true, offset: 1, limit: 2 }, ['Chest\npain', 'Pain chest']],
  ])('%j lists %j', (query, texts) => {
    expect(list(query).rows.map((row) => row.text)).toEqual(texts);
  });

  test('a row knows its place', () => {
    expect(list({ offset: 3 })).toMatchObject({
      total: 4,
      rows: [{ documentId: 2, recordId: 'b', before: '', after: ', BP 120/80.' }],
    });
  });

  test('mentions are counted whatever their case and line breaks', async () => {
    const { total, labels, mentions } = await countEntities(workspace, layerId, {});
    expect([total, labels[0], mentions[0]]).toEqual([
      4,
      { label: 'problem', count: 3 },
      { text: 'chest pain', label: 'problem', count: 2 },
    ]);
  });
});

test('a document keeps its patient, date and type', () => {
  const details = { patient: '007', date: '2024-02-29', type: 'Letter' };
  const place = {
    corpusId: corpusId(workspace, 'c'),
    recordId: 'd',
    source: 'd.txt',
    split: null,
    textHash: 'd',
  };
  expect(
    viewDocument(workspace, addDocument(workspace, { id: 'd', text: 'a\0b', ...details }, place)),
  ).toMatchObject({ ...details, text: 'a\0b' });
});

test('deleting a corpus takes its texts, spans and search entries', () => {
  erase(workspace, { kind: 'corpus', name: 'C' });
  expect(listCorpora(workspace)).toEqual([]);
  const counts = ['texts', 'spans', "text_search('pain')"].map((from) =>
    workspace.sql(`SELECT count(*) FROM ${from}`).pluck().get(),
  );
  expect(counts).toEqual([0, 0, 0]);
});
