import { beforeAll, describe, expect, test } from 'vitest';
import { listCorpora } from '../../../electron/engine/store/corpora.ts';
import { findModel, listModels } from '../../../electron/engine/workflows/models/catalogue.ts';
import { deleteNamed } from '../../../electron/engine/workflows/deletion/deletion.ts';
import { bratFolder, inventedNotes, writeFiles } from '../../support/notes.js';
import { attempt, exported, newWorkspace, run, TINY } from '../../support/workspace.js';

const workspace = newWorkspace();
const bring = (corpus, notes, split) =>
  run(workspace, { kind: 'import', corpus, split, paths: [bratFolder(notes)] });
const training = (name, settings, corpus = 'c') => ({
  kind: 'train',
  name,
  corpus,
  recipe: 'stacked-crf',
  embedding: 'v',
  settings: { ...TINY, ...settings },
});
const weightsOf = (name) => findModel(workspace, name).load().arrays;
const testNotes = inventedNotes(6, 3);

beforeAll(async () => {
  await bring('c', inventedNotes(40, 1), 'train');
  await bring('c', inventedNotes(15, 2), 'dev');
  await bring('c', testNotes, 'test');
  await run(workspace, {
    kind: 'embed-train',
    name: 'v',
    method: 'word2vec',
    corpora: ['c'],
    settings: { width: 16, minCount: 1 },
  });
  await run(workspace, training('m', { epochs: 8 }));
});

describe('training', () => {
  test('learns, and its test score comes with no warning', async () => {
    const scores = await run(workspace, { kind: 'evaluate', corpus: 'c', model: 'm' });
    expect(scores).toMatchObject({
      f1: 100,
      documents: 6,
      gold: testNotes.flatMap((note) => note.spans).length,
      warnings: [],
    });
    expect(Object.keys(scores.labels)).toEqual(['problem', 'treatment']);
  });

  test('the same seed gives the same weights, and another seed does not', async () => {
    for (const [name, seed] of [
      ['one', 1],
      ['same', 1],
      ['other', 2],
    ])
      await run(workspace, training(name, { seed, epochs: 1, depth: 2 }));
    expect(weightsOf('same')).toEqual(weightsOf('one'));
    expect(weightsOf('other')).not.toEqual(weightsOf('one'));
  });

  test('stops when its patience runs out, and keeps the best epoch', async () => {
    const { epochs, bestEpoch, validationF1 } = await run(
      workspace,
      training('early', { epochs: 100, patience: 2 }),
    );
    expect(epochs).toBe(bestEpoch + 2);
    await run(workspace, training('exact', { epochs: bestEpoch }));
    expect(weightsOf('early')).toEqual(weightsOf('exact'));
    const onDev = await run(workspace, { kind: 'evaluate', corpus: 'c', model: 'early', split: 'dev' });
    expect(onDev).toMatchObject({
      f1: validationF1,
      warnings: [expect.stringContaining('validated on 15 of these 15')],
    });
  });

  test('one note trains, and a model that finds nothing is saved with a warning', async () => {
    await bring('single', inventedNotes(1, 9));
    expect(await run(workspace, training('lone', { epochs: 2 }, 'single'))).toMatchObject({
      validationF1: null,
      bestEpoch: 2,
      warnings: [
        expect.stringContaining('too few annotations'),
        expect.stringContaining('found no right entity'),
      ],
    });
  });

  test('a cancelled run saves no model', async () => {
    const stop = new AbortController();
    const job = await attempt(workspace, training('cut'), {
      signal: stop.signal,
      onState: ({ progress }) => progress.stage === 'Training' && stop.abort(),
    });
    expect(job.status).toBe('cancelled');
    expect(listModels(workspace).map(({ name }) => name)).not.toContain('cut');
  });

  test.each([
    [{ name: 'M' }, 'already exists'],
    [{ name: 'Starter' }, 'is built in'],
    [{ corpus: 'nowhere' }, 'no corpus named "nowhere"'],
    [{ embedding: 'nothing' }, 'no embedding named "nothing"'],
    [{ embedding: 'mix(v,v)' }, 'takes an ELMo and then word vectors'],
    [{ embedding: 'concat(v)' }, 'is not an embedding'],
  ])('%j is refused: %s', async (change, message) => {
    await expect(run(workspace, { ...training('new'), ...change })).rejects.toThrow(message);
  });

  test('notes that nobody annotated, and test notes, are never trained on', async () => {
    await run(workspace, { kind: 'import', corpus: 'plain', paths: [writeFiles({ 'a.txt': 'Fever.' })] });
    await expect(run(workspace, training('new', {}, 'plain'))).rejects.toThrow('no annotated documents');
    await bring('held', inventedNotes(2, 8), 'test');
    await expect(run(workspace, training('new', {}, 'held'))).rejects.toThrow('none is left to train on');
  });
});

describe('extraction', () => {
  test('shards cover the corpus once, and a second run has nothing to do', async () => {
    const extract = (shard) => run(workspace, { kind: 'extract', corpus: 'c', model: 'm', shard });
    await expect(exported(workspace, { corpus: 'c', model: 'm' })).rejects.toThrow('has not been run');
    const first = await extract({ index: 1, of: 2 });
    expect(await exported(workspace, { corpus: 'c', model: 'm' })).toHaveLength(first.documents);
    const second = await extract({ index: 2, of: 2 });
    expect([first.documents > 0, second.documents > 0, first.documents + second.documents]).toEqual([
      true,
      true,
      61,
    ]);
    expect(await extract()).toMatchObject({ documents: 0, alreadyDone: 61 });

    const found = await exported(workspace, { corpus: 'c', model: 'm', split: 'test' });
    expect(
      found.map(({ entities }) => entities.map(({ start, end, label }) => ({ start, end, label }))),
    ).toEqual(testNotes.map((note) => note.spans));
    expect(
      found
        .flatMap(({ entities }) => entities)
        .every(({ confidence }) => confidence > 0.3 && confidence <= 1),
    ).toBe(true);
  });

  test('WebAssembly scores a model as the default device does', async () => {
    expect(await run(workspace, { kind: 'evaluate', corpus: 'c', model: 'm', device: 'wasm' })).toMatchObject(
      { f1: 100 },
    );
  });

  test("deleting a model takes its run, and leaves people's annotations", () => {
    deleteNamed(workspace, 'model', 'm');
    expect(listCorpora(workspace)[0].layers).toMatchObject([{ kind: 'annotations', documents: 61 }]);
  });
});
