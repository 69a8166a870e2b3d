// Pre-training ELMo from nothing, and tuning one on other text.
import type { Compute } from '../../../contract/jobs.ts';
import { silentMonitor } from '../../common/monitor.ts';
import { Random } from '../../common/random.ts';
import { onDevice } from '../../nn/on-device.ts';
import type { Normalisation } from '../../text/normalise.ts';
import type { TokenisedCorpus } from '../corpus.ts';
import type { EmbeddingRun, TrainingOutcome, TuningSettings } from '../embedding.ts';
import { bigramPerplexity } from './bigram.ts';
import { checkCorpusSize, readCorpusIds } from './corpus-ids.ts';
import { Elmo } from './elmo.ts';
import { runEpochs } from './epochs.ts';
import { deviceTrial, estimateSeconds } from './estimate.ts';
import type { LanguageModelPlan } from './language-model.ts';
import { presetOptions, pretrainingRecipes, tuningRecipe, type ElmoPreset } from './presets.ts';
import { startingWeights } from './starting-weights.ts';
import { checkTrainable, prepareText, type TrainingText } from './training-text.ts';

export interface Trained extends TrainingOutcome {
  /** On held-out text, after `bestEpoch`. */
  perplexity: number;
  bestEpoch: number;
}

export interface PretrainingSettings {
  preset: ElmoPreset;
  width?: number;
  epochs?: number;
  seed?: number;
}

const SMALL_CORPUS_TOKENS = 100_000;

function pretrainingPlan({ preset, width, epochs, seed = 0 }: PretrainingSettings): LanguageModelPlan {
  const options = presetOptions(preset, width);
  const recipe = pretrainingRecipes[preset];
  return {
    options,
    startingArrays: () => startingWeights(options, new Random(seed)),
    recipe: epochs === undefined ? recipe : { ...recipe, epochs, mostTokens: undefined },
    seed,
    warmsUp: false,
    learning: 'all',
  };
}

/** ELMo's files hold no output layer. A new one warms up first, so that its errors do not damage the rest. */
function tuningPlan(base: Elmo, { epochs, seed = 0, freezeTokenEncoder }: TuningSettings): LanguageModelPlan {
  const recipe = tuningRecipe(base.options);
  return {
    options: base.options,
    startingArrays: () => base.arrays,
    recipe: { ...recipe, epochs: epochs ?? recipe.epochs },
    seed,
    warmsUp: true,
    learning: freezeTokenEncoder ? 'lstms' : 'all',
  };
}

async function readText(
  plan: LanguageModelPlan,
  corpus: TokenisedCorpus,
  normalisation: Normalisation,
  run: EmbeddingRun,
): Promise<TrainingText> {
  const ids = await readCorpusIds(corpus, normalisation, run.corpusName, run.monitor);
  checkTrainable(ids, run.corpusName);
  if (ids.tokens.length < SMALL_CORPUS_TOKENS) {
    const [found, wanted] = [ids.tokens.length, SMALL_CORPUS_TOKENS].map((count) =>
      count.toLocaleString('en'),
    );
    run.monitor.warn(
      `${run.corpusName} has only ${found} tokens. ELMo learns little from fewer than ${wanted}.`,
    );
  }
  const text = prepareText(ids, plan.recipe, new Random(plan.seed));
  if (text.isSample) {
    const [read, all] = [plan.recipe.mostTokens, ids.tokens.length].map((count) =>
      count?.toLocaleString('en'),
    );
    run.monitor.warn(
      `To finish soon, this run reads a random ${read} of the ${all} tokens. Give a number of epochs to read them all.`,
    );
  }
  return text;
}

async function train(
  plan: LanguageModelPlan,
  text: TrainingText,
  normalisation: Normalisation,
  run: EmbeddingRun,
): Promise<Trained> {
  const { sentenceStarts: starts } = text;
  const trained = text.training.reduce((sum, sentence) => sum + starts[sentence + 1] - starts[sentence], 0);
  const { arrays, seconds, ...outcome } = await onDevice(
    run.compute,
    run.monitor,
    async ({ device, batchShare }) => ({
      ...(await runEpochs(plan, text, run.monitor, run.checkpoints, batchShare)),
      device,
    }),
    deviceTrial(plan, text, trained),
  );
  return {
    ...outcome,
    saved: new Elmo(plan.options, arrays, normalisation).toSaved(),
    tokens: text.tokens.length,
    tokensPerSecond: (trained * plan.recipe.epochs) / seconds,
  };
}

export async function pretrainElmo(
  corpus: TokenisedCorpus,
  settings: PretrainingSettings,
  run: EmbeddingRun,
): Promise<Trained> {
  const plan = pretrainingPlan(settings);
  return train(plan, await readText(plan, corpus, 'clinical', run), 'clinical', run);
}

/** Returns a new model, and leaves `base` as it was. */
export async function tuneElmo(
  base: Elmo,
  corpus: TokenisedCorpus,
  settings: TuningSettings,
  run: EmbeddingRun,
): Promise<Trained & { perplexityBefore: number; bigramPerplexity: number }> {
  const plan = tuningPlan(base, settings);
  const text = await readText(plan, corpus, base.normalisation, run);
  const trained = await train(plan, text, base.normalisation, run);
  if (trained.bestEpoch === 0) {
    run.monitor.warn(
      `Tuning on ${run.corpusName} did not lower the perplexity, so the weights are unchanged.`,
    );
  }
  return {
    ...trained,
    perplexityBefore: trained.curve[0].perplexity!,
    bigramPerplexity: bigramPerplexity(text),
  };
}

/** Seconds for a corpus of `totalTokens`, from a trial of a few steps on a sample of it. */
export async function estimateElmo(
  what: PretrainingSettings | (TuningSettings & { base: Elmo }),
  sample: TokenisedCorpus,
  totalTokens: number,
  compute: Compute,
): Promise<number> {
  checkCorpusSize('The corpus', totalTokens);
  const plan = 'base' in what ? tuningPlan(what.base, what) : pretrainingPlan(what);
  const started = performance.now();
  const ids = await readCorpusIds(
    sample,
    'base' in what ? what.base.normalisation : 'clinical',
    'The corpus',
    silentMonitor,
  );
  if (ids.tokens.length === 0) return 0;
  const reading = ((performance.now() - started) / 1000) * (totalTokens / ids.tokens.length);
  return reading + (await estimateSeconds(plan, ids, totalTokens, compute));
}
