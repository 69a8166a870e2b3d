// A saved model on TensorFlow.js, which does one thing at a time.
import type { Bundle } from '../common/bundle.ts';
import { Linear } from '../nn/linear.ts';
import { disposeModel, modelFromBundle } from './model.ts';
import { decoderOf, outputLayerOf } from './outputs.ts';
import { savedModelOf, segmenterOf, weightReader } from './saved-model.ts';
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
  using held = new DisposableStack();
  const { network } = held.adopt(await modelFromBundle(bundle, source), disposeModel);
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
    consistency: saved.summary.settings.consistency,
    segmenter: segmenterOf(saved),
    tag: (sentences, afterBatch) => tagWithScores(scoring, sentences, afterBatch),
  };
  return Object.assign(held.move(), tagger);
}
