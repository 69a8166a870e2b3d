// A batch leaves nothing for the first page after it to index.
import { join } from 'node:path';
import { beforeAll, expect, test, vi } from 'vitest';
import { calls } from '../../../electron/contract/calls.ts';
import { builtInRules } from '../../../electron/engine/clinical/built-in-rules.ts';
import { noteIndex } from '../../../electron/engine/store/block-index/note-index.ts';
import { spanIndex } from '../../../electron/engine/store/block-index/span-index.ts';
import { listEntities } from '../../../electron/engine/store/queries/entity-list.ts';
import { writeFiles } from '../../support/notes.js';
import { scratchFolder } from '../../support/shared.js';
import { newWorkspace, run } from '../../support/workspace.js';

const [workspace, corpus] = [newWorkspace(), 'c'];
const table = 'id,date,text\n1,2024-03-01,She has no fever.\n2,2024-03-02,He takes aspirin.\n';
const paths = [writeFiles({ 'notes.csv': table })];
let layerId;

function firstPage(own, id) {
  using ofSpans = vi.spyOn(spanIndex, 'build');
  using ofNotes = vi.spyOn(noteIndex, 'build');
  const query = calls['entities.list'].input.parse({ layerId: id, filter: { from: '2024-01-01' } });
  const found = listEntities(own, query).rows.map(({ text, assertion }) => `${text} ${assertion}`);
  return { found, indexesBuilt: ofSpans.mock.calls.length + ofNotes.mock.calls.length };
}

beforeAll(async () => {
  await run(workspace, { kind: 'import', corpus, paths });
  ({ layerId } = await run(workspace, { kind: 'extract', corpus }));
});

test('after an extraction', () => {
  expect(firstPage(workspace, layerId)).toEqual({
    found: ['fever absent', 'aspirin present'],
    indexesBuilt: 0,
  });
});

test('after a merge of results', async () => {
  const [other, out] = [newWorkspace(), join(scratchFolder(), 'all.chartmark-results')];
  await run(workspace, { kind: 'results-export', corpus, out });
  await run(other, { kind: 'import', corpus, paths });
  await run(other, { kind: 'results-merge', corpus, paths: [out] });
  const merged = other.sql("SELECT id FROM layers WHERE kind = 'run'").pluck().get();
  expect(firstPage(other, merged)).toEqual({ found: ['fever absent', 'aspirin present'], indexesBuilt: 0 });
});

test('after new rules', async () => {
  await run(workspace, { kind: 'rules', rules: { ...builtInRules, cues: [] } });
  expect(firstPage(workspace, layerId)).toEqual({
    found: ['fever present', 'aspirin present'],
    indexesBuilt: 0,
  });
});
