// Times a few of a tagger's updates, to choose where it trains.
import * as tf from '@tensorflow/tfjs';
import { recipeSettings, type SharedSettings } from '../../../contract/learning/settings.ts';
import { silentMonitor } from '../../common/monitor.ts';
import { Random } from '../../common/random.ts';
import type { SavedEmbedding } from '../../embeddings/embedding.ts';
import type { Strategy } from '../../embeddings/expression.ts';
import type { Input, Reader } from '../../embeddings/inputs/input.ts';
import { openReaders } from '../../embeddings/readers.ts';
import { fastestStep, OPERATIONS_PER_WEIGHT } from '../../nn/choice.ts';
import type { TensorTrial } from '../../nn/on-device.ts';
import { updateRule } from '../../nn/optimiser.ts';
import { architectureFor } from '../architectures.ts';
import type { AnnotatedSentence } from '../examples.ts';
import { epochBatches, tokensIn } from './epoch.ts';
import { prepare, type Task } from './fit.ts';

/** Most runs have stopped by then. */
export const LIKELY_EPOCHS = 20;
const STANDARD = { tokens: 25, width: 8 };

type Tagger = Pick<Task, 'recipe' | 'settings'>;

/** Seconds for each token, in a batch of the middle size. */
async function secondsEach(
  { recipe, settings }: Tagger,
  training: AnnotatedSentence[],
  readers: Strategy<Reader>,
): Promise<number> {
  const task = { recipe, settings, source: null, training, validation: [], alongside: [], unlabelled: [] };
  using ready = await prepare(task, readers);
  const random = new Random(0);
  const batches = epochBatches(ready.data.examples, [], settings, 1, random);
  const batch = batches.sort((a, b) => tokensIn(a.examples) - tokensIn(b.examples))[batches.length >> 1];
  const sentences = batch.examples.map(({ words }) => words);
  for (const reader of readers.parts) await reader.fillCache?.(sentences, silentMonitor);
  const seconds = await fastestStep((index) =>
    ready.network.learn(batch, random, (parameter) => parameter.update(updateRule(settings, index + 1))),
  );
  return seconds / tokensIn(batch.examples);
}

/** On the first corpus. The others count towards the size of the job. */
export function trainingTrial(
  tagger: Tagger,
  corpora: AnnotatedSentence[][],
  embeddings: Strategy<SavedEmbedding>,
): TensorTrial {
  const tokens = corpora.flat().reduce((sum, sentence) => sum + sentence.tokens.length, 0);
  const { weights } = architectureFor(tagger.recipe).cost(tagger.settings);
  return {
    operations: OPERATIONS_PER_WEIGHT * weights * tokens * Math.min(tagger.settings.epochs, LIKELY_EPOCHS),
    async seconds() {
      using readers = await openReaders(embeddings);
      return await secondsEach(tagger, corpora[0], readers);
    },
  };
}

/** For a tagger whose embeddings are not there yet: a constant input of the same width stands in for them. */
export function secondsForEachToken(
  tagger: Tagger,
  training: AnnotatedSentence[],
  width: number,
): Promise<number> {
  const input: Input = {
    width,
    parameters: [],
    forward: async (sentences) => ({ output: tf.fill([sentences.flat().length, width], 0.1), backward() {} }),
  };
  return secondsEach(tagger, training, { join: 'alone', parts: [{ input: () => input }] });
}

/** Stands for any long job, where there is none in particular to try. */
export function standardTrial(settings: SharedSettings = recipeSettings['stacked-crf']): TensorTrial {
  const tokens = Array.from({ length: STANDARD.tokens }, (_, at) => ({ text: 'a', start: at, end: at + 1 }));
  const batch = Array(settings.batchSize).fill({ tokens, gold: [{ start: 0, end: 1, label: 'label' }] });
  return {
    operations: Infinity,
    seconds: () => secondsForEachToken({ recipe: 'stacked-crf', settings }, batch, STANDARD.width),
  };
}
