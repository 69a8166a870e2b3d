import * as tf from '@tensorflow/tfjs';
import { beforeAll, describe, expect, it } from 'vitest';
import { Elmo } from '../../../../electron/engine/embeddings/elmo/elmo.ts';
import { estimateElmo, pretrainElmo, tuneElmo } from '../../../../electron/engine/embeddings/elmo/train.ts';
import { useDevice } from '../../../../electron/engine/nn/device.ts';
import { inventedCorpus, newRun, randomArrays, tinyElmo, tinyOptions } from './support.js';

beforeAll(() => useDevice({ threads: 1 }));

const tiny = { preset: 'compact', width: 16, epochs: 1, seed: 3 };
const few = inventedCorpus({
  documents: 12,
  sentences: 2,
  verbs: 'needs takes had got uses wants tried'.split(' '),
});

describe('learning', () => {
  it('pre-trains, then tunes to below the bigram model, and leaks no tensor', async () => {
    const before = tf.memory().numTensors;
    const run = newRun();
    const general = inventedCorpus({ documents: 20, sentences: 30 });
    const base = await pretrainElmo(general, { ...tiny, width: 64 }, run);
    expect([base.tokens, base.bestEpoch, base.saved.width]).toEqual([3000, 1, 64]);
    expect(run.warnings).toEqual([expect.stringMatching(/ward-notes has only 3,000 tokens/)]);
    expect(run.points).toEqual(base.curve);
    expect(base.curve.at(-1)).toMatchObject({ epoch: 1, perplexity: base.perplexity });
    expect(base.curve.at(-1).loss).toBeLessThan(base.curve[0].loss);

    const local = inventedCorpus({ documents: 20, sentences: 60, seed: 2, verbs: ['got', 'uses'] });
    const elmo = Elmo.fromBundle(base.saved.bundle);
    const weights = structuredClone(elmo.arrays);
    const tuned = await tuneElmo(elmo, local, { epochs: 2, freezeTokenEncoder: false }, newRun());
    const perplexities = tuned.curve.flatMap(({ perplexity }) => perplexity ?? []);
    expect(perplexities).toHaveLength(3);
    expect([tuned.perplexityBefore, tuned.perplexity]).toEqual([perplexities[0], Math.min(...perplexities)]);
    expect(tuned.perplexity).toBeLessThan(Math.min(tuned.perplexityBefore, tuned.bigramPerplexity));
    expect(elmo.arrays).toEqual(weights);
    expect(tf.memory().numTensors).toBe(before);
  });

  it('changes only the LSTMs when the token encoder is frozen', async () => {
    const { saved } = await tuneElmo(tinyElmo(), few, { epochs: 1, freezeTokenEncoder: true }, newRun());
    const before = randomArrays(tinyOptions());
    for (const [name, values] of Object.entries(saved.bundle.arrays)) {
      expect(
        values.some((value, at) => value !== before[name][at]),
        name,
      ).toBe(name.startsWith('RNN'));
    }
  });

  it('trains on one document, with the published recipe, on WebAssembly', async () => {
    const { curve, perplexity, device } = await pretrainElmo(
      () => [few().flat()],
      { ...tiny, preset: 'small' },
      newRun({ device: 'wasm' }),
    );
    expect([curve.at(-1).epoch, device]).toEqual([1, 'wasm']);
    expect(perplexity).toBeLessThan(30);
  });

  it('estimates a time without leaking or changing anything', async () => {
    const base = tinyElmo();
    const before = tf.memory().numTensors;
    for (const what of [tiny, { base, freezeTokenEncoder: true }]) {
      for (const sample of [few, () => [[['one']]]]) {
        const seconds = await estimateElmo(what, sample, 1e6, { threads: 1 });
        expect(seconds > 0 && Number.isFinite(seconds)).toBe(true);
      }
    }
    expect(tf.memory().numTensors).toBe(before);
  });
});

describe('resuming', () => {
  it.each([
    ['pre-training', (run) => pretrainElmo(few, { ...tiny, preset: 'small', epochs: 2 }, run)],
    ['tuning', (run) => tuneElmo(tinyElmo(), few, { epochs: 1, freezeTokenEncoder: false }, run)],
  ])('ends %s as if it had never stopped', async (_, start) => {
    const undisturbed = await start(newRun());
    const slot = { saved: null };
    let [run, result, stops] = [null, null, -1];
    for (; !result; stops++) {
      let reports = 0;
      run = newRun({ slot, stopsAt: (_stage, _done, total) => total !== null && ++reports > 4 });
      result = await start(run).catch((error) => void expect(error.code).toBe('cancelled'));
    }
    expect(stops).toBeGreaterThan(2);
    expect(result.saved.bundle.arrays).toEqual(undisturbed.saved.bundle.arrays);
    expect([result.curve, run.points]).toEqual([undisturbed.curve, undisturbed.curve]);
  });

  it('starts again, and says so, when the corpus has changed', async () => {
    const { slot } = newRun();
    await pretrainElmo(() => few().toReversed(), tiny, newRun({ slot }));
    const run = newRun({ slot });
    const { curve } = await pretrainElmo(few, tiny, run);
    expect(run.warnings.at(-1)).toMatch(/starts again/);
    expect(curve).toEqual((await pretrainElmo(few, tiny, newRun())).curve);
  });
});

describe('refusals', () => {
  it.each([
    [() => [], tiny, /ward-notes is too small to train on: fewer than 20 different words/],
    [() => [few()[0], few()[0]], tiny, /ward-notes is too small/],
    [() => [[few().flat(2)]], tiny, /ward-notes is one sentence/],
    [few, { ...tiny, width: 15 }, /width must be even/],
  ])('names the cause (%#)', async (corpus, settings, cause) => {
    await expect(pretrainElmo(corpus, settings, newRun())).rejects.toThrow(cause);
  });

  it('stops when the loss is not finite', async () => {
    const arrays = randomArrays(tinyOptions());
    arrays['RNN_0/RNN/MultiRNNCell/Cell1/LSTMCell/B'].fill(NaN);
    const base = new Elmo(tinyOptions({ lstm: { cell_clip: null, proj_clip: null } }), arrays);
    const before = tf.memory().numTensors;
    const tuning = tuneElmo(base, few, { freezeTokenEncoder: false }, newRun());
    await expect(tuning).rejects.toMatchObject({ code: 'training-failed' });
    expect(tf.memory().numTensors).toBe(before);
  });
});
