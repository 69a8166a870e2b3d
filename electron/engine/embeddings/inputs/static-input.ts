import type { Random } from '../../common/random.ts';
import { Table } from '../../nn/parameter.ts';
import { normalise } from '../../text/normalise.ts';
import type { WordVectors } from '../static/word-vectors.ts';
import type { Input, InputPass } from './input.ts';

const MIN_COUNT_TO_TUNE = 5;
const UNKNOWN_ROW = 0;
const FROZEN = -1;

/** The words that are frequent enough in a tagger's training data to get a trainable row. */
export function frequentWords(vectors: WordVectors, sentences: string[][]): string[] {
  const counts = new Map<string, number>();
  for (const token of sentences.flat()) {
    const word = normalise(token, vectors.normalisation);
    counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return [...counts].filter(([, count]) => count >= MIN_COUNT_TO_TUNE).map(([word]) => word);
}

/** A token reads its trainable row, or else its frozen vector, or else the trainable row for unknown words. */
export class StaticInput implements Input {
  readonly width: number;
  readonly parameters: [Table];
  readonly #vectors: WordVectors;
  readonly #rowOfWord: Map<string, number>;

  constructor(name: string, vectors: WordVectors, tunedWords: string[], random: Random) {
    const { width } = vectors;
    const table = new Table(`${name}.rows`, new Float32Array((tunedWords.length + 1) * width), width);
    const deviation = deviationOf(vectors.vectors);
    table.row(UNKNOWN_ROW).set(random.normalArray(width, deviation));
    tunedWords.forEach((word, index) => {
      table.row(index + 1).set(vectors.vectorOf(word) ?? random.normalArray(width, deviation));
    });
    this.width = width;
    this.parameters = [table];
    this.#vectors = vectors;
    this.#rowOfWord = new Map(tunedWords.map((word, index) => [word, index + 1]));
  }

  async forward(sentences: string[][]): Promise<InputPass> {
    const { width } = this;
    const [table] = this.parameters;
    const tokens = sentences.flat();
    const values = new Float32Array(tokens.length * width);
    const rows = tokens.map((token, at) => {
      const tuned = this.#rowOfWord.get(normalise(token, this.#vectors.normalisation));
      const frozen = tuned === undefined ? this.#vectors.vectorOf(token) : null;
      const row = frozen ? FROZEN : (tuned ?? UNKNOWN_ROW);
      values.set(frozen ?? table.row(row), at * width);
      return row;
    });
    return {
      values,
      backward(gradient) {
        rows.forEach((row, at) => {
          if (row === FROZEN) return;
          const total = table.gradient(row);
          for (let column = 0; column < width; column++) total[column] += gradient[at * width + column];
        });
      },
    };
  }

  mixture(): [] {
    return [];
  }
}

function deviationOf(values: Float32Array): number {
  let [sum, squares] = [0, 0];
  for (let at = 0; at < values.length; at++) {
    sum += values[at];
    squares += values[at] * values[at];
  }
  return Math.sqrt(Math.max(0, squares / values.length - (sum / values.length) ** 2));
}
