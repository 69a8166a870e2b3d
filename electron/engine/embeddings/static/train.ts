import { UserError } from '../../../contract/errors.ts';
import type { StaticSettings } from '../../../contract/learning/embedding-kinds.ts';
import type { CurvePoint } from '../../../contract/learning/settings.ts';
import { silentMonitor, type Monitor } from '../../common/monitor.ts';
import type { TokenisedCorpus } from '../corpus.ts';
import type { TrainingOutcome } from '../embedding.ts';
import { encodeCorpus, TOKENS_KEPT_IN_MEMORY, type EncodedCorpus } from './encoded-corpus.ts';
import { planGlove } from './glove.ts';
import { KernelPool } from './kernel-pool.ts';
import type { KernelWork, Task } from './kernel-work.ts';
import { planPrediction, type PredictionMethod } from './prediction.ts';
import type { WordVectors } from './word-vectors.ts';

export type StaticMethod = PredictionMethod | 'glove';

const FEWEST_WORDS = 20;
const FEWEST_TOKENS_ADVISED = 100_000;

const TRIAL_SECONDS = 0.7;
// Distinct words and distinct pairs of words grow as about these powers of a corpus's length.
const WORD_GROWTH = 0.5;
const PAIR_GROWTH = 0.7;

/** Its speed is of tokens × epochs over the whole time, reading the corpus included. */
type StaticTraining = Omit<TrainingOutcome, 'saved' | 'device'> & { vectors: WordVectors };

const seconds = (): number => performance.now() / 1000;

function planFor(
  method: StaticMethod,
  corpus: EncodedCorpus,
  settings: StaticSettings,
  options: { threads: number; monitor: Monitor },
): Promise<KernelWork> {
  return method === 'glove'
    ? planGlove(corpus, settings, options)
    : planPrediction(method, corpus, settings, options);
}

function checkSize({ words, tokens }: EncodedCorpus, minCount: number, name: string, monitor: Monitor): void {
  if (words.length < FEWEST_WORDS) {
    const found = words.length === 1 ? '1 word that occurs' : `${words.length} words that occur`;
    throw new UserError(
      'bad-input',
      `The corpus "${name}" has ${found} at least ${minCount === 1 ? 'once' : `${minCount} times`}, and ` +
        `training needs ${FEWEST_WORDS}. Add notes${minCount === 1 ? '' : ', or lower the minimum count'}.`,
    );
  }
  if (tokens < FEWEST_TOKENS_ADVISED) {
    monitor.warn(
      `The corpus "${name}" has only ${tokens.toLocaleString('en')} tokens. Vectors from fewer than ` +
        `${FEWEST_TOKENS_ADVISED.toLocaleString('en')} are usually poor.`,
    );
  }
}

function diverged(): UserError {
  return new UserError(
    'training-failed',
    'Training stopped because its numbers grew without limit. Try a lower learning rate.',
  );
}

async function runEpochs(plan: KernelWork, epochs: number, monitor: Monitor): Promise<CurvePoint[]> {
  await using pool = new KernelPool(plan);
  const curve: CurvePoint[] = [];
  let done = 0;
  for (let epoch = 0; epoch < epochs; epoch++) {
    let loss = 0;
    let terms = 0;
    await pool.run(plan.tasks(epoch), (task, result) => {
      if (!Number.isFinite(result.loss)) throw diverged();
      loss += result.loss;
      terms += result.terms;
      done += task.batch.length;
      return monitor.progress('Training', done, epochs * plan.epochLength);
    });
    // Subsampling can leave a tiny corpus with nothing to predict in an epoch.
    if (terms === 0) continue;
    const point = { epoch: epoch + 1, loss: loss / terms };
    curve.push(point);
    monitor.point(point);
  }
  return curve;
}

/** The same seed gives the same vectors on one thread; several threads race. */
export async function trainStatic(
  method: StaticMethod,
  corpus: TokenisedCorpus,
  settings: StaticSettings,
  options: { threads: number; monitor: Monitor; corpusName: string },
): Promise<StaticTraining> {
  const { monitor, corpusName } = options;
  const started = seconds();
  const encoded = await encodeCorpus(corpus, settings.minCount, monitor);
  checkSize(encoded, settings.minCount, corpusName, monitor);
  const plan = await planFor(method, encoded, settings, options);
  const curve = await runEpochs(plan, settings.epochs, monitor);
  if (curve.length === 0) {
    throw new UserError(
      'bad-input',
      `The corpus "${corpusName}" has too few words side by side to learn from. Add notes with whole sentences.`,
    );
  }
  const vectors = plan.result();
  if (!vectors.vectors.every(Number.isFinite)) throw diverged();
  const { tokens } = encoded;
  return { vectors, tokens, tokensPerSecond: (tokens * settings.epochs) / (seconds() - started), curve };
}

/** Seconds for one epoch of a plan, and for starting its threads. */
async function timeEpoch(plan: KernelWork): Promise<{ epoch: number; startUp: number }> {
  const created = seconds();
  await using pool = new KernelPool(plan);
  const empty = plan.threads.map(() => ({ batch: new Int32Array(0), parameters: [] }));
  await pool.run(empty, () => Promise.resolve());
  const started = seconds();
  let length = 0;
  function* untilTimeIsUp(): Generator<Task> {
    for (;;) {
      for (const task of plan.tasks(0)) {
        length += task.batch.length;
        yield task;
        if (seconds() - started > TRIAL_SECONDS) return;
      }
    }
  }
  if (plan.epochLength === 0) return { epoch: 0, startUp: started - created };
  await pool.run(untilTimeIsUp(), () => Promise.resolve());
  return { epoch: ((seconds() - started) * plan.epochLength) / length, startUp: started - created };
}

/** Seconds that `trainStatic` should take on `totalTokens`, from a short trial on a sample of them. */
export async function estimateStatic(
  method: StaticMethod,
  sample: TokenisedCorpus,
  totalTokens: number,
  settings: StaticSettings,
  options: { threads: number },
): Promise<number> {
  const started = seconds();
  // A word that is rare in the sample may well reach the minimum count in the whole.
  const encoded = await encodeCorpus(sample, 1, silentMonitor);
  const reading = seconds() - started;
  if (encoded.words.length < FEWEST_WORDS) return reading;
  const plan = await planFor(method, encoded, settings, { ...options, monitor: silentMonitor });
  const planning = seconds() - started - reading;
  const { epoch, startUp } = await timeEpoch(plan);

  const scale = totalTokens / encoded.tokens;
  const isGlove = method === 'glove';
  const laterReadings = totalTokens <= TOKENS_KEPT_IN_MEMORY ? 0 : isGlove ? 1 : settings.epochs;
  const training = epoch * settings.epochs * scale ** (isGlove ? PAIR_GROWTH : 1);
  const preparing = planning * scale ** (isGlove ? 1 : WORD_GROWTH);
  // Later readings happen while the threads train.
  return startUp + reading * scale + preparing + Math.max(training, laterReadings * reading * scale);
}
