// Unannotated sentences, labelled by the model itself. It labels them undisturbed, and learns from them under dropout.
import type { Random } from '../../common/random.ts';
import type { Sentence } from '../../text/segment.ts';
import { trainingSet } from '../examples.ts';
import type { Example, Network } from '../network.ts';
import { tagSentences, type AfterBatch } from '../tagging.ts';

/** A sentence with an entity that is less likely than this is left out. */
const LEAST_CONFIDENCE = 0.5;

export async function selfLabelled(
  network: Network,
  unlabelled: Sentence[],
  count: number,
  random: Random,
  afterBatch: AfterBatch,
): Promise<Example[]> {
  const sentences = random.shuffled(unlabelled).slice(0, count);
  // A doubtful entity must be seen here, or its words would be learned as no entity.
  const found = await tagSentences(network, sentences, afterBatch, { leastConfidence: 0 });
  const sure = sentences
    .map((tokens, index) => ({ tokens, gold: found[index] }))
    .filter(({ gold }) => gold.every(({ confidence = 0 }) => confidence >= LEAST_CONFIDENCE));
  return trainingSet(sure, network.labels).examples;
}
