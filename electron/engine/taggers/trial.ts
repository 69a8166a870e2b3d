// Times a few of a tagger's updates, to choose where it trains.
import { recipeSettings, type TaggerSettings } from '../../contract/learning/settings.ts';
import { silentMonitor } from '../common/monitor.ts';
import { Random } from '../common/random.ts';
import type { Strategy } from '../embeddings/expression.ts';
import { casingInput } from '../embeddings/inputs/spelling-input.ts';
import { WordVectors } from '../embeddings/static/word-vectors.ts';
import { fastestStep, OPERATIONS_PER_WEIGHT } from '../nn/choice.ts';
import type { TensorTrial } from '../nn/on-device.ts';
import { updateRule } from '../nn/optimiser.ts';
import { epochBatches, tokensIn } from './epoch.ts';
import type { AnnotatedSentence } from './examples.ts';
import { prepare, type Task } from './fit.ts';
import { Network, type Batch, type Example } from './network.ts';
import { openReaders } from './readers.ts';
import type { SavedEmbedding } from './saved-model.ts';

/** Most runs have stopped by then. */
export const LIKELY_EPOCHS = 20;
const USUAL_SENTENCE = 25;

function updateSeconds(network: Network, batch: Batch, settings: TaggerSettings): Promise<number> {
  const random = new Random(0);
  return fastestStep((index) =>
    network.learn(batch, random, (parameter) => parameter.update(updateRule(settings, index + 1))),
  );
}

function middlingBatch(examples: Example[], settings: TaggerSettings): Batch {
  const batches = epochBatches(examples, [], settings, 1, new Random(0));
  return batches.sort((a, b) => tokensIn(a.examples) - tokensIn(b.examples))[batches.length >> 1];
}

/** On a middling batch of the first corpus. The others count towards the size of the job. */
export function trainingTrial(
  settings: TaggerSettings,
  corpora: AnnotatedSentence[][],
  embeddings: Strategy<SavedEmbedding>,
): TensorTrial {
  const [training] = corpora;
  const task: Task = { settings, source: null, training, validation: [], alongside: [], unlabelled: [] };
  const tokens = corpora.flat().reduce((sum, sentence) => sum + sentence.tokens.length, 0);
  // In each layer, eight gates read two directions' outputs and one's state.
  const weights = settings.depth * 8 * 3 * settings.units ** 2;
  return {
    operations: OPERATIONS_PER_WEIGHT * weights * tokens * Math.min(settings.epochs, LIKELY_EPOCHS),
    async seconds() {
      using readers = await openReaders(embeddings, []);
      using ready = await prepare(task, readers);
      const batch = middlingBatch(ready.data.examples, settings);
      const sentences = batch.examples.map(({ words }) => words);
      for (const reader of readers.parts)
        if (reader.kind === 'elmo') await reader.elmo.fill(sentences, silentMonitor);
      return await updateSeconds(ready.network, batch, settings);
    },
  };
}

/** For a tagger whose embeddings are not there yet: word vectors of the same width stand in for them. */
export async function secondsForEachToken(
  settings: TaggerSettings,
  training: AnnotatedSentence[],
  width: number,
): Promise<number> {
  const random = new Random(0);
  const vectors = new WordVectors({
    words: ['the'],
    width,
    vectors: random.normalArray(width, 1),
    normalisation: 'none',
  });
  const task: Task = { settings, source: null, training, validation: [], alongside: [], unlabelled: [] };
  using ready = await prepare(task, { join: 'alone', parts: [{ kind: 'static', vectors }] });
  const batch = middlingBatch(ready.data.examples, settings);
  return (await updateSeconds(ready.network, batch, settings)) / tokensIn(batch.examples);
}

/** Stands for any long job, where there is none in particular to try. */
export function standardTrial(settings: TaggerSettings = recipeSettings['stacked-crf']): TensorTrial {
  const example = { words: Array(USUAL_SENTENCE).fill('word'), tags: Array(USUAL_SENTENCE).fill(0) };
  const batch = { examples: Array(settings.batchSize).fill(example), head: 0 };
  return {
    operations: Infinity,
    async seconds() {
      const network = new Network(['label'], casingInput, settings, new Random(0));
      return updateSeconds(network, batch, settings).finally(() => network.dispose());
    },
  };
}
