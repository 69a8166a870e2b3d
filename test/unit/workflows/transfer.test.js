import { beforeAll, describe, expect, test } from 'vitest';
import { jobRequest } from '../../../electron/contract/jobs.ts';
import { nestedArrays } from '../../../electron/engine/common/bundle.ts';
import { silentMonitor } from '../../../electron/engine/common/monitor.ts';
import { lastGoodEpoch } from '../../../electron/engine/taggers/training/loop.ts';
import { findModel } from '../../../electron/engine/workflows/models/catalogue.ts';
import { trainTagger } from '../../../electron/engine/workflows/training/train-tagger.ts';
import { bratFolder, inventedNotes } from '../../support/notes.js';
import { exported, newWorkspace, run, TINY } from '../../support/workspace.js';

const workspace = newWorkspace();
const SIZES = { ...TINY, characterFilters: 4, characterSlots: 8 };
/** Too small to move a float, so that the saved weights are the starting ones. */
const STILL = { learningRate: 1e-30, epochs: 1, averageWeights: false, seed: 7 };

const request = (name, fields = {}, settings = {}) => ({
  ...{ kind: 'train', name, corpus: 'target', recipe: 'char-cnn', ...fields },
  settings: { epochs: 1, ...settings },
});
const train = (...given) => run(workspace, request(...given));
const fresh = { embedding: 'v', from: 'none' };
const weightsOf = (name) => nestedArrays('weights', findModel(workspace, name).load().arrays);
const renamed = (notes, names) =>
  notes.map((note) => ({
    ...note,
    spans: note.spans.map((span) => ({ ...span, label: names[span.label] })),
  }));

beforeAll(async () => {
  const bring = (corpus, notes) => run(workspace, { kind: 'import', corpus, paths: [bratFolder(notes)] });
  await bring('source', inventedNotes(12, 1));
  await bring('target', renamed(inventedNotes(4, 2), { problem: 'problem', treatment: 'drug' }));
  for (const [name, seed] of [
    ['v', 1],
    ['w', 2],
  ]) {
    const settings = { width: 8, minCount: 1, seed };
    await run(workspace, { kind: 'embed-train', name, method: 'word2vec', corpora: ['source'], settings });
  }
  await train('source', { ...fresh, corpus: 'source' }, { ...SIZES, epochs: 2, decoder: 'crf' });
  await train('plain', { ...fresh, corpus: 'source', recipe: 'stacked-crf' }, { ...TINY, epochs: 1 });
  await train('untaught', fresh, { ...SIZES, ...STILL, decoder: 'crf' });
});

describe('each mode copies exactly its layers', () => {
  test.each([
    ['all', /^(input|characters|lstm)/],
    ['bilstm', /^(input|lstm)/],
    ['all-but-bilstm', /^(input|characters)/],
  ])('%s', async (layers, copied) => {
    const { from } = await train(layers, { from: 'source', layers }, { ...STILL, decoder: 'crf' });
    expect(from).toEqual({ model: 'source', layers });
    const [source, untaught] = [weightsOf('source'), weightsOf('untaught')];
    for (const [name, values] of Object.entries(weightsOf(layers))) {
      if (layers === 'all' && /^(emission|crf)/.test(name)) continue;
      const expected = [...(copied.test(name) ? source : untaught)[name]];
      expect(
        [...values].every((value, at) => Math.abs(value - expected[at]) < 1e-20),
        name,
      ).toBe(true);
      expect(source[name], name).not.toEqual(untaught[name]);
    }
  });

  test('and "all" copies the output of each label that has the same name', () => {
    // The source has O, problem and treatment; the target has O, drug and problem.
    const sourceTags = [0, -1, -1, 1, 2];
    const [source, untaught, target] = ['source', 'untaught', 'all'].map(weightsOf);
    const rowsOf = {
      'emission.weights': (row) => row,
      'emission.bias': () => 0,
      'crf.scores': (row) => [...sourceTags, 5, 6][row],
    };
    for (const [name, rowOf] of Object.entries(rowsOf)) {
      const expected = [...untaught[name]].map((value, at) => {
        const [row, column] = [rowOf(Math.floor(at / 5)), sourceTags[at % 5]];
        return expect.closeTo(row < 0 || column < 0 ? value : source[name][5 * row + column], 10);
      });
      expect([...target[name]], name).toEqual(expected);
    }
  });
});

test("a source's tuned word vectors come along, ahead of the target's own", async () => {
  await train('tuned', { from: 'plain', recipe: 'stacked-crf' }, STILL);
  const [source, target] = ['plain', 'tuned'].map((name) => weightsOf(name)['input.0.rows']);
  expect(source.length).toBeGreaterThan(8);
  expect(target.subarray(0, source.length)).toEqual(source);
});

test.each([
  [{ from: 'source', embedding: 'w' }, {}, 'it learned to read the embedding v, and w is a different one'],
  [{ from: 'source' }, { units: 13 }, 'its number of units is 12, not 13'],
  [{ from: 'plain' }, {}, 'it does not read characters, and char-cnn does'],
  [{ from: 'source', recipe: 'stacked-crf' }, {}, 'it reads characters, and stacked-crf does not'],
  [{ from: 'nobody' }, {}, 'no model named "nobody"'],
  [{ layers: 'bilstm' }, {}, 'Name a model to start from'],
  [{ pretrain: ['nowhere'] }, {}, 'no corpus named "nowhere"'],
  [{ name: 'None' }, {}, 'stands for no model'],
])('%j with %j is refused: %s', async (fields, settings, message) => {
  await expect(train('refused', fields, settings)).rejects.toThrow(message);
});

test('auto starts from starter, and says so when it cannot', async () => {
  expect(await train('auto', { recipe: 'auto' })).toMatchObject({
    from: { model: 'starter', layers: 'all' },
    labels: ['drug', 'problem'],
  });
  const { from, warnings } = await train('own', { recipe: 'auto', embedding: 'v' }, SIZES);
  expect([from, warnings[0]]).toEqual([null, expect.stringContaining('started from nothing')]);
});

test('pre-training is the same as training a source and then starting from it', async () => {
  const settings = { ...SIZES, epochs: 2, pretrainEpochs: 2, decoder: 'crf' };
  await train('in two jobs', { from: 'source' }, settings);
  await train('in one job', { ...fresh, pretrain: ['source'] }, settings);
  expect(weightsOf('in one job')).toEqual(weightsOf('in two jobs'));
});

describe('a job that is stopped', () => {
  const fields = { ...fresh, pretrain: ['source', 'target'], alongside: ['source'], threads: 1 };
  const settings = {
    ...SIZES,
    epochs: 2,
    pretrainEpochs: 2,
    equalLengths: false,
    averageWeights: true,
    mentionSwap: 0.3,
  };
  beforeAll(() => train('whole', fields, settings));

  test.each([
    ['Pre-training on target', 1001],
    ['Training', 1002],
  ])('in "%s" goes on from its last epoch to the same weights', async (stopIn, jobId) => {
    const job = jobRequest.parse(request(stopIn, fields, settings));
    const start = (progress) =>
      trainTagger({ workspace, jobId, monitor: { ...silentMonitor, progress } }, job);
    const stopping = async (stage, done, total) => {
      if (stage === stopIn && done > total / 2) throw new Error('Stopped.');
    };
    await expect(start(stopping)).rejects.toThrow('Stopped.');
    const heard = [];
    await start(async (stage, done, total) => heard.push([stage, done / total]));
    expect(heard[1]).toEqual([stopIn, 0.5]);
    expect(weightsOf(stopIn)).toEqual(weightsOf('whole'));
  });
});

test("a second embedding beside the source's changes nothing until it is learned from", async () => {
  const still = { ...STILL, decoder: 'crf' };
  await train('narrow', { from: 'source', corpus: 'source' }, still);
  await train('widened', { from: 'source', corpus: 'source', embedding: 'concat(v,w)' }, still);
  const [narrow, widened] = ['narrow', 'widened'].map((name) => [...weightsOf(name)['lstm.0.input.weights']]);
  const rows = (count) => count * 8 * TINY.units;
  const expected = narrow.toSpliced(rows(8), 0, ...Array(rows(8)).fill(0));
  expect(widened).toEqual(expected.map((value) => expect.closeTo(value, 15)));
  expect(findModel(workspace, 'widened').summary.embedding).toBe('concat(v,w)');
  await expect(train('swapped', { from: 'source', embedding: 'concat(w,v)' })).rejects.toThrow(
    'a different one',
  );
});

describe('a refit', () => {
  const fields = { ...fresh, corpus: 'split', recipe: 'stacked-crf', threads: 1 };
  const settings = { ...TINY, epochs: 5, batchSize: 4, refit: true };
  beforeAll(async () => {
    const bring = (split, notes) =>
      run(workspace, { kind: 'import', corpus: 'split', split, paths: [bratFolder(notes)] });
    await bring('train', inventedNotes(12, 5));
    await bring('dev', [
      ...inventedNotes(2, 6),
      ...renamed(inventedNotes(1, 7), { problem: 'problem', treatment: 'rare' }),
    ]);
  });

  test('learns from the validation notes too, and keeps the score from before it did', async () => {
    const [once, again] = [
      await train('once', fields, { ...settings, refit: false }),
      await train('again', fields, settings),
    ];
    expect([once.labels.includes('rare'), again.labels.includes('rare')]).toEqual([false, true]);
    expect([again.validationF1, again.bestEpoch, again.epochs]).toEqual([
      once.validationF1,
      once.bestEpoch,
      5,
    ]);
  });

  test('goes on from its last epoch to the same model', async () => {
    const job = jobRequest.parse(request('resumed', fields, settings));
    const start = (progress) =>
      trainTagger({ workspace, jobId: 1003, monitor: { ...silentMonitor, progress } }, job);
    const stopping = async (stage, done, total) => {
      if (stage.startsWith('Training again') && done > 0.6 * total) throw new Error('Stopped.');
    };
    await expect(start(stopping)).rejects.toThrow('Stopped.');
    const heard = new Set();
    await start(async (stage) => heard.add(stage));
    const modelOf = (name) => [weightsOf(name), findModel(workspace, name).summary.curve];
    expect([heard.has('Training'), modelOf('resumed')]).toEqual([false, modelOf('again')]);
  });
});

test('the least confidence leaves out the doubtful entities, and only those, on every device', async () => {
  const confidences = async (model, device) => {
    await run(workspace, { kind: 'extract', corpus: 'target', model, device });
    return (await exported(workspace, { corpus: 'target', model })).flatMap(({ entities }) =>
      entities.map(({ confidence }) => confidence),
    );
  };
  await train('unsure', { ...fresh, corpus: 'source' }, { ...SIZES, epochs: 4, batchSize: 4 });
  for (const device of ['auto', 'wasm']) {
    const above = async (leastConfidence) => {
      const name = `${device} ${leastConfidence}`;
      await train(name, { from: 'unsure', corpus: 'source' }, { ...STILL, leastConfidence });
      return confidences(name, device);
    };
    const all = await above(0);
    const middle = (Math.min(...all) + Math.max(...all)) / 2;
    const sure = await above(middle);
    expect(sure).toEqual(all.filter((confidence) => confidence >= middle));
    expect([sure.length > 0, sure.length < all.length]).toEqual([true, true]);
  }
});

test.each([
  [[70, 69.9, 69.5, 69.8], 4],
  [[60, 70, 69, 68], 2],
])('with validation scores of %j, a refit has %i epochs', (scores, epochs) => {
  const curve = scores.map((f1, at) => ({ epoch: at + 1, f1 }));
  expect(lastGoodEpoch({ curve, bestEpoch: scores.indexOf(70) + 1, validationF1: 70 })).toBe(epochs);
});
