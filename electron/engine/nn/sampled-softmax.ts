// A language model's output layer. Its rows stay in ordinary memory, and a batch moves only those that it used.
import * as tf from '@tensorflow/tfjs';
import type { Random } from '../common/random.ts';
import { product, withOnes } from './affine.ts';
import { scoped } from './pass.ts';

/** The words that compete with each target. */
export interface Candidates {
  words: number[];
  /** The logarithm of a word's chance of being among them, which is taken from its logit. */
  logChance(word: number): number;
}

export interface SoftmaxGradients {
  /** Positions × width. */
  input: Float32Array;
  rows: Map<number, Float32Array>;
}

/** Logits in one product: few enough to stay in the processor's cache. */
const CHUNK_LOGITS = 2 ** 19;
const MIN_CHUNK_POSITIONS = 128;

export function allWords(count: number): Candidates {
  return { words: [...Array(count).keys()], logChance: () => 0 };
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

export class SampledSoftmax {
  readonly width: number;
  /** For each word, `width` weights and then its bias. */
  readonly values: Float32Array;
  /** Adagrad's sums of squared gradients. */
  readonly squares: Float32Array;

  constructor(width: number, values: Float32Array, startingSquare: number) {
    this.width = width;
    this.values = values;
    this.squares = new Float32Array(values.length).fill(startingSquare);
  }

  /** The summed cross-entropy and, unless `weight` is 0, the gradients of `weight` times that. */
  async loss(
    input: Float32Array,
    targets: Int32Array,
    candidates: Candidates,
    weight = 0,
  ): Promise<{ loss: number; gradients: SoftmaxGradients }> {
    const { width } = this;
    const gradients = { input: new Float32Array(weight ? input.length : 0), rows: new Map() };
    const isCandidate = new Set(candidates.words);
    const chunk = Math.max(MIN_CHUNK_POSITIONS, Math.floor(CHUNK_LOGITS / candidates.words.length));
    let loss = 0;

    // A target among the candidates is counted there, and any other joins them for its own position.
    const scoreTarget = (position: number, greatest: number, sum: number): number => {
      const word = targets[position];
      const row = this.#row(word);
      const first = position * width;
      let logit = row[width] - candidates.logChance(word);
      for (let column = 0; column < width; column++) logit += row[column] * input[first + column];
      const shift = Math.max(greatest, logit);
      const own = isCandidate.has(word) ? 0 : Math.exp(logit - shift);
      const total = sum * Math.exp(greatest - shift) + own;
      loss += Math.log(total) + shift - logit;
      if (weight) {
        const slope = weight * (own / total - 1);
        const rowGradient = this.#gradientRow(gradients, word);
        for (let column = 0; column < width; column++) {
          gradients.input[first + column] = slope * row[column];
          rowGradient[column] += slope * input[first + column];
        }
        rowGradient[width] += slope;
      }
      return (weight * Math.exp(greatest - shift)) / total;
    };

    await scoped(async () => {
      const rows = this.#candidateRows(candidates);
      const columns = tf.transpose(rows);
      const unbiased = tf.slice(rows, [0, 0], [-1, width]);
      let rowGradients: tf.Tensor = tf.zerosLike(rows);
      for (let first = 0; first < targets.length; first += chunk) {
        await scoped(async () => {
          const count = Math.min(chunk, targets.length - first);
          const hidden = withOnes(
            tf.tensor2d(input.subarray(first * width, (first + count) * width), [count, width]),
          );
          const logits = product(hidden, columns);
          const greatest = tf.max(logits, 1, true);
          const powers = tf.exp(tf.sub(logits, greatest));
          const [maxima, sums] = await Promise.all([greatest.data(), tf.sum(powers, 1).data()]);
          const scales = Float32Array.from(maxima, (most, at) => scoreTarget(first + at, most, sums[at]));
          if (!weight) return;
          const scale = tf.tensor2d(scales, [count, 1]);
          const earlier = rowGradients;
          rowGradients = tf.keep(tf.add(earlier, product(powers, tf.mul(hidden, scale), 'left')));
          earlier.dispose();
          addInto(
            gradients.input.subarray(first * width),
            await tf.mul(product(powers, unbiased), scale).data<'float32'>(),
          );
        });
      }
      const summed = weight ? await rowGradients.data<'float32'>() : null;
      rowGradients.dispose();
      if (!summed) return;
      candidates.words.forEach((word, at) =>
        addInto(
          this.#gradientRow(gradients, word),
          summed.subarray(at * (width + 1), (at + 1) * (width + 1)),
        ),
      );
    });
    return { loss, gradients };
  }

  /** One step of Adagrad on the gradients times `scale`. */
  update(rows: SoftmaxGradients['rows'], rate: number, scale: number): void {
    const { values, squares } = this;
    for (const [word, gradient] of rows) {
      for (let column = 0, at = word * gradient.length; column < gradient.length; column++, at++) {
        const slope = scale * gradient[column];
        squares[at] += slope * slope;
        values[at] -= (rate * slope) / Math.sqrt(squares[at]);
      }
    }
  }

  #row(word: number): Float32Array {
    return this.values.subarray(word * (this.width + 1), (word + 1) * (this.width + 1));
  }

  #gradientRow({ rows }: SoftmaxGradients, word: number): Float32Array {
    return rows.getOrInsertComputed(word, () => new Float32Array(this.width + 1));
  }

  #candidateRows({ words, logChance }: Candidates): tf.Tensor {
    const stride = this.width + 1;
    const rows = new Float32Array(words.length * stride);
    words.forEach((word, at) => {
      rows.set(this.#row(word), at * stride);
      rows[at * stride + this.width] -= logChance(word);
    });
    return tf.tensor2d(rows, [words.length, stride]);
  }
}

function addInto(sums: Float32Array, terms: Float32Array): void {
  for (let at = 0; at < terms.length; at++) sums[at] += terms[at];
}
