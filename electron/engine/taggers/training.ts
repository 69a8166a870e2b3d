import { UserError } from '../../contract/errors.ts';
import type { CurvePoint, TaggerSettings } from '../../contract/learning.ts';
import type { Monitor } from '../common/monitor.ts';
import type { Random } from '../common/random.ts';
import { Scorer } from '../evaluation/score.ts';
import { adamStep } from '../nn/adam.ts';
import { cutIntoBatches } from './batches.ts';
import type { AnnotatedSentence } from './examples.ts';
import type { Example, Network, Weights } from './network.ts';
import { tagSentences } from './tagging.ts';
import { WeightAverage } from './weight-average.ts';

const BATCH_SLOTS = 6400;
const UPDATES_PER_SAMPLE = 8;
/** Paper 1 waits three epochs of about 800 updates; three epochs of a small corpus would be far too few. */
const PATIENCE = { epochs: 3, updates: 800 };
/** An averaged model's F1 creeps up for a long time. A smaller gain than this is kept, but not waited on. */
const NOTABLE_GAIN = 0.3;

export interface TrainingRecord {
  curve: CurvePoint[];
  bestEpoch: number;
  validationF1: number | null;
  tokensPerSecond: number;
}

/** Similar lengths go together, with some noise so that batches differ between epochs. */
function epochBatches(examples: Example[], size: number, random: Random): Example[][] {
  const keyed = examples.map((example) => ({
    example,
    key: example.words.length * random.uniform(0.9, 1.1),
  }));
  const ordered = keyed.sort((a, b) => a.key - b.key).map(({ example }) => example);
  return random.shuffled(cutIntoBatches(ordered, size, BATCH_SLOTS));
}

async function scoreSentences(
  network: Network,
  sentences: AnnotatedSentence[],
  afterBatch: () => Promise<void>,
): Promise<Scorer> {
  const found = await tagSentences(
    network,
    sentences.map(({ tokens }) => tokens),
    afterBatch,
  );
  const scorer = new Scorer();
  sentences.forEach(({ gold }, index) => scorer.add(gold, found[index]));
  return scorer;
}

/** Leaves the network with the weights of its best epoch or, with no validation data, of its last. */
export async function trainNetwork(
  network: Network,
  data: { examples: Example[]; validation: AnnotatedSentence[] },
  settings: TaggerSettings,
  random: Random,
  monitor: Monitor,
): Promise<TrainingRecord> {
  const { examples, validation } = data;
  const tokens = examples.reduce((sum, { words }) => sum + words.length, 0);
  const updatesPerEpoch = Math.ceil(examples.length / settings.batchSize);
  const patience =
    settings.patience ?? Math.max(PATIENCE.epochs, Math.ceil(PATIENCE.updates / updatesPerEpoch));
  const curve: CurvePoint[] = [];
  let best: { epoch: number; f1: number; weights: Weights } | undefined;
  const average = settings.averageWeights ? new WeightAverage() : null;
  // Patience starts only with the first entity that is found.
  let lastGain = { epoch: Infinity, f1: 0 };
  let candidate: Weights = {};
  let [updates, milliseconds, tokensSeen] = [0, 0, 0];

  const lastEpoch = (): number => Math.min(settings.epochs, lastGain.epoch + patience);
  const report = (): Promise<void> => monitor.progress('Training', tokensSeen, lastEpoch() * tokens);

  for (let epoch = 1; epoch <= lastEpoch(); epoch++) {
    const started = performance.now();
    let loss = 0;
    for (const batch of epochBatches(examples, settings.batchSize, random)) {
      await report();
      const step = adamStep(settings.learningRate, ++updates);
      loss += await network.learn(batch, random, (parameter) => parameter.update(step));
      tokensSeen += batch.reduce((sum, { words }) => sum + words.length, 0);
      if (updates % UPDATES_PER_SAMPLE === 0) average?.add(network.readWeights());
      if (!Number.isFinite(loss)) {
        throw new UserError(
          'training-failed',
          `The loss stopped being a number in epoch ${epoch}, so nothing was saved. Try a lower learning rate.`,
        );
      }
    }
    const trained = network.readWeights();
    average?.add(trained);
    candidate = average?.read() ?? trained;
    milliseconds += performance.now() - started;

    let f1: number | undefined;
    if (validation.length > 0) {
      network.writeWeights(candidate);
      f1 = (await scoreSentences(network, validation, report)).result().f1;
      network.writeWeights(trained);
      if (f1 > (best?.f1 ?? 0)) best = { epoch, f1, weights: candidate };
      if (f1 > lastGain.f1 + NOTABLE_GAIN) lastGain = { epoch, f1 };
    }
    curve.push({ epoch, loss: loss / tokens, f1 });
    monitor.point(curve[epoch - 1]);
  }

  network.writeWeights(best?.weights ?? candidate);
  return {
    curve,
    bestEpoch: best?.epoch ?? curve.length,
    validationF1: validation.length > 0 ? (best?.f1 ?? 0) : null,
    tokensPerSecond: (1000 * tokensSeen) / milliseconds,
  };
}
