// A linear-chain CRF's loss and gradients. It works in logarithms, shifted at each step to stay near zero,
// because a GPU has only 32-bit numbers.
import * as tf from '@tensorflow/tfjs';
import type { ChainLoss } from '../kernels.ts';
import { eachIndex, integers, shader, spread, unfilled } from './shader.ts';
import { sumRows } from './sum-rows.ts';

const THREADS = 32;

const CHAIN = /* wgsl */ `
  const NEVER = -1e30;
  fn score(row: u32, tag: u32) -> f32 { return max(scores[row * given.tags + tag], NEVER); }

  // A sum of exponentials, as its greatest exponent and the sum relative to that.
  const NOTHING = vec2f(4 * NEVER, 0);
  fn including(sum: vec2f, exponent: f32) -> vec2f {
    let greatest = max(sum.x, exponent);
    return vec2f(greatest, sum.y * exp(sum.x - greatest) + exp(exponent - greatest));
  }
  fn logOf(sum: vec2f) -> f32 { return sum.x + log(sum.y); }`;

/** A workgroup goes along one sentence in one direction. Neither table includes its own token's emission. */
const sweep = shader({
  name: 'CRF sweeps',
  numbers: { tags: 'u32', sentences: 'u32' },
  reads: { edges: 'i32', emissions: 'f32', scores: 'f32' },
  writes: { arriving: 'f32', leaving: 'f32', shifts: 'f32' },
  code: /* wgsl */ `${CHAIN}
    fn arrive(row: u32, tag: u32) {
      var sum = NOTHING;
      var shift = NEVER;
      for (var other = 0u; other < given.tags; other++) {
        let at = (row - 1) * given.tags + other;
        let path = arriving[at] + emissions[at];
        shift = max(shift, path);
        sum = including(sum, path + score(other, tag));
      }
      arriving[row * given.tags + tag] = logOf(sum) - shift;
      if (tag == 0) { shifts[row] = shift; }
    }

    fn leave(row: u32, tag: u32) {
      var sum = NOTHING;
      var shift = NEVER;
      for (var other = 0u; other < given.tags; other++) {
        let at = (row + 1) * given.tags + other;
        let path = leaving[at] + emissions[at];
        shift = max(shift, path);
        sum = including(sum, path + score(tag, other));
      }
      leaving[row * given.tags + tag] = logOf(sum) - shift;
    }

    @compute @workgroup_size(${THREADS})
    fn main(
      @builtin(workgroup_id) workgroup: vec3u,
      @builtin(num_workgroups) workgroups: vec3u,
      @builtin(local_invocation_index) thread: u32,
    ) {
      let sentence = workgroup.y * workgroups.x + workgroup.x;
      if (sentence >= given.sentences) { return; }
      let first = u32(edges[sentence]);
      let end = u32(edges[sentence + 1]);
      for (var step = 0u; step < end - first; step++) {
        for (var tag = thread; tag < given.tags; tag += ${THREADS}) {
          if (workgroup.z == 0) {
            if (step == 0) { arriving[first * given.tags + tag] = score(given.tags, tag); }
            else { arrive(first + step, tag); }
          } else {
            if (step == 0) { leaving[(end - 1) * given.tags + tag] = score(given.tags + 1, tag); }
            else { leave(end - 1 - step, tag); }
          }
        }
        storageBarrier();
      }
    }`,
});

/** For one token: its emissions' gradient, and its share of the loss. */
const scoreTokens = eachIndex({
  name: 'CRF tokens',
  numbers: { tags: 'u32' },
  reads: { gold: 'i32', emissions: 'f32', scores: 'f32', arriving: 'f32', leaving: 'f32', shifts: 'f32' },
  writes: { emissionGradient: 'f32', losses: 'f32' },
  code: /* wgsl */ `${CHAIN}
    fn through(at: u32) -> f32 { return arriving[at] + emissions[at] + leaving[at]; }

    fn each(row: u32) {
      let first = row * given.tags;
      let earlier = u32(gold[3 * row]);
      let right = u32(gold[3 * row + 1]);
      var sum = NOTHING;
      for (var tag = 0u; tag < given.tags; tag++) { sum = including(sum, through(first + tag)); }
      for (var tag = 0u; tag < given.tags; tag++) {
        emissionGradient[first + tag] = exp(through(first + tag) - sum.x) / sum.y - f32(tag == right);
      }
      var loss = -score(earlier, right) - emissions[first + right];
      if (earlier < given.tags) { loss += shifts[row]; }
      if (gold[3 * row + 2] == 1) { loss += logOf(sum) - score(given.tags + 1, right); }
      losses[row] = loss;
    }`,
});

/** For one score in one sentence: how often its move is expected, less how often it is right. */
const countMoves = eachIndex({
  name: 'CRF moves',
  numbers: { tags: 'u32' },
  reads: {
    edges: 'i32',
    gold: 'i32',
    emissions: 'f32',
    scores: 'f32',
    arriving: 'f32',
    shifts: 'f32',
    emissionGradient: 'f32',
  },
  writes: { gradients: 'f32' },
  code: /* wgsl */ `${CHAIN}
    fn each(index: u32) {
      let tags = given.tags;
      let tag = index % tags;
      let other = index / tags % (tags + 2);
      let sentence = index / tags / (tags + 2);
      let first = u32(edges[sentence]);
      let end = u32(edges[sentence + 1]);
      if (other >= tags) {
        gradients[index] = emissionGradient[select(end - 1, first, other == tags) * tags + tag];
        return;
      }
      var sum = 0.0;
      for (var row = first + 1; row < end; row++) {
        let before = (row - 1) * tags + other;
        let isRight = u32(gold[3 * row + 1]) == tag;
        let chance = emissionGradient[row * tags + tag] + f32(isRight);
        let path = arriving[before] + emissions[before] + score(other, tag);
        sum += chance * exp(min(0, path - shifts[row] - arriving[row * tags + tag]));
        sum -= f32(isRight && u32(gold[3 * row]) == other);
      }
      gradients[index] = sum;
    }`,
});

const total = (rows: tf.Tensor2D): tf.Tensor2D => sumRows(rows, new Int32Array(rows.shape[0]), 1);

export function chainLoss(emissions: tf.Tensor2D, scores: tf.Tensor2D, paths: number[][]): ChainLoss {
  const [tokens, tags] = emissions.shape;
  const sentences = paths.filter((path) => path.length > 0);
  let row = 0;
  return tf.tidy(() => {
    const buffers = {
      emissions,
      scores,
      edges: integers([0, ...sentences.map(({ length }) => (row += length))]),
      // For each token: the row of `scores` by which it is rightly reached, its tag, and whether it is last.
      gold: integers(
        sentences.flatMap((path) =>
          path.flatMap((tag, at) => [path[at - 1] ?? tags, tag, Number(at === path.length - 1)]),
        ),
      ),
      arriving: unfilled(emissions.shape),
      leaving: unfilled(emissions.shape),
      shifts: unfilled([tokens]),
      losses: unfilled<tf.Rank.R2>([tokens, 1]),
      emissionGradient: unfilled<tf.Rank.R2>(emissions.shape),
      gradients: unfilled<tf.Rank.R2>([sentences.length, scores.size]),
    };
    const count = sentences.length;
    sweep(buffers, [{ workgroups: [...spread(count), 2], given: { tags, sentences: count } }]);
    scoreTokens(tokens, buffers, { tags });
    countMoves(buffers.gradients.size, buffers, { tags });
    return {
      loss: tf.reshape(total(buffers.losses), []),
      emissionGradient: buffers.emissionGradient,
      scoreGradient: tf.reshape<tf.Rank.R2>(total(buffers.gradients), scores.shape),
    };
  });
}
