// Convolutions of several widths over a word's characters, each followed by the maximum over positions.
import * as tf from '@tensorflow/tfjs';
import { product } from './affine.ts';
import { kernels } from './kernels.ts';

export interface CharCnnShape {
  /** Pairs of width and count. */
  banks: [number, number][];
  /** Every word is made up to this length with the filler, which takes part like any character. */
  length: number;
  filler: number;
}

export type CharCnnWeights = {
  /** Characters × dimensions. */
  characters: tf.Tensor;
  /** (Widest bank × dimensions) × all filters. A narrower bank's last rows are zero, and stay so. */
  filters: tf.Tensor;
  bias: tf.Tensor;
};

export interface CharCnnPass {
  /** Words × filters, before any activation. */
  output: tf.Tensor;
  backward(outputGradient: tf.Tensor): CharCnnWeights;
}

interface GroupPass {
  maxima: tf.Tensor;
  backward(gradient: tf.Tensor): Omit<CharCnnWeights, 'bias'>;
}

const GROUP_STEP = 2;
const NEVER_THE_MAXIMUM = -1e30;

function filterWidths({ banks }: CharCnnShape): number[] {
  return banks.flatMap(([width, count]) => Array<number>(count).fill(width));
}

/** Windows wholly in the filler are all equal, so one of them stands for the rest. */
function positionsFor(word: ArrayLike<number>, shape: CharCnnShape): number {
  const step = word.length < 14 ? GROUP_STEP : 4 * GROUP_STEP;
  return Math.min(shape.length, Math.ceil((word.length + 1) / step) * step);
}

function convolveGroup(
  words: ArrayLike<number>[],
  positions: number,
  { characters, filters }: CharCnnWeights,
  shape: CharCnnShape,
): GroupPass {
  const [windowSize, filterCount] = filters.shape as [number, number];
  const dimensions = characters.shape[1]!;
  const widest = windowSize / dimensions;
  const ids = new Int32Array(positions * words.length * widest);
  let at = 0;
  for (let position = 0; position < positions; position++) {
    for (const word of words) {
      for (let index = position; index < position + widest; index++) {
        ids[at++] = index < word.length ? word[index] : shape.filler;
      }
    }
  }
  const windows = tf.reshape(tf.gather(characters, tf.tensor1d(ids, 'int32')), [-1, windowSize]);
  let sums = tf.reshape(product(windows, filters), [positions, words.length, filterCount]);
  if (positions + widest - 1 > shape.length) {
    const lastPositions = tf.tensor1d(filterWidths(shape).map((width) => shape.length - width));
    const overhangs = tf.greater(tf.reshape(tf.range(0, positions), [-1, 1, 1]), lastPositions);
    sums = tf.add(sums, tf.mul(tf.cast(overhangs, 'float32'), NEVER_THE_MAXIMUM));
  }
  const maxima = tf.max(sums, 0);
  return {
    maxima,
    backward: (gradient) =>
      tf.tidy(() => {
        // Equal windows tie for the maximum, and share its gradient.
        const winners = tf.cast(tf.equal(sums, maxima), 'float32');
        const shares = tf.div(gradient, tf.sum(winners, 0));
        const sumGradient = tf.reshape(tf.mul(winners, shares), [-1, filterCount]);
        const perCharacter = tf.reshape<tf.Rank.R2>(product(sumGradient, filters, 'right'), [-1, dimensions]);
        return {
          characters: kernels().sumRows(perCharacter, ids, characters.shape[0]),
          filters: product(windows, sumGradient, 'left'),
        };
      }),
  };
}

/** Words are character ids without the filler. Call it, and its `backward`, within one `tf.tidy`. */
export function charCnn(
  words: ArrayLike<number>[],
  weights: CharCnnWeights,
  shape: CharCnnShape,
): CharCnnPass {
  const groups = [...Map.groupBy(words.keys(), (index) => positionsFor(words[index], shape))];
  const passes = groups.map(([positions, members]) =>
    convolveGroup(
      members.map((index) => words[index]),
      positions,
      weights,
      shape,
    ),
  );
  const rowOfWord = new Int32Array(words.length);
  groups.flatMap(([, members]) => members).forEach((word, row) => (rowOfWord[word] = row));
  const maxima = tf.gather(tf.concat(passes.map((pass) => pass.maxima)), tf.tensor1d(rowOfWord, 'int32'));
  return {
    output: tf.add(maxima, weights.bias),
    backward(gradient) {
      const parts = passes.map((pass, group) =>
        pass.backward(tf.gather(gradient, tf.tensor1d(groups[group][1], 'int32'))),
      );
      const rows = tf.reshape(tf.range(0, weights.filters.shape[0]), [-1, 1]);
      const rowsInUse = tf.mul(tf.tensor1d(filterWidths(shape)), weights.characters.shape[1]!);
      const inUse = tf.cast(tf.less(rows, rowsInUse), 'float32');
      return {
        characters: tf.addN(parts.map((part) => part.characters)),
        filters: tf.mul(tf.addN(parts.map((part) => part.filters)), inUse),
        bias: tf.sum(gradient, 0),
      };
    },
  };
}
