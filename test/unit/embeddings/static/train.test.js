import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { UserError } from '../../../../electron/contract/errors.ts';
import { methodFacts, methodsOf } from '../../../../electron/contract/learning/embedding-kinds.ts';
import { offlineNodeFlags } from '../../../../electron/contract/offline-node.ts';
import { silentMonitor } from '../../../../electron/engine/common/monitor.ts';
import { encodeCorpus } from '../../../../electron/engine/embeddings/static/encoded-corpus.ts';
import { estimateStatic, trainStatic } from '../../../../electron/engine/embeddings/static/train.ts';
import { scratchFolder } from '../../../support/shared.js';
import { recordingMonitor, topicCorpus, topics } from './invented-corpus.js';
import { plainGlove, plainPrediction } from './plain-training.js';

const settingsFor = (method, changes) => ({
  ...methodFacts[method].presets['paper-1'],
  width: 20,
  ...changes,
});

function train(method, corpus, changes, options) {
  const defaults = { threads: 1, monitor: silentMonitor, corpusName: 'ward notes' };
  return trainStatic(method, corpus, settingsFor(method, changes), { ...defaults, ...options });
}

describe('the kernels', () => {
  test.each([
    ['word2vec', 'cbow', 20],
    ['word2vec', 'skip-gram', 16],
    ['fasttext', 'skip-gram', 35],
    ['fasttext', 'cbow', 7],
    ['glove', 'cbow', 20],
  ])('%s (%s, width %i) matches the plain version', async (method, architecture, width) => {
    const corpus = topicCorpus(3000);
    // The other methods learn slowly on so little text.
    const learningRate = method === 'word2vec' ? 0.05 : 0.1;
    const settings = settingsFor(method, { architecture, width, epochs: 3, learningRate, seed: 7 });
    const encoded = await encodeCorpus(corpus, settings.minCount, silentMonitor);
    const plain =
      method === 'glove' ? plainGlove(encoded, settings) : plainPrediction(method, encoded, settings);
    const { vectors, curve } = await train(method, corpus, settings);

    expect(vectors.vectors).toHaveLength(plain.vectors.length);
    // Far from the starting values, so that agreeing with them would not pass.
    expect(Math.max(...plain.vectors)).toBeGreaterThan(0.3);
    expect(Math.max(...plain.vectors.map((x, at) => Math.abs(x - vectors.vectors[at])))).toBeLessThan(1e-4);
    expect(curve).toEqual(plain.losses.map((loss, at) => ({ epoch: at + 1, loss: expect.closeTo(loss, 4) })));
  });
});

describe.each(methodsOf('static'))('%s', (method) => {
  test('puts the words of one topic together, on two threads', async () => {
    const monitor = recordingMonitor();
    const corpus = topicCorpus(15_000);
    const epochs = method === 'glove' ? 60 : 15;
    const { vectors, curve, tokens } = await train(method, corpus, { epochs }, { threads: 2, monitor });
    for (const topic of topics) {
      for (const { word } of vectors.neighbours(topic[0], 5)) expect(topic).toContain(word);
    }
    expect(tokens).toBe([...corpus()].flat(2).length);
    expect(monitor.points).toEqual(curve);
    expect(curve.at(-1).loss).toBeLessThan(curve[0].loss);
    expect(monitor.reports.at(-1).done).toBe(monitor.reports.at(-1).total);
    expect(monitor.warnings).toEqual([]);
  });

  test('repeats exactly with the same seed, and differs with another', async () => {
    const run = async (seed) => (await train(method, topicCorpus(3000), { epochs: 2, seed })).vectors.vectors;
    const first = await run(1);
    expect(await run(1)).toEqual(first);
    expect(await run(2)).not.toEqual(first);
  });
});

test('fastText stores only the buckets in use, and places a misspelt word by them', async () => {
  const { vectors } = await train('fasttext', topicCorpus(10_000), { epochs: 15 });
  expect(vectors.ngrams.buckets).toBe(2_000_000);
  expect(vectors.ngrams.stored.length).toBeLessThan(1000);
  expect(vectors.rowOf('Warfarine')).toBe(-1);
  expect(topics[0]).toContain(vectors.neighbours('Warfarine', 1)[0].word);
});

test('the corpus is read once', async () => {
  const corpus = vi.fn(topicCorpus(500));
  await train('word2vec', corpus, { epochs: 3 });
  expect(corpus).toHaveBeenCalledTimes(1);
});

test('cancelling stops the run and its threads', async () => {
  const cancelled = new UserError('cancelled', 'Cancelled.');
  const exits = [];
  const watch = (worker) => worker.on('exit', () => exits.push(worker));
  process.on('worker', watch);
  const progress = (stage) => (stage === 'Training' ? Promise.reject(cancelled) : Promise.resolve());
  const monitor = { ...recordingMonitor(), progress };
  const run = train('word2vec', topicCorpus(20_000), { epochs: 1000 }, { threads: 2, monitor });
  await expect(run).rejects.toBe(cancelled);
  process.off('worker', watch);
  expect(exits).toHaveLength(2);
});

test('training runs in an offline process', () => {
  const script = join(scratchFolder(), 'train.mjs');
  const moduleAt = (path) => JSON.stringify(new URL(path, import.meta.url));
  writeFileSync(
    script,
    `import { trainStatic } from ${moduleAt('../../../../electron/engine/embeddings/static/train.ts')};
     import { recordingMonitor, topicCorpus } from ${moduleAt('./invented-corpus.js')};
     const options = { threads: 2, monitor: recordingMonitor(), corpusName: 'notes' };
     const settings = ${JSON.stringify(settingsFor('word2vec'))};
     console.log((await trainStatic('word2vec', topicCorpus(500), settings, options)).vectors.words.length);`,
  );
  expect(execFileSync(process.execPath, [...offlineNodeFlags, script], { encoding: 'utf8' }).trim()).toBe(
    '39',
  );
});

describe('refusals and warnings', () => {
  const distinctWords = (count) => Array.from({ length: count }, (_, at) => `w${[...String(at)].join('x')}`);

  test('too few words', async () => {
    const corpus = () => [Array(5).fill(distinctWords(19)), [['rare']]];
    await expect(train('word2vec', corpus)).rejects.toThrow(
      'The corpus "ward notes" has 19 words that occur at least 5 times, and training needs 20.',
    );
    await expect(train('glove', () => [])).rejects.toMatchObject({ code: 'bad-input' });
  });

  test.each(methodsOf('static'))('%s with no two words in a sentence', async (method) => {
    const corpus = () => [distinctWords(30).map((word) => [word])];
    await expect(train(method, corpus, { minCount: 1 })).rejects.toThrow('too few words side by side');
  });

  test('a small corpus trains, with a warning', async () => {
    const monitor = recordingMonitor();
    await train('glove', () => [Array(5).fill(distinctWords(20))], { epochs: 1 }, { monitor });
    expect(monitor.warnings).toEqual([expect.stringContaining('"ward notes" has only 100 tokens')]);
  });

  test('numbers that blow up', async () => {
    const run = train('fasttext', topicCorpus(20_000), {
      architecture: 'cbow',
      window: 50,
      learningRate: 1,
    });
    await expect(run).rejects.toMatchObject({ code: 'training-failed' });
  });

  test('tables too big for WebAssembly', async () => {
    const run = train('glove', () => [[distinctWords(270_000)]], { width: 1024, minCount: 1 });
    await expect(run).rejects.toThrow(
      'Training 270,000 words at width 1024 needs 4.2 GB, and the limit is 4 GB',
    );
  });
});

test('the estimate grows with the corpus, and copes with an empty sample', async () => {
  const estimate = (sample, tokens) =>
    estimateStatic('word2vec', sample, tokens, settingsFor('word2vec'), { threads: 1 });
  expect(await estimate(topicCorpus(1000), 1e12)).toBeGreaterThan(await estimate(topicCorpus(1000), 1e4));
  expect(Number.isFinite(await estimate(() => [], 0))).toBe(true);
});
