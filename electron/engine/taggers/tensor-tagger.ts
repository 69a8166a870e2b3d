// A saved model on TensorFlow.js, which does one thing at a time.
import type { Bundle } from '../common/bundle.ts';
import { Random } from '../common/random.ts';
import { mapStrategy } from '../embeddings/expression.ts';
import { openReaders } from '../embeddings/readers.ts';
import { Linear } from '../nn/linear.ts';
import { architectures } from './architectures.ts';
import { Network } from './network.ts';
import { decoderOf, outputLayerOf } from './outputs.ts';
import { embeddingsOf, learnedOf, savedModelOf, weightReader } from './saved-model.ts';
import { BATCH_SLOTS, tagWithScores, type SentenceTagger } from './tagging.ts';

const POOL_TOKENS = 24_000;

/** On the device in use. */
export async function openTensorTagger(
  bundle: Bundle,
  source: string,
  batchScale = 1,
): Promise<SentenceTagger & Disposable> {
  const saved = savedModelOf(bundle, source);
  const { matrix, bias, decoding } = outputLayerOf(saved, weightReader(bundle, source));
  const { build, segmenter } = architectures[saved.architecture];
  const { settings } = saved.summary;
  const { labels, tunedWords, weights } = learnedOf(saved, bundle);
  using held = new DisposableStack();
  const readers = held.use(await openReaders(embeddingsOf(saved, bundle)));
  const parts = mapStrategy(readers, (reader, index) => ({ reader, tunedWords: tunedWords[index] }));
  const random = new Random(0);
  const network = new Network(labels, await build(parts, settings, random), settings, random);
  held.defer(() => network.dispose());
  network.writeWeights(weights);
  const output = new Linear('output', matrix, bias);
  held.defer(() => output.parameters.forEach(({ store }) => store.dispose()));
  const scoring = {
    decoder: decoderOf(decoding),
    batchSlots: batchScale * BATCH_SLOTS,
    emissions: (batch: string[][]) => network.emissions(batch, output),
  };
  const tagger: SentenceTagger = {
    poolTokens: POOL_TOKENS,
    poolsAtOnce: 1,
    consistency: settings.consistency,
    segmenter,
    tag: (sentences, afterBatch) => tagWithScores(scoring, sentences, afterBatch),
  };
  return Object.assign(held.move(), tagger);
}
