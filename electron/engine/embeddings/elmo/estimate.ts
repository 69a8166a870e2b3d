// How long a plan will take, from timing a few of its steps.
import { Random } from '../../common/random.ts';
import type { CorpusIds } from './corpus-ids.ts';
import { MIN_WINDOWS, type Plan } from './epochs.ts';
import { LanguageModel, type Learning } from './language-model.ts';
import { parameterCount } from './options.ts';
import { rowsFor, Streams } from './streams.ts';
import { HELD_OUT_SHARE, MEASURED_TOKENS, prepareText } from './training-text.ts';

const TRIAL_STEPS = 5;
const TRIAL_SECONDS = 2;
/** Tokens × weights in one trial step. A large model is tried on fewer rows than it will train on. */
const TRIAL_WORK = 1e10;

/** The sample's words, and made-up counts for those that the whole corpus will add by Heaps' law. */
function expectedCounts(counts: number[], growth: number, most: number): number[] {
  const length = Math.max(counts.length, Math.min(most, Math.round(counts.length * Math.sqrt(growth))));
  return Array.from({ length }, (_, word) => counts[word] ?? 0);
}

export async function trialSeconds(plan: Plan, sample: CorpusIds, totalTokens: number): Promise<number> {
  const { recipe, options } = plan;
  const random = new Random(plan.seed);
  const growth = totalTokens / sample.tokens.length;
  const sentences = [...Array(sample.sentenceStarts.length - 1).keys()];
  const text = prepareText(sample, recipe, random);
  text.targetCounts = expectedCounts(text.targetCounts, growth, recipe.vocabulary);

  const positions = (sample.tokens.length + sentences.length) * growth;
  const trained = positions * Math.min(1 - HELD_OUT_SHARE, (recipe.mostTokens ?? Infinity) / totalTokens);
  const affordable = Math.ceil(TRIAL_WORK / parameterCount(options) / recipe.steps);
  const rows = Math.min(affordable, rowsFor(trained, { ...recipe, minWindows: MIN_WINDOWS }));
  const streams = new Streams(text, random.shuffled(sentences), { rows, steps: recipe.steps, minWindows: 1 });
  const model = new LanguageModel(
    { options, arrays: plan.startingArrays() },
    text,
    recipe,
    streams.rows,
    random,
  );

  /** Seconds for each position, by the fastest step: the first ones pay for setting up. */
  async function pace(learning: Learning): Promise<number> {
    const started = performance.now();
    let fastest = Infinity;
    for (let step = 0; step < TRIAL_STEPS; step++) {
      const window = streams.window(step % streams.windows);
      const before = performance.now();
      await model.learn(window, { learning, number: step + 1, pace: 0, random });
      fastest = Math.min(fastest, (performance.now() - before) / 1000 / (window.inputs.length / 2));
      if (step > 0 && performance.now() - started > TRIAL_SECONDS * 1000) break;
    }
    return fastest;
  }

  try {
    const training = await pace(plan.learning);
    const warmUp = plan.warmsUp ? await pace('output') : 0;
    // Measuring goes forwards only, a third of the work, but through every word of the output layer.
    const outputWeights = 2 * options.lstm.projection_dim * text.targetCounts.length;
    const measuring = (training / 3) * (1 + outputWeights / parameterCount(options));
    const measured =
      Math.min(MEASURED_TOKENS, positions * HELD_OUT_SHARE) * (recipe.epochs + Number(plan.warmsUp));
    return trained * (warmUp + recipe.epochs * training) + measured * measuring;
  } finally {
    model.dispose();
  }
}
