import * as tf from '@tensorflow/tfjs';
import type { InputSettings } from '../../../contract/learning/settings.ts';
import type { Random } from '../../common/random.ts';
import { kernels } from '../../nn/kernels.ts';
import { Parameter } from '../../nn/parameter.ts';
import type { WordVectors } from './word-vectors.ts';
import type { Input, InputPass, InputUse, Reader } from '../inputs/input.ts';
import { countUnknown, frequentWords, UNKNOWN_ROW, wordLookup } from './word-lookup.ts';

const FROZEN = -1;

/** A token reads its own row, or else its frozen vector, or else the row for unknown words. */
class StaticInput implements Input {
  readonly width: number;
  readonly parameters: [Parameter];
  readonly #settings: InputSettings;
  readonly #lookUp: ReturnType<typeof wordLookup>;

  constructor(vectors: WordVectors, { name, tunedWords, settings }: InputUse, random: Random) {
    const { width } = vectors;
    const deviation = deviationOf(vectors.vectors);
    const fresh = (): Float32Array =>
      settings.initialisation === 'glorot'
        ? random.uniformArray(width, 0.25)
        : random.normalArray(width, deviation);
    const rows = new Float32Array((tunedWords.length + 1) * width);
    rows.set(fresh(), UNKNOWN_ROW * width);
    tunedWords.forEach((word, index) => rows.set(vectors.vectorOf(word) ?? fresh(), (index + 1) * width));
    this.width = width;
    this.parameters = [new Parameter(`${name}.rows`, [tunedWords.length + 1, width], rows)];
    this.#settings = settings;
    this.#lookUp = wordLookup(vectors, tunedWords, settings);
  }

  async forward(sentences: string[][], random: Random | null): Promise<InputPass> {
    const [{ width }, [table], { tuneVectors, wordDropout }] = [this, this.parameters, this.#settings];
    const tokens = sentences.flat();
    // A word is looked up, and its vector sent to the device, once however often it comes.
    const looked = new Map<string, number | Float32Array>();
    const frozen = new Map<Float32Array, number>();
    const used = new Map<number, number>();
    const places = new Int32Array(tokens.length);
    const groups = Int32Array.from(tokens, (token, at) => {
      const isDropped = random && wordDropout > 0 && random.uniform() < wordDropout;
      const found = isDropped ? UNKNOWN_ROW : looked.getOrInsertComputed(token, this.#lookUp);
      if (typeof found === 'number') return used.getOrInsert(found, used.size);
      places[at] = frozen.getOrInsert(found, frozen.size);
      return FROZEN;
    });
    for (const [at, group] of groups.entries()) if (group !== FROZEN) places[at] = frozen.size + group;
    const values = new Float32Array(frozen.size * width);
    for (const [vector, row] of frozen) values.set(vector, row * width);
    const rows = Int32Array.from(used.keys());
    const tables = [
      ...(frozen.size > 0 ? [tf.tensor2d(values, [frozen.size, width])] : []),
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
  }
}

export function staticReader(vectors: WordVectors): Reader {
  return {
    input: (use, random) => new StaticInput(vectors, use, random),
    wordsToTune: (sentences) => frequentWords(vectors, sentences),
    unknownWords: (tokens) => countUnknown(vectors, tokens),
  };
}

function deviationOf(values: Float32Array): number {
  let [sum, squares] = [0, 0];
  for (let at = 0; at < values.length; at++) {
    sum += values[at];
    squares += values[at] * values[at];
  }
  return Math.sqrt(Math.max(0, squares / values.length - (sum / values.length) ** 2));
}
