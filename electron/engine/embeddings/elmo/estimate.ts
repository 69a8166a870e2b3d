// How long a plan will take, from timing a few of its steps.
import type { Compute } from '../../../contract/jobs.ts';
import { silentMonitor } from '../../common/monitor.ts';
import { Random } from '../../common/random.ts';
import { fastestStep, OPERATIONS_PER_WEIGHT } from '../../nn/choice.ts';
import { onDevice, type TensorTrial } from '../../nn/on-device.ts';
import type { CorpusIds } from './corpus-ids.ts';
import { MIN_WINDOWS } from './epochs.ts';
import { LanguageModel, type LanguageModelPlan, type Learning } from './language-model.ts';
import { parameterCount } from './options.ts';
import { rowsFor, Streams } from './streams.ts';
import { HELD_OUT_SHARE, MEASURED_TOKENS, prepareText, type TrainingText } from './training-text.ts';

/** Tokens × weights in one trial step. A large model is tried on fewer rows than it will train on. */
const TRIAL_WORK = 1e10;

/** The sample's words, and made-up counts for those that the whole corpus will add by Heaps' law. */
function expectedCounts(counts: number[], growth: number, most: number): number[] {
  const length = Math.max(counts.length, Math.min(most, Math.round(counts.length * Math.sqrt(growth))));
  return Array.from({ length }, (_, word) => counts[word] ?? 0);
}

/** Seconds for each position of an epoch that has this many, on the device in use. */
async function secondsEach(
  plan: LanguageModelPlan,
  text: TrainingText,
  positions: number,
  learning: Learning,
): Promise<number> {
  const { recipe, options } = plan;
  const random = new Random(plan.seed);
  const affordable = Math.ceil(TRIAL_WORK / parameterCount(options) / recipe.steps);
  const rows = Math.min(affordable, rowsFor(positions, { ...recipe, minWindows: MIN_WINDOWS }));
  const sentences = random.shuffled([...text.training, ...text.heldOut]);
  const streams = new Streams(text, sentences, { rows, steps: recipe.steps, minWindows: 1 });
  using model = new LanguageModel(plan, text, streams.rows, random);
  const window = streams.window(0);
  const seconds = await fastestStep((index) =>
    model.learn(window, { learning, number: index + 1, rateFactor: 0, random }),
  );
  return seconds / (window.inputs.length / 2);
}

export function deviceTrial(plan: LanguageModelPlan, text: TrainingText, positions: number): TensorTrial {
  return {
    operations: OPERATIONS_PER_WEIGHT * parameterCount(plan.options) * positions * plan.recipe.epochs,
    seconds: () => secondsEach(plan, text, positions, plan.learning),
  };
}

export async function estimateSeconds(
  plan: LanguageModelPlan,
  sample: CorpusIds,
  totalTokens: number,
  compute: Compute,
): Promise<number> {
  const { recipe, options } = plan;
  const growth = totalTokens / sample.tokens.length;
  const text = prepareText(sample, recipe, new Random(plan.seed));
  text.targetCounts = expectedCounts(text.targetCounts, growth, recipe.vocabulary);
  const positions = (sample.tokens.length + sample.sentenceStarts.length - 1) * growth;
  const trained = positions * Math.min(1 - HELD_OUT_SHARE, (recipe.mostTokens ?? Infinity) / totalTokens);

  const trial = deviceTrial(plan, text, trained);
  const timeBoth = async (): Promise<number[]> => [
    await trial.seconds(),
    plan.warmsUp ? await secondsEach(plan, text, trained, 'output') : 0,
  ];
  const [training, warmUp] = await onDevice(compute, silentMonitor, timeBoth, trial);
  // Measuring goes forwards only, a third of the work, but through every word of the output layer.
  const outputWeights = 2 * options.lstm.projection_dim * text.targetCounts.length;
  const measuring = (training / 3) * (1 + outputWeights / parameterCount(options));
  const measured =
    Math.min(MEASURED_TOKENS, positions * HELD_OUT_SHARE) * (recipe.epochs + Number(plan.warmsUp));
  return trained * (warmUp + recipe.epochs * training) + measured * measuring;
}
