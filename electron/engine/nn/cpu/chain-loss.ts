import * as tf from '@tensorflow/tfjs';
import { chainScores, Lattice, type ChainScores } from '../crf.ts';
import type { ChainLoss } from '../kernels.ts';

/** Returns −log P(gold). Adds to the gradient of the scores, and writes that of the emissions. */
function sentenceLoss(
  scores: ChainScores,
  emissions: Float32Array,
  gold: number[],
  gradient: ChainScores,
  emissionGradient: Float32Array,
): number {
  const tags = scores.start.length;
  const last = gold.length - 1;
  const lattice = new Lattice(scores, emissions);
  let goldScore = scores.start[gold[0]] + scores.end[gold[last]];
  for (let at = 0; at <= last; at++) {
    for (let tag = 0; tag < tags; tag++) emissionGradient[at * tags + tag] = lattice.marginal(at, tag);
    emissionGradient[at * tags + gold[at]] -= 1;
    goldScore += emissions[at * tags + gold[at]];
    if (at === 0) continue;
    lattice.addMoveMarginals(at, gradient.transitions);
    gradient.transitions[gold[at - 1] * tags + gold[at]] -= 1;
    goldScore += scores.transitions[gold[at - 1] * tags + gold[at]];
  }
  for (let tag = 0; tag < tags; tag++) {
    gradient.start[tag] += emissionGradient[tag];
    gradient.end[tag] += emissionGradient[last * tags + tag];
  }
  return lattice.logPartition - goldScore;
}

/** In typed arrays: a CRF's steps are far too small to be worth a tensor each. */
export function chainLoss(emissions: tf.Tensor2D, scores: tf.Tensor2D, tags: number[][]): ChainLoss {
  const count = emissions.shape[1];
  const emitted = emissions.dataSync<'float32'>();
  const [emissionGradient, scoreGradient] = [emissions, scores].map(({ size }) => new Float32Array(size));
  const [chain, gradient] = [scores.dataSync<'float32'>(), scoreGradient].map((all) =>
    chainScores(all, count),
  );
  let loss = 0;
  let end = 0;
  for (const gold of tags) {
    const start = end;
    end += gold.length * count;
    const own = (all: Float32Array): Float32Array => all.subarray(start, end);
    loss += sentenceLoss(chain, own(emitted), gold, gradient, own(emissionGradient));
  }
  return {
    loss: tf.scalar(loss),
    emissionGradient: tf.tensor2d(emissionGradient, emissions.shape),
    scoreGradient: tf.tensor2d(scoreGradient, scores.shape),
  };
}
