import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { findModel, listEmbeddings } from '../../../electron/engine/workflows/models/catalogue.ts';
import { deleteNamed } from '../../../electron/engine/workflows/deletion/deletion.ts';
import { EmbeddingInspector } from '../../../electron/engine/workflows/embeddings/inspect-embedding.ts';
import { bratFolder, inventedNotes, writeFiles } from '../../support/notes.js';
import { scratchFolder } from '../../support/shared.js';
import { attempt, newWorkspace, run, TINY } from '../../support/workspace.js';

const workspace = newWorkspace();
const inspector = new EmbeddingInspector(workspace, { threads: 1 });
const embedding = (name, method, settings, corpora = ['c']) => ({
  kind: 'embed-train',
  name,
  method,
  corpora,
  settings,
});
const show = (name, text) => inspector.show({ name, text, state: 'primed' });
const names = () => listEmbeddings(workspace).map(({ name }) => name);

beforeAll(async () => {
  await run(workspace, { kind: 'import', corpus: 'c', paths: [bratFolder(inventedNotes(25))] });
  await run(workspace, embedding('words', 'word2vec', { width: 8, minCount: 1 }));
  await run(workspace, embedding('elmo', 'elmo', { width: 16, epochs: 1 }));
});

test('an embedding learns from no test note, nor from a copy of one in another corpus', async () => {
  const held = writeFiles({ 'held.txt': 'Zymurgitis today.' });
  await run(workspace, { kind: 'import', corpus: 'task', split: 'test', paths: [held] });
  await run(workspace, {
    kind: 'import',
    corpus: 'pool',
    paths: [held, writeFiles({ 'free.txt': 'Quixotosis today.' })],
  });
  await run(
    workspace,
    embedding('clean', 'glove', { width: 8, minCount: 1, epochs: 1 }, ['c', 'task', 'pool']),
  );
  const { frequentUnknown } = await inspector.coverage({ name: 'clean', corpus: 'pool' });
  expect(frequentUnknown).toEqual([{ word: 'zymurgitis', count: 1 }]);
  await expect(run(workspace, embedding('none', 'word2vec', {}, ['task']))).rejects.toThrow(
    'is a test document',
  );
});

test.each(['words', 'elmo'])('%s is the same after export and import', async (name) => {
  const out = join(scratchFolder(), name);
  const { warnings } = await run(workspace, { kind: 'embed-export', name, out });
  await run(workspace, { kind: 'embed-import', name: `${name} again`, path: out });
  expect(await show(`${name} again`, 'chest pain')).toEqual(await show(name, 'chest pain'));
  expect(warnings).toEqual([expect.stringContaining("patients' names")]);
});

test('show takes tokens exactly as typed', async () => {
  const { tokens, layers } = await show('words', 'pain  Pain');
  expect([tokens, layers[0].map((vector) => vector.some(Boolean))]).toEqual([
    ['pain', 'Pain'],
    [true, false],
  ]);
  expect((await show('elmo', 'a b')).layers.map((layer) => layer.map((vector) => vector.length))).toEqual(
    Array(3).fill([16, 16]),
  );
});

test('a failed or cancelled job leaves no embedding', async () => {
  const before = names();
  const stop = new AbortController();
  const onState = ({ progress }) => progress.stage === 'Training' && stop.abort();
  const cancelled = await attempt(workspace, embedding('cut', 'fasttext', { width: 8 }), {
    signal: stop.signal,
    onState,
  });
  const failed = await attempt(workspace, embedding('rare', 'word2vec', { minCount: 1000 }));
  expect([cancelled.status, failed.error.message, names()]).toEqual([
    'cancelled',
    expect.stringContaining('"c" has 0 words'),
    before,
  ]);
});

test('only an ELMo can be tuned, and tuning makes a new one', async () => {
  const tuning = { kind: 'embed-tune', name: 'tuned', corpora: ['c'], settings: { epochs: 2 } };
  await expect(run(workspace, { ...tuning, elmo: 'words' })).rejects.toThrow('Only an ELMo');
  const { perplexity, perplexityBefore } = await run(workspace, { ...tuning, elmo: 'elmo' });
  expect(perplexity).toBeLessThan(perplexityBefore);
  expect(await show('tuned', 'pain')).not.toEqual(await show('elmo', 'pain'));
});

test('a mixture of widths that do not divide is refused', async () => {
  await run(workspace, embedding('odd', 'word2vec', { width: 5, minCount: 1, epochs: 1 }));
  await expect(
    run(workspace, { kind: 'train', name: 'x', corpus: 'c', embedding: 'mix(elmo,odd)' }),
  ).rejects.toThrow('not a multiple of the 5');
});

test('a model over a combination shows its mixture, and runs after its embeddings are deleted', async () => {
  for (const [name, expression] of [
    ['mixed', ' Mix( elmo , words )'],
    ['joined', 'concat(elmo,words)'],
  ]) {
    await run(workspace, {
      kind: 'train',
      name,
      corpus: 'c',
      recipe: 'stacked-crf',
      embedding: expression,
      settings: { ...TINY, epochs: 10 },
    });
  }
  for (const name of ['elmo', 'words']) deleteNamed(workspace, 'embedding', name);
  const { embedding: expression, mixture } = findModel(workspace, 'mixed').summary;
  expect([expression, mixture.length]).toEqual(['mix(elmo,words)', 4]);
  expect(mixture.reduce((sum, { weight }) => sum + weight, 0)).toBeCloseTo(1);
  expect(mixture[3].weight).toBeGreaterThan(0.25);
  for (const model of ['mixed', 'joined'])
    expect((await run(workspace, { kind: 'evaluate', corpus: 'c', model })).f1).toBeGreaterThan(90);
});
