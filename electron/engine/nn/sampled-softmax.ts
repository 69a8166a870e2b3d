// A language model's output layer. A batch reads and moves only the rows of the words that it uses.
import * as tf from '@tensorflow/tfjs';
import type { Random } from '../common/random.ts';
import { product, withOnes } from './affine.ts';
import { kernels, type Store } from './kernels.ts';
import { elementsAtOnce } from './products.ts';

/** The words that compete with each target. */
export interface Candidates {
  words: number[];
  /** The logarithm of a word's chance of being among them, which is taken from its logit. Null if all are. */
  logChance: ((word: number) => number) | null;
}

export interface SoftmaxGradients {
  /** Positions × width. */
  input: tf.Tensor;
  /** One for each of `words`. */
  rows: tf.Tensor;
  words: Int32Array;
}

const MIN_CHUNK_POSITIONS = 128;

export function allWords(count: number): Candidates {
  return { words: [...Array(count).keys()], logChance: null };
}

/** Distinct words, drawn by Zipf's law. Words must be numbered from the most frequent. */
export function sampleWords(count: number, samples: number, random: Random): Candidates {
  const range = Math.log(count + 1);
  const drawn = new Set<number>();
  let draws = 0;
  for (; drawn.size < samples; draws++) drawn.add(Math.floor(Math.exp(random.uniform(0, range))) - 1);
  const chanceInOneDraw = (word: number): number => Math.log((word + 2) / (word + 1)) / range;
  return {
    words: [...drawn],
    logChance: (word) => Math.log(-Math.expm1(draws * Math.log1p(-chanceInOneDraw(word)))),
  };
}

const column = (values: Float32Array): tf.Tensor2D => tf.tensor2d(values, [values.length, 1]);

function correctedRows(layer: Store, words: Int32Array, { logChance }: Candidates): tf.Tensor {
  const rows = layer.rows(words);
  if (!logChance) return rows;
  const isBias = new Float32Array(rows.shape[1]).fill(1, -1);
  return tf.sub(
    rows,
    tf.mul(column(Float32Array.from(words, logChance)), tf.tensor2d(isBias, [1, isBias.length])),
  );
}

/**
 * The summed cross-entropy and, unless `weight` is 0, the gradients of `weight` times that. `layer` has a row for
 * each word: its weights, then its bias. Call it within a `tf.tidy`.
 */
export function sampledSoftmax(
  layer: Store,
  input: tf.Tensor,
  targets: Int32Array,
  candidates: Candidates,
  weight = 0,
): { loss: tf.Tensor; gradients: SoftmaxGradients | null } {
  const count = candidates.words.length;
  const placeOf = new Map(candidates.words.map((word, place) => [word, place]));
  const places = targets.map((word) => placeOf.getOrInsert(word, placeOf.size));
  const words = Int32Array.from(placeOf.keys());
  const rows = correctedRows(layer, words, candidates);
  const candidateRows = words.length > count ? tf.slice(rows, 0, count) : rows;
  const columns = tf.transpose(candidateRows);
  const hidden = withOnes(input);
  const targetRows = tf.gather(rows, tf.tensor1d(places, 'int32'));
  const targetLogits = tf.sum(tf.mul(hidden, targetRows), 1, true);
  // A target among the candidates is counted there, and any other joins them for its own position.
  const joins = Float32Array.from(places, (place) => Number(place >= count));

  const chunk = Math.max(MIN_CHUNK_POSITIONS, Math.floor(elementsAtOnce() / count));
  const parts: Record<string, tf.Tensor>[] = [];
  let candidateGradients: tf.Tensor | undefined;
  for (let first = 0; first < targets.length; first += chunk) {
    const length = Math.min(chunk, targets.length - first);
    const { summed, ...part } = tf.tidy((): Record<string, tf.Tensor> => {
      const [own, targetLogit] = [hidden, targetLogits].map((all) => tf.slice(all, first, length));
      const logits = product(own, columns);
      const shift = tf.maximum(tf.max(logits, 1, true), targetLogit);
      const powers = tf.exp(tf.sub(logits, shift));
      const shifted = tf.sub(targetLogit, shift);
      const joined = tf.mul(tf.exp(shifted), column(joins.slice(first, first + length)));
      const total = tf.add(tf.sum(powers, 1, true), joined);
      const losses = tf.sub(tf.log(total), shifted);
      if (!weight) return { losses };
      const scale = tf.div(weight, total);
      const forCandidates = product(powers, tf.mul(own, scale), 'left');
      return {
        losses,
        slopes: tf.sub(tf.mul(joined, scale), weight),
        fromCandidates: tf.mul(product(powers, candidateRows), scale),
        summed: candidateGradients ? tf.add(candidateGradients, forCandidates) : forCandidates,
      };
    });
    candidateGradients?.dispose();
    candidateGradients = summed;
    parts.push(part);
  }

  const whole = (name: string): tf.Tensor => tf.concat(parts.map((part) => part[name]));
  const loss = tf.sum(whole('losses'));
  if (!candidateGradients) return { loss, gradients: null };
  const slopes = whole('slopes');
  const hiddenGradient = tf.add(whole('fromCandidates'), tf.mul(targetRows, slopes));
  const terms = tf.concat([candidateGradients, tf.mul(hidden, slopes)]) as tf.Tensor2D;
  const groups = Int32Array.from([...candidates.words.keys(), ...places]);
  return {
    loss,
    gradients: {
      input: tf.slice(hiddenGradient, [0, 0], input.shape),
      rows: kernels().sumRows(terms, groups, words.length),
      words,
    },
  };
}
