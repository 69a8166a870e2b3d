import { beforeAll, expect, test } from 'vitest';
import { newDraftName } from '../../../electron/contract/learning/teaching.ts';
import { silentMonitor } from '../../../electron/engine/common/monitor.ts';
import { findBundle, listBundles } from '../../../electron/engine/store/bundles.ts';
import { learnedTexts } from '../../../electron/engine/store/safekeeping/learned-texts.ts';
import {
  autoEmbedding,
  withoutNotesHash,
} from '../../../electron/engine/workflows/training/auto-embedding.ts';
import { makeOwnElmo } from '../../../electron/engine/workflows/training/own-elmo.ts';
import { annotatedIn, trainingDocuments } from '../../../electron/engine/workflows/selection.ts';
import { bratFolder, inventedNotes } from '../../support/notes.js';
import { newWorkspace, run } from '../../support/workspace.js';

const workspace = newWorkspace();
const note = (textHash, length) => ({ textHash, length });
const chosen = (training, fields, dev = []) =>
  autoEmbedding(workspace, { name: 'm', recipe: 'auto', ...fields }, { training, dev });
const large = [note('a', 250_000), note('b', 250_000)];

beforeAll(async () => {
  const notes = inventedNotes(9, 1);
  for (const [split, some] of Object.entries({ train: notes.slice(0, 8), test: notes.slice(8) }))
    await run(workspace, { kind: 'import', corpus: 'c', split, paths: [bratFolder(some)] });
});

test('auto adds an ELMo only for a large corpus, and never against a choice', () => {
  const { embedding, elmo } = chosen(large);
  expect(elmo).toEqual({ name: expect.stringMatching(/^starter-elmo-[\da-f]{8}$/), notes: large });
  expect(embedding).toBe(`concat(starter,${elmo.name})`);
  expect(chosen([note('a', 499_999)], {}, large)).toEqual({});
  expect(chosen(large, { embedding: 'starter' })).toEqual({ embedding: 'starter' });
  expect(chosen(large, { from: 'mine' })).toEqual({});
  expect(chosen(large, { recipe: 'char-cnn' })).toEqual({});
});

test('the same notes give the same ELMo in any order, and other notes another', () => {
  const [first, grown] = [chosen(large), chosen(large, {}, [note('c', 10)])];
  expect(chosen(large.toReversed()).embedding).toBe(first.embedding);
  expect(grown.embedding).not.toBe(first.embedding);
  expect(withoutNotesHash(grown.embedding)).toBe('concat(starter,starter-elmo)');
});

test('the ELMo is not tuned on a copy of a test note', () => {
  const copy = note(annotatedIn(workspace, 'c').find(({ split }) => split === 'test').textHash, 500_000);
  expect(chosen([...large, copy]).elmo.notes).toEqual(large);
  expect(chosen([copy])).toEqual({ embedding: 'concat(starter,starter-elmo)' });
});

test('a draft reads the built-in ELMo as it is', () => {
  expect(chosen(large, { name: newDraftName() })).toEqual({ embedding: 'concat(starter,starter-elmo)' });
});

test('the ELMo is made once, names the notes that it read, and leaves the job to the tagger', async () => {
  const notes = trainingDocuments(workspace, 'c').training;
  const heard = { progress: 0, point: 0 };
  const monitor = { ...silentMonitor, progress: async () => heard.progress++, point: () => heard.point++ };
  const make = () =>
    makeOwnElmo({ workspace, jobId: 99, monitor }, { name: 'own', notes }, { corpus: 'c', threads: 1 });
  await make();
  const { id, summary } = findBundle(workspace, 'embedding', 'own');
  const perplexities = summary.curve.flatMap(({ perplexity }) => perplexity ?? []);
  expect(perplexities.at(-1)).toBeLessThan(perplexities[0]);
  expect(learnedTexts(workspace, id).sort()).toEqual(notes.map(({ textHash }) => textHash).sort());
  expect([listBundles(workspace, 'checkpoint'), heard.point]).toEqual([[], 0]);

  heard.progress = 0;
  await make();
  expect(heard.progress).toBe(0);
});
