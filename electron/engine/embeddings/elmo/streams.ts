// Sentences packed without padding into rows, which are read a window of steps at a time.
import { countLeading } from '../../common/binary-search.ts';
import { END, START } from './corpus-ids.ts';
import { DIRECTIONS } from './options.ts';
import type { TrainingText } from './training-text.ts';

/** Each array is directions × steps × rows. */
export interface Window {
  /** Types, since a word is spelt out for the model even when it is too rare to be predicted. */
  inputs: Int32Array;
  /** Words of the output vocabulary. */
  targets: Int32Array;
}

type Shape = Record<'rows' | 'steps' | 'minWindows', number>;

/** Both directions take the sentences in one order, so that they share most of a window's tokens. */
export class Streams {
  readonly rows: number;
  readonly windows: number;
  readonly #text: TrainingText;
  readonly #sentences: number[];
  /** Each sentence's first position in the one long stream that the rows divide, and lastly its length. */
  readonly #starts: Uint32Array;
  readonly #rowLength: number;

  /** Rows are given up, down to one, while there would be fewer than `minWindows`. */
  constructor(text: TrainingText, sentences: number[], shape: Shape) {
    this.#text = text;
    this.#sentences = sentences;
    this.#starts = new Uint32Array(sentences.length + 1);
    sentences.forEach((sentence, at) => {
      this.#starts[at + 1] =
        this.#starts[at] + text.sentenceStarts[sentence + 1] - text.sentenceStarts[sentence] + 1;
    });
    const length = this.#starts[sentences.length];
    this.rows = rowsFor(length, shape);
    this.#rowLength = Math.ceil(length / this.rows);
    this.windows = Math.ceil(this.#rowLength / shape.steps);
  }

  window(index: number): Window {
    const { tokens, sentenceStarts, wordOfType } = this.#text;
    const [from, to] = [index, index + 1].map((edge) => Math.floor((edge * this.#rowLength) / this.windows));
    const half = (to - from) * this.rows;
    const inputs = new Int32Array(DIRECTIONS * half);
    const targets = new Int32Array(inputs.length);
    for (let at = 0; at < half; at++) {
      const row = at % this.rows;
      // The last row is made up to length with the stream's first few tokens.
      const position = (row * this.#rowLength + from + (at - row) / this.rows) % this.#starts.at(-1)!;
      const place = countLeading(this.#starts, (start) => start <= position) - 1;
      const first = sentenceStarts[this.#sentences[place]];
      const end = sentenceStarts[this.#sentences[place] + 1];
      const read = position - this.#starts[place];
      const isLast = read === end - first;
      inputs[at] = read === 0 ? START : tokens[first + read - 1];
      targets[at] = isLast ? END : wordOfType[tokens[first + read]];
      inputs[half + at] = read === 0 ? END : tokens[end - read];
      targets[half + at] = isLast ? START : wordOfType[tokens[end - read - 1]];
    }
    return { inputs, targets };
  }
}

export function rowsFor(length: number, shape: Shape): number {
  return Math.min(shape.rows, Math.ceil(length / shape.steps / shape.minWindows));
}

export function heldOutStreams(text: TrainingText): Streams {
  return new Streams(text, text.heldOut, { rows: 32, steps: 20, minWindows: 10 });
}
