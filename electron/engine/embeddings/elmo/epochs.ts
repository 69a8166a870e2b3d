// The training loop: epochs, the learning curve, checkpoints, and the best weights so far.
import { createHash } from 'node:crypto';
import { UserError } from '../../../contract/errors.ts';
import type { CurvePoint } from '../../../contract/learning/settings.ts';
import { nestArrays, nestedFloats } from '../../common/bundle.ts';
import type { Checkpoints, Monitor } from '../../common/monitor.ts';
import { Random } from '../../common/random.ts';
import { LanguageModel, type LanguageModelPlan } from './language-model.ts';
import type { ElmoArrays } from './options.ts';
import { Streams } from './streams.ts';
import type { TrainingText } from './training-text.ts';

interface Outcome {
  arrays: ElmoArrays;
  curve: CurvePoint[];
  bestEpoch: number;
  perplexity: number;
  /** Of the steps after the warm-up. */
  seconds: number;
}

/** All that a checkpoint holds beside the arrays. */
interface Position {
  /** Tells whether a checkpoint is of this text and these settings. */
  fingerprint: string;
  epoch: number;
  window: number;
  randomState: number;
  /** Since the last point of the curve. */
  losses: number[];
  curve: CurvePoint[];
  best: { epoch: number; perplexity: number } | null;
  seconds: number;
}

const CHECKPOINT_SECONDS = 180;
const LOSS_POINTS = 200;
/** A small corpus is read in fewer rows, so that an epoch still makes this many updates. */
export const MIN_WINDOWS = 50;
const RISING_SHARE = 0.02;
const FALLING_SHARE = 0.5;

/** Adam's rate rises briefly, holds, and falls to nothing by the last step. */
function rateFactorAt(step: number, total: number): number {
  return Math.min(1, step / (RISING_SHARE * total), (total - step + 1) / (FALLING_SHARE * total));
}

function fingerprintOf(plan: LanguageModelPlan, text: TrainingText): string {
  return createHash('sha256')
    .update(JSON.stringify(plan))
    .update(text.tokens)
    .update(text.sentenceStarts)
    .digest('hex');
}

function checked(value: number, epoch: number): number {
  if (Number.isFinite(value)) return value;
  throw new UserError(
    'training-failed',
    `Training stopped in epoch ${epoch}: the loss is no longer a finite number.`,
  );
}

export async function runEpochs(
  plan: LanguageModelPlan,
  text: TrainingText,
  monitor: Monitor,
  checkpoints: Checkpoints,
  batchShare: number,
): Promise<Outcome> {
  const { recipe, seed } = plan;
  const streamsOf = (epoch: number): Streams =>
    new Streams(text, new Random(seed * 1009 + epoch).shuffled(text.training), {
      ...recipe,
      minWindows: MIN_WINDOWS,
    });
  const { rows, windows } = streamsOf(0);
  const total = recipe.epochs * windows;
  const random = new Random(~seed);
  using model = new LanguageModel(plan, text, rows, random);
  let best: ElmoArrays = {};
  let at: Position = {
    fingerprint: fingerprintOf(plan, text),
    epoch: plan.warmsUp ? 0 : 1,
    window: 0,
    randomState: random.state,
    losses: [],
    curve: [],
    best: null,
    seconds: 0,
  };
  let savedAt = performance.now();
  const stepsDone = (): number => (at.epoch - 1) * windows + at.window;

  async function save(): Promise<void> {
    const meta = structuredClone({ ...at, randomState: random.state });
    checkpoints.save({ meta, arrays: { ...(await model.save()), ...nestArrays('best', best) } });
    savedAt = performance.now();
  }

  function resume(): void {
    const saved = checkpoints.load();
    if (!saved) return;
    if ((saved.meta as Position).fingerprint !== at.fingerprint) {
      return monitor.warn('The corpus or the settings changed after this run stopped, so it starts again.');
    }
    at = structuredClone(saved.meta as Position);
    random.state = at.randomState;
    model.restore(saved.arrays);
    best = nestedFloats('best', saved.arrays);
    at.curve.forEach((point) => monitor.point(point));
  }

  /** Only called between steps, so a run that is told to stop here can be saved whole. */
  async function pause(): Promise<void> {
    try {
      if (at.epoch === 0) await monitor.progress('Warming up the output layer', at.window, windows);
      else await monitor.progress('Training', stepsDone(), total);
    } catch (error) {
      await save();
      throw error;
    }
    if (performance.now() - savedAt > CHECKPOINT_SECONDS * 1000) await save();
  }

  function addPoint(point: CurvePoint): void {
    const loss = at.losses.reduce((sum, each) => sum + each, 0) / at.losses.length;
    at.curve.push({ ...point, loss });
    at.losses = [];
    monitor.point({ ...point, loss });
  }

  async function learnWindow(streams: Streams): Promise<void> {
    const started = performance.now();
    const isWarmUp = at.epoch === 0;
    const number = stepsDone() + 1;
    const rateFactor = isWarmUp || recipe.optimiser === 'adagrad' ? 1 : rateFactorAt(number, total);
    const learning = isWarmUp ? 'output' : plan.learning;
    at.losses.push(
      checked(
        await model.learn(streams.window(at.window), { learning, number, rateFactor, random, batchShare }),
        at.epoch,
      ),
    );
    at.window++;
    if (isWarmUp) return;
    at.seconds += (performance.now() - started) / 1000;
    if (at.window < windows && at.losses.length >= total / LOSS_POINTS)
      addPoint({ epoch: stepsDone() / windows });
  }

  resume();
  while (at.epoch <= recipe.epochs) {
    const streams = streamsOf(at.epoch);
    while (at.window < windows) {
      await pause();
      await learnWindow(streams);
    }
    const perplexity = checked(await model.perplexity(pause), at.epoch);
    addPoint({ epoch: at.epoch, perplexity });
    if (!at.best || perplexity < at.best.perplexity) {
      at.best = { epoch: at.epoch, perplexity };
      best = await model.elmoArrays();
    }
    at.epoch++;
    at.window = 0;
    await save();
  }
  const { epoch: bestEpoch, perplexity } = at.best!;
  return { arrays: best, curve: at.curve, bestEpoch, perplexity, seconds: at.seconds };
}
