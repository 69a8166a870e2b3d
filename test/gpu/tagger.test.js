import * as tf from '@tensorflow/tfjs';
import { expect, it, vi } from 'vitest';
import { recipeSettings } from '../../electron/contract/learning/settings.ts';
import { Random } from '../../electron/engine/common/random.ts';
import { WordVectors } from '../../electron/engine/embeddings/static/word-vectors.ts';
import { useDevice } from '../../electron/engine/nn/device.ts';
import { updateRule } from '../../electron/engine/nn/optimiser.ts';
import { tagSentences } from '../../electron/engine/taggers/tagging.ts';
import { segment } from '../../electron/engine/text/segment.ts';
import { tinyElmo } from '../unit/embeddings/elmo/support.js';
import { bilstmNetwork, elmoPart, vectorsPart } from '../unit/taggers/support.js';
import { describeOnGpu, expectSameOnBoth } from './support.js';

const vectors = new WordVectors({
  words: ['no', 'chest', 'pain', 'fever'],
  width: 4,
  vectors: new Random(1).normalArray(16, 1),
  normalisation: 'clinical',
});
const words = vectorsPart(vectors, ['pain', 'fever']);
const sentences = [...segment('No chest pain today, and no FEVER.\n\nPain\n\nHer fever and pain settled.')];
const examples = sentences.map((tokens, row) => ({
  words: tokens.map(({ text }) => text),
  tags: tokens.map((_, at) => [0, 1, 2, 0, 3][(row + at) % 5]),
}));
const small = { units: 5, characterSlots: 6, leastConfidence: 0 };
const everything = {
  characterFilters: 3,
  batchNorm: true,
  wordDropout: 0.2,
  optimiser: 'sgd',
  learningRate: 0.04,
};

function networkOf(join, parts, settings) {
  const options = { random: new Random(3), alongside: [['one', 'other']] };
  return bilstmNetwork(['problem', 'test'], { join, parts }, settings, options);
}

describeOnGpu('a tagger', () => {
  it.each([
    ['auto', 'alone', { characterFilters: 3 }],
    ['stacked-crf', 'concat', {}],
    ['char-cnn', 'alone', { characterFilters: 3, tuneVectors: true }],
    ['stacked-crf', 'mix', { ...everything, depth: 1 }],
  ])("has the processor's losses, gradients, updates and tags: %s, %s, %j", async (recipe, join, changes) => {
    const settings = { ...recipeSettings[recipe], ...small, ...changes };
    const { starts } = await expectSameOnBoth(async () => {
      using held = new DisposableStack();
      const elmo = elmoPart(held.adopt(tinyElmo(), (own) => own.dispose()));
      const network = networkOf(join, join === 'alone' ? [words] : [elmo, words], settings);
      held.defer(() => network.dispose());
      const [random, found, losses] = [new Random(1), {}, []];
      for (const [step, head] of [0, 1, 0].entries()) {
        const update = (parameter) => {
          if (parameter.gradient) found[`gradient ${step} ${parameter.name}`] = parameter.gradient.data();
          parameter.update(updateRule(settings, step + 1));
        };
        losses.push(await network.learn({ examples, head }, random, update));
      }
      const spans = (await tagSentences(network, sentences, async () => {})).flat();
      return {
        ...found,
        ...(await network.readWeights()),
        losses,
        starts: spans.map(({ start }) => start),
        ends: spans.map(({ end }) => end),
        labels: spans.map(({ label }) => network.labels.indexOf(label)),
        confidences: spans.map(({ confidence }) => confidence),
      };
    }, 1e-3);
    expect(starts).not.toEqual([]);
  });

  it('reads back one number a batch in training, one array in tagging, and uploads no weights', async () => {
    await useDevice({ device: 'gpu' });
    const settings = { ...recipeSettings['stacked-crf'], ...everything, units: 32, depth: 1 };
    const network = networkOf('alone', [words], settings);
    const learn = () =>
      network.learn({ examples, head: 0 }, new Random(1), (parameter) =>
        parameter.update(updateRule(settings, 1)),
      );
    await learn();
    const reads = vi.spyOn(globalThis.GPUBuffer.prototype, 'mapAsync');
    const uploads = vi.spyOn(tf.backend().queue, 'writeBuffer');
    await learn();
    await network.emissions([['no', 'pain']]);
    expect(reads.mock.calls.map(([, , bytes]) => bytes / 4)).toEqual([1, 2 * 5]);
    const recurrentBytes = 4 * 8 * settings.units ** 2;
    expect(Math.max(...uploads.mock.calls.map(([, , data]) => data.byteLength))).toBeLessThan(
      recurrentBytes / 4,
    );
    vi.restoreAllMocks();
    network.dispose();
  });
});
