import { UserError } from '../../../contract/errors.ts';
import type { CurvePoint, TrainingSettings } from '../../../contract/learning/settings.ts';
import type { Checkpoints, Monitor } from '../../common/monitor.ts';
import { Random } from '../../common/random.ts';
import { Scorer } from '../../evaluation/score.ts';
import { updateRule } from '../../nn/optimiser.ts';
import type { Sentence } from '../../text/segment.ts';
import { epochBatches, tokensIn } from './epoch.ts';
import type { AnnotatedSentence } from '../examples.ts';
import type { Batch, Example, Network } from '../network.ts';
import { selfLabelled } from './self-training.ts';
import { tagSentences, type AfterBatch } from '../tagging.ts';
import { checkpointOf, firstState, restore, type Progress } from './state.ts';
import { averageShare } from './weight-average.ts';

const UPDATES_PER_SAMPLE = 8;
/** El Boukkouri et al. wait three epochs of about 800 updates; three epochs of a small corpus would be far too few. */
const PATIENCE = { epochs: 3, updates: 800 };
/** An averaged model's F1 creeps up for a long time. A smaller gain than this is kept, but not waited on. */
const NOTABLE_GAIN = 0.3;
/** Before this many, a model's own labels are not worth learning from. */
const UPDATES_BEFORE_SELF_TRAINING = 300;

export interface TrainingData {
  examples: Example[];
  alongside: Example[][];
  unlabelled: Sentence[];
  validation: AnnotatedSentence[];
}

export interface TrainingRun {
  monitor: Monitor;
  /** What the progress is called. */
  stage: string;
  checkpoints: Checkpoints | null;
  batchShare: number;
}

export interface TrainingRecord {
  curve: CurvePoint[];
  bestEpoch: number;
  validationF1: number | null;
  tokensPerSecond: number;
  seconds: number;
}

/** The last epoch that is about as good as the best. Where the curve is flat the best may be the first, which is too soon to learn more notes. */
export function lastGoodEpoch({ curve, bestEpoch, validationF1 }: TrainingRecord): number {
  return curve.findLast(({ f1 = 0 }) => f1 >= (validationF1 ?? 0) - NOTABLE_GAIN)?.epoch ?? bestEpoch;
}

export async function f1On(
  network: Network,
  sentences: AnnotatedSentence[],
  afterBatch: AfterBatch,
): Promise<number> {
  const found = await tagSentences(
    network,
    sentences.map(({ tokens }) => tokens),
    afterBatch,
  );
  const scorer = new Scorer();
  sentences.forEach(({ gold }, index) => scorer.add(gold, found[index]));
  return scorer.result().f1;
}

/** Returns the loss for each token of the network's own labels. */
async function learnFrom(
  network: Network,
  batches: Batch[],
  settings: TrainingSettings,
  { progress, random, report }: { progress: Progress; random: Random; report: AfterBatch },
): Promise<number> {
  const started = performance.now();
  const own = { loss: 0, tokens: 0 };
  for (const [done, batch] of batches.entries()) {
    await report(done / batches.length);
    const rule = updateRule(settings, ++progress.updates);
    const loss = await network.learn(batch, random, (parameter) => parameter.update(rule));
    if (!Number.isFinite(loss)) {
      throw new UserError(
        'training-failed',
        `The loss stopped being a number in epoch ${progress.curve.length + 1}, so nothing was saved. Try a lower learning rate.`,
      );
    }
    const tokens = tokensIn(batch.examples);
    progress.tokens += tokens;
    if (batch.head === 0) Object.assign(own, { loss: own.loss + loss, tokens: own.tokens + tokens });
    if (
      settings.averageWeights &&
      (progress.updates % UPDATES_PER_SAMPLE === 0 || done === batches.length - 1)
    ) {
      const share = averageShare(++progress.samples);
      for (const { store } of network.parameters) store.blend(share);
    }
  }
  progress.milliseconds += performance.now() - started;
  return own.loss / own.tokens;
}

/** Leaves the network with the weights of its best epoch or, with no validation data, of its last. */
export async function trainNetwork(
  network: Network,
  { examples, alongside, unlabelled, validation }: TrainingData,
  settings: TrainingSettings,
  { monitor, stage, checkpoints, batchShare }: TrainingRun,
): Promise<TrainingRecord> {
  const checkpoint = checkpoints?.load();
  const state = checkpoint ? restore(network, checkpoint) : firstState(~settings.seed);
  const { progress } = state;
  const { curve } = progress;
  curve.forEach((point) => monitor.point(point));
  const random = new Random(progress.randomState);
  const updatesPerEpoch = Math.ceil(examples.length / settings.batchSize);
  const patience =
    settings.patience ?? Math.max(PATIENCE.epochs, Math.ceil(PATIENCE.updates / updatesPerEpoch));
  const lastEpoch = (): number => Math.min(settings.epochs, (progress.gain?.epoch ?? Infinity) + patience);
  const tokens = tokensIn(examples);
  const report = (shareOfEpoch: number): Promise<void> =>
    monitor.progress(stage, Math.round((curve.length + shareOfEpoch) * tokens), lastEpoch() * tokens);

  /** With the weights that would be kept now in place of those being trained. */
  async function asCandidate<Result>(work: () => Promise<Result>): Promise<Result> {
    if (!settings.averageWeights) return work();
    const trained = await network.readWeights();
    network.writeWeights(await network.readWeights('average'));
    const result = await work();
    network.writeWeights(trained);
    return result;
  }

  for (let epoch = curve.length + 1; epoch <= lastEpoch(); epoch++) {
    const count = Math.min(unlabelled.length, Math.round(settings.selfTraining * examples.length));
    const guessed =
      count > 0 && progress.updates >= UPDATES_BEFORE_SELF_TRAINING
        ? await asCandidate(() => selfLabelled(network, unlabelled, count, random, () => report(0)))
        : [];
    const batches = epochBatches([...examples, ...guessed], alongside, settings, batchShare, random);
    const loss = await learnFrom(network, batches, settings, { progress, random, report });
    const f1 =
      validation.length > 0 ? await asCandidate(() => f1On(network, validation, () => report(1))) : undefined;
    if (f1 && f1 > (progress.best?.f1 ?? 0)) progress.best = { epoch, f1 };
    if (f1 && f1 > (progress.gain?.f1 ?? 0) + NOTABLE_GAIN) progress.gain = { epoch, f1 };
    if ((progress.best?.epoch ?? epoch) === epoch)
      state.kept = await network.readWeights(settings.averageWeights ? 'average' : 'value');
    curve.push({ epoch, loss, f1 });
    progress.randomState = random.state;
    checkpoints?.save(await checkpointOf(network, state));
    monitor.point(curve[epoch - 1]);
  }

  network.writeWeights(state.kept);
  return {
    curve,
    bestEpoch: progress.best?.epoch ?? curve.length,
    validationF1: validation.length > 0 ? (progress.best?.f1 ?? 0) : null,
    tokensPerSecond: (1000 * progress.tokens) / progress.milliseconds,
    seconds: progress.milliseconds / 1000,
  };
}
