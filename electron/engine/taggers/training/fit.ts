// One network, from its starting weights to what it has learned. It needs no workspace, and so can run in any process.
import type { ModelSummary, Recipe, SharedSettings } from '../../../contract/learning/settings.ts';
import { Random } from '../../common/random.ts';
import { mapStrategy, type Strategy } from '../../embeddings/expression.ts';
import type { Reader } from '../../embeddings/inputs/input.ts';
import type { Sentence } from '../../text/segment.ts';
import { architectureFor } from '../architectures.ts';
import { trainingSet, type AnnotatedSentence } from '../examples.ts';
import { matchLabels } from './label-matching.ts';
import { Network } from '../network.ts';
import type { Learned, Source } from '../weights.ts';
import { f1On, trainNetwork, type TrainingData, type TrainingRecord, type TrainingRun } from './loop.ts';
import { copyOutputLayer } from './transfer.ts';

export interface Task {
  recipe: Recipe;
  settings: SharedSettings;
  source: Source | null;
  training: AnnotatedSentence[];
  validation: AnnotatedSentence[];
  alongside: AnnotatedSentence[][];
  unlabelled: Sentence[];
}

export interface Fitted extends Learned, TrainingRecord {
  mixture: ModelSummary['mixture'];
  /** Whether it finds any right entity in its validation notes or, with none, in those that it learned from. */
  findsAnything: boolean;
}

interface Ready extends Disposable {
  network: Network;
  data: TrainingData;
  tunedWords: string[][];
  alongsideLabels: string[][];
}

/** A task's network as it stands before its first update, on the device in use. */
export async function prepare(task: Task, readers: Strategy<Reader>): Promise<Ready> {
  const { settings, source, validation, unlabelled } = task;
  const [own, ...others] = [task.training, ...task.alongside].map((sentences) => trainingSet(sentences));
  const sentences = own.examples.map(({ words }) => words);
  const tunedWords = readers.parts.map((reader, index) => {
    const frequent = (settings.tuneVectors && reader.wordsToTune?.(sentences)) || [];
    return [...new Set([...(source?.tunedWords[index] ?? []), ...frequent])];
  });
  const parts = mapStrategy(readers, (reader, index) => ({ reader, tunedWords: tunedWords[index] }));
  const random = new Random(settings.seed);
  const architecture = architectureFor(task.recipe);
  const encoder = await architecture.build(parts, settings, random);
  const alongsideLabels = others.map(({ labels }) => labels);
  const network = new Network(own.labels, encoder, settings, random, alongsideLabels);
  using cleanUp = new DisposableStack();
  cleanUp.defer(() => network.dispose());
  if (source) {
    const weights = await network.readWeights();
    architecture.copyLayers(source, weights);
    if (source.layers === 'all') copyOutputLayer(source, own.labels, weights);
    network.writeWeights(weights);
  }
  const data = {
    examples: own.examples,
    alongside: others.map(({ examples }) => examples),
    validation,
    unlabelled,
  };
  return Object.assign(cleanUp.move(), { network, data, tunedWords, alongsideLabels });
}

/** `andThen` may use the trained network before it leaves the device. */
export async function fitTagger(
  task: Task,
  readers: Strategy<Reader>,
  run: TrainingRun,
  andThen?: (network: Network) => Promise<void>,
): Promise<Fitted> {
  using ready = await prepare(task, readers);
  const { network, data, tunedWords, alongsideLabels } = ready;
  const read = [data.examples, ...data.alongside].flat().map(({ words }) => words);
  const validated = data.validation.map(({ tokens }) => tokens.map(({ text }) => text));
  for (const reader of readers.parts) await reader.fillCache?.([...read, ...validated], run.monitor);
  if (task.settings.matchLabels && task.source?.layers === 'all')
    await matchLabels(network, task.source, data.examples);
  const record = await trainNetwork(network, data, task.settings, run);
  const f1 = record.validationF1 ?? (await f1On(network, task.training, async () => {}));
  await andThen?.(network);
  const mixture = (await network.encoder.input.mixture?.()) ?? [];
  return {
    ...record,
    labels: network.labels,
    tunedWords,
    alongsideLabels,
    weights: await network.readWeights(),
    mixture,
    findsAnything: f1 > 0,
  };
}
