import type { Precision } from '../../../contract/learning/settings.ts';
import { Graph } from '../../onnx/graph.ts';
import { unitProduct } from '../../onnx/quantise.ts';
import type { SentenceTagger } from '../tagging.ts';
import type { Sentence } from '../../text/segment.ts';
import type { OnnxModel, Pool } from './messages.ts';
import { PoolRunner } from './pool-runner.ts';
import type { SavedTagger } from './saved-tagger.ts';
import { shareOut } from './sharing.ts';
import { TokenFeatures } from './token-features.ts';
import { Workers } from './workers.ts';

/** One that it works on and one that waits, so that a worker never waits for the main thread. */
const POOLS_PER_WORKER = 2;

export interface OnnxJob {
  precision: Precision;
  threads: number;
  /** About how much text there is. */
  characters: number;
}

/** The graph writes `emissions`: sentences × steps × tags. */
export async function onnxModelOf(
  tagger: SavedTagger,
  features: TokenFeatures,
  precision: Precision,
): Promise<OnnxModel> {
  const graph = new Graph();
  const table = graph.input('table');
  const [rows, lengths] = ['rows', 'lengths'].map((name) => graph.input(name, 'Int32Array'));
  const inputs = { table, rows, lengths, widths: features.widths };
  const { output, states, words } = await tagger.architecture.toOnnx(graph, tagger, inputs, precision);
  const { matrix, bias, decoding } = tagger.output;
  const scores = unitProduct(graph, output, matrix, bias.length, 'float32', bias);
  graph.output(graph.op('Transpose', [scores], { perm: [1, 0, 2] }), { name: 'emissions' });
  return {
    model: graph.toModel(),
    words,
    decoding,
    priming: states.length > 0 ? { states, ...features.primer() } : undefined,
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
export async function openOnnxTagger(
  saved: SavedTagger,
  { precision, threads, characters }: OnnxJob,
): Promise<SentenceTagger & AsyncDisposable> {
  await using held = new AsyncDisposableStack();
  const features = await TokenFeatures.open(saved, threads);
  held.defer(() => features.close());
  const network = await onnxModelOf(saved, features, precision);
  const bytes = network.model.length + (network.words?.model.length ?? 0);
  const weights = network.model.length / (precision === 'int8' ? 1 : Float32Array.BYTES_PER_ELEMENT);
  const { workers, threadsEach, poolTokens } = shareOut(characters, { weights, bytes }, threads);
  const runner =
    workers > 0 ? new Workers(network, workers, threadsEach) : await PoolRunner.open(network, threadsEach);
  held.defer(() => runner.close());
  const tagger: SentenceTagger = {
    poolTokens,
    poolsAtOnce: Math.max(1, POOLS_PER_WORKER * workers),
    consistency: saved.settings.consistency,
    segmenter: saved.architecture.segmenter,
    async tag(sentences, afterBatch) {
      const { distinct, ...pool } = pack(sentences);
      const table = await features.table(distinct, () => afterBatch(0));
      return runner.tag({ ...pool, table }, afterBatch);
    },
  };
  return Object.assign(held.move(), tagger);
}
