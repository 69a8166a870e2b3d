import type { Precision } from '../../contract/learning/settings.ts';
import type { AfterBatch, SentenceTagger } from '../taggers/tagging.ts';
import type { Span } from '../text/document.ts';
import type { SegmenterEdition, Sentence } from '../text/segment.ts';
import type { Plan, Pool } from './plan.ts';
import { PoolRunner } from './pool-runner.ts';
import type { SavedTagger } from './saved-tagger.ts';
import { shareOut, type Sharing } from './sharing.ts';
import { taggerModels } from './tagger-graph.ts';
import { TokenFeatures } from './token-features.ts';
import { Workers } from './workers.ts';

const BATCH_SLOTS = 768;
/** One that it works on and one that waits, so that a worker never waits for the main thread. */
const POOLS_PER_WORKER = 2;

export interface OnnxJob {
  precision: Precision;
  threads: number;
  /** About how much text there is. */
  characters: number;
}

export async function planOf(
  tagger: SavedTagger,
  features: TokenFeatures,
  precision: Precision,
): Promise<Plan> {
  const { model, words, states } = taggerModels(tagger, features.widths, precision);
  return {
    model,
    words,
    decoding: tagger.output.decoding,
    batchSlots: BATCH_SLOTS,
    priming: states.length > 0 ? { states, ...(await features.primer()) } : null,
  };
}

/** A pool but for its table, and the distinct tokens that the table must have. */
function pack(sentences: Sentence[]): Omit<Pool, 'table'> & { distinct: string[] } {
  const lengths = Int32Array.from(sentences, ({ length }) => length);
  const tokens = new Int32Array(3 * lengths.reduce((sum, length) => sum + length, 0));
  const rows = new Map<string, number>();
  let at = 0;
  for (const sentence of sentences) {
    for (const { text, start, end } of sentence) {
      tokens[at++] = rows.getOrInsert(text, rows.size);
      tokens[at++] = start;
      tokens[at++] = end;
    }
  }
  return { tokens, lengths, distinct: [...rows.keys()] };
}

/** A saved model on ONNX Runtime. */
export class OnnxTagger implements SentenceTagger, AsyncDisposable {
  readonly poolTokens: number;
  readonly poolsAtOnce: number;
  readonly consistency: boolean;
  readonly segmenter: SegmenterEdition;
  readonly #features: TokenFeatures;
  readonly #runner: PoolRunner | Workers;

  private constructor(
    features: TokenFeatures,
    runner: PoolRunner | Workers,
    sharing: Sharing,
    { summary, segmenter }: SavedTagger,
  ) {
    this.consistency = summary.settings.consistency;
    this.segmenter = segmenter;
    this.#features = features;
    this.#runner = runner;
    this.poolTokens = sharing.poolTokens;
    this.poolsAtOnce = Math.max(1, POOLS_PER_WORKER * sharing.workers);
  }

  static async open(tagger: SavedTagger, { precision, threads, characters }: OnnxJob): Promise<OnnxTagger> {
    const features = await TokenFeatures.open(tagger, threads);
    try {
      const plan = await planOf(tagger, features, precision);
      const bytes = plan.model.length + (plan.words?.model.length ?? 0);
      const weights = plan.model.length / (precision === 'int8' ? 1 : Float32Array.BYTES_PER_ELEMENT);
      const sharing = shareOut(characters, { weights, bytes }, threads);
      const { workers, threadsEach } = sharing;
      const runner =
        workers > 0 ? new Workers(plan, workers, threadsEach) : await PoolRunner.open(plan, threadsEach);
      return new OnnxTagger(features, runner, sharing, tagger);
    } catch (error) {
      await features.close();
      throw error;
    }
  }

  async tag(sentences: Sentence[], afterBatch: AfterBatch): Promise<Span[][]> {
    const { distinct, ...pool } = pack(sentences);
    const table = await this.#features.table(distinct, () => afterBatch(0));
    return this.#runner.tag({ ...pool, table }, afterBatch);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#runner.close();
    await this.#features.close();
  }
}
