import { expect, it } from 'vitest';
import { silentMonitor } from '../../electron/engine/common/monitor.ts';
import { Random } from '../../electron/engine/common/random.ts';
import { readCorpusIds } from '../../electron/engine/embeddings/elmo/corpus-ids.ts';
import { LanguageModel } from '../../electron/engine/embeddings/elmo/language-model.ts';
import { pretrainingRecipes } from '../../electron/engine/embeddings/elmo/presets.ts';
import { Streams } from '../../electron/engine/embeddings/elmo/streams.ts';
import { tuneElmo } from '../../electron/engine/embeddings/elmo/train.ts';
import { prepareText } from '../../electron/engine/embeddings/elmo/training-text.ts';
import {
  inventedCorpus,
  newRun,
  randomArrays,
  tinyElmo,
  tinyOptions,
} from '../unit/embeddings/elmo/support.js';
import {
  describeOnGpu,
  exhaustMemory,
  expectSameOnBoth,
  itOnSwiftShader,
  loseDevice,
  sabotage,
} from './support.js';

const corpus = inventedCorpus({
  documents: 12,
  sentences: 2,
  verbs: 'needs takes had got uses wants tried'.split(' '),
});

describeOnGpu('ELMo', () => {
  it("has the processor's losses, gradients and updates", async () => {
    const options = tinyOptions({ lstm: { cell_clip: 0.6, proj_clip: 0.3 } });
    const recipe = { ...pretrainingRecipes.compact, samples: 4, dropout: 0.2, steps: 4 };
    const text = prepareText(
      await readCorpusIds(corpus, 'clinical', '', silentMonitor),
      recipe,
      new Random(1),
    );
    const streams = new Streams(text, text.training, { rows: 3, steps: recipe.steps, minWindows: 1 });
    // Adam's running mean is a sum of the gradients, so it shows theirs.
    const saved = await expectSameOnBoth(async () => {
      const random = new Random(2);
      const plan = { options, startingArrays: () => randomArrays(options), recipe };
      using model = new LanguageModel(plan, text, 3, random);
      const losses = [];
      for (const [index, learning] of ['output', 'all', 'lstms'].entries())
        losses.push(
          await model.learn(streams.window(index), { learning, number: index + 1, rateFactor: 1, random }),
        );
      return { losses, ...(await model.save()) };
    }, 1e-3);
    expect(saved['mean/encoder/filters'].some((gradient) => gradient !== 0)).toBe(true);
  });

  itOnSwiftShader('goes on from its checkpoint in smaller batches, then on the processor', async () => {
    const settings = { epochs: 2, freezeTokenEncoder: false };
    const stopsAt = sabotage(
      { when: (stage, done) => stage === 'Training' && done === 1, act: exhaustMemory },
      { when: (stage, done, total) => stage === 'Training' && done > total / 2, act: loseDevice },
    );
    const run = newRun({ device: 'gpu', stopsAt });
    const troubled = await tuneElmo(tinyElmo(), corpus, settings, run);
    expect(run.warnings.slice(-2)).toEqual([
      expect.stringMatching(/ran out of memory.*batches of 50%/),
      expect.stringMatching(/stopped responding.*on the processor/),
    ]);
    const calm = await tuneElmo(tinyElmo(), corpus, settings, newRun());
    expect(troubled.device).toBe(calm.device);
    expect(troubled.perplexity).toBeLessThan(troubled.perplexityBefore);
    expect(troubled.perplexity / calm.perplexity).toBeCloseTo(1, 2);
  });
});
