import * as tf from '@tensorflow/tfjs';
import type { BilstmSettings } from '../../../contract/learning/settings.ts';
import type { Random } from '../../common/random.ts';
import { dropout } from '../../nn/dropout.ts';
import { kernels } from '../../nn/kernels.ts';
import { Parameter } from '../../nn/parameter.ts';
import { timesTransposed, transposedTimes } from '../../nn/products.ts';
import { glorot } from '../../nn/starting-values.ts';
import type { Input, InputPass } from '../../embeddings/inputs/input.ts';
import {
  CASINGS,
  casingOf,
  CHARACTER_WIDTH,
  CHARACTER_WINDOW,
  characterIds,
  CHARACTERS,
} from './spelling.ts';

/** One column for each kind of letter case. */
export const casingInput: Input = {
  width: CASINGS,
  parameters: [],
  async forward(sentences) {
    const tokens = sentences.flat();
    const values = new Float32Array(tokens.length * CASINGS);
    tokens.forEach((token, row) => (values[row * CASINGS + casingOf(token)] = 1));
    return { output: tf.tensor2d(values, [tokens.length, CASINGS]), backward() {} };
  },
};

/** Moves rows down by `count`, or up if it is negative, and fills the gap with zeros. */
function shifted(rows: tf.Tensor2D, count: number): tf.Tensor2D {
  if (count === 0) return rows;
  const gap = tf.zeros<tf.Rank.R2>([Math.abs(count), rows.shape[1]]);
  return tf.slice(tf.concat(count > 0 ? [gap, rows] : [rows, gap]), Math.max(0, -count), rows.shape[0]);
}

/** The character CNN of Hofer et al.: filters three characters wide, tanh, and the maximum over a word's slots. */
export function characterInput(settings: BilstmSettings, random: Random): Input {
  const { characterFilters: width, characterSlots: slots, characterDropout: rate } = settings;
  const window = CHARACTER_WINDOW * CHARACTER_WIDTH;
  const letters = random.uniformArray(CHARACTERS * CHARACTER_WIDTH, 0.5);
  const table = new Parameter<tf.Rank.R2>('characters.table', [CHARACTERS, CHARACTER_WIDTH], letters);
  const weights = glorot(window * width, window, CHARACTER_WINDOW * width, random);
  const filters = new Parameter<tf.Rank.R2>('characters.filters', [window, width], weights);
  const bias = new Parameter('characters.bias', [width], new Float32Array(width));

  async function forward(sentences: string[][], random: Random | null): Promise<InputPass> {
    const tokens = sentences.flat();
    if (random && rate > 0) return encode(tokens, random);
    // Without dropout, a word is the same wherever it stands.
    const distinct = new Map<string, number>();
    const rows = Int32Array.from(tokens, (token) => distinct.getOrInsert(token, distinct.size));
    const pass = encode([...distinct.keys()], null);
    return {
      output: tf.gather(pass.output, tf.tensor1d(rows, 'int32')),
      backward: (gradient) => pass.backward(kernels().sumRows(gradient, rows, distinct.size)),
    };
  }

  /** Rows go slot by slot, so that a character's neighbours are one block of words away. */
  function encode(words: string[], random: Random | null): InputPass {
    const ids = new Int32Array(slots * words.length);
    words.forEach((word, row) =>
      characterIds(word, slots).forEach((id, slot) => (ids[slot * words.length + row] = id)),
    );
    const shifts = [words.length, 0, -words.length];
    const characters = dropout(tf.gather(table.value, tf.tensor1d(ids, 'int32')), rate, random);
    const windows = tf.concat(
      shifts.map((shift) => shifted(characters.output, shift)),
      1,
    );
    const sums = tf.reshape(tf.matMul(windows, filters.value), [slots, words.length, width]);
    const maxima = tf.max(sums, 0);
    const squashed = tf.tanh(tf.add<tf.Tensor2D>(maxima, bias.value));
    const { output, backward } = dropout(squashed, rate, random);
    return {
      output,
      backward: (gradient) => {
        const ofMaxima = tf.mul(backward(gradient), tf.sub(1, tf.square(squashed)));
        // Equal windows tie for the maximum, and share its gradient.
        const winners = tf.cast(tf.equal(sums, maxima), 'float32');
        const shares = tf.div(ofMaxima, tf.sum(winners, 0));
        const ofSums = tf.reshape<tf.Rank.R2>(tf.mul(winners, shares), [-1, width]);
        const ofWindows = tf.split<tf.Tensor2D>(timesTransposed(ofSums, filters.value), CHARACTER_WINDOW, 1);
        const ofCharacters = tf.addN(ofWindows.map((part, index) => shifted(part, -shifts[index])));
        bias.gradient = tf.sum(ofMaxima, 0);
        filters.gradient = transposedTimes(windows, ofSums);
        table.gradient = kernels().sumRows(characters.backward(ofCharacters), ids, CHARACTERS);
      },
    };
  }

  return { width, parameters: [table, filters, bias], forward };
}
