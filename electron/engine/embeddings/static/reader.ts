import * as tf from '@tensorflow/tfjs';
import { concatenated } from '../../common/floats.ts';
import type { Random } from '../../common/random.ts';
import { kernels } from '../../nn/kernels.ts';
import { Parameter } from '../../nn/parameter.ts';
import type { WordVectors } from './word-vectors.ts';
import type { Input, InputUse, Reader } from '../inputs/input.ts';
import { countUnknown, frequentWords, UNKNOWN_ROW, wordLookup } from './word-lookup.ts';

const FROZEN = -1;

/** A token reads its own row, or else its frozen vector, or else the row for unknown words. */
function staticInput(vectors: WordVectors, { name, tunedWords, settings }: InputUse, random: Random): Input {
  const { width } = vectors;
  const { tuneVectors, wordDropout } = settings;
  const deviation = deviationOf(vectors.vectors);
  const fresh = (): Float32Array =>
    settings.initialisation === 'glorot'
      ? random.uniformArray(width, 0.25)
      : random.normalArray(width, deviation);
  const starting = concatenated([fresh(), ...tunedWords.map((word) => vectors.vectorOf(word) ?? fresh())]);
  const table = new Parameter(`${name}.rows`, [tunedWords.length + 1, width], starting);
  const lookUp = wordLookup(vectors, tunedWords, settings);

  const forward: Input['forward'] = async (sentences, random) => {
    const tokens = sentences.flat();
    // A word is looked up, and its vector sent to the device, once however often it comes.
    const looked = new Map<string, number | Float32Array>();
    const frozen = new Map<Float32Array, number>();
    const used = new Map<number, number>();
    const places = new Int32Array(tokens.length);
    const groups = Int32Array.from(tokens, (token, at) => {
      const isDropped = random && wordDropout > 0 && random.uniform() < wordDropout;
      const found = isDropped ? UNKNOWN_ROW : looked.getOrInsertComputed(token, lookUp);
      if (typeof found === 'number') return used.getOrInsert(found, used.size);
      places[at] = frozen.getOrInsert(found, frozen.size);
      return FROZEN;
    });
    for (const [at, group] of groups.entries()) if (group !== FROZEN) places[at] = frozen.size + group;
    const rows = Int32Array.from(used.keys());
    const tables = [
      ...(frozen.size > 0 ? [tf.tensor2d(concatenated([...frozen.keys()]), [frozen.size, width])] : []),
      ...(used.size > 0 ? [table.store.rows(rows)] : []),
    ];
    return {
      output: tf.gather(tf.concat(tables), tf.tensor1d(places, 'int32')),
      backward(gradient) {
        // Word dropout is there to teach the row for unknown words.
        if (used.size === 0 || (!tuneVectors && wordDropout === 0)) return;
        const learning = tuneVectors
          ? groups
          : groups.map((group) => (rows[group] === UNKNOWN_ROW ? group : FROZEN));
        table.gradient = kernels().sumRows(gradient, learning, rows.length);
        table.gradientRows = rows;
      },
    };
  };
  return { width, parameters: [table], forward };
}

export function staticReader(vectors: WordVectors): Reader {
  return {
    input: (use, random) => staticInput(vectors, use, random),
    wordsToTune: (sentences) => frequentWords(vectors, sentences),
    unknownWords: (tokens) => countUnknown(vectors, tokens),
  };
}

function deviationOf(values: Float32Array): number {
  let sum = 0;
  let squares = 0;
  for (let at = 0; at < values.length; at++) {
    sum += values[at];
    squares += values[at] * values[at];
  }
  return Math.sqrt(Math.max(0, squares / values.length - (sum / values.length) ** 2));
}
