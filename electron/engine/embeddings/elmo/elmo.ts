// A frozen ELMo: three contextual vectors for each token.
import * as tf from '@tensorflow/tfjs';
import { LRUCache } from 'lru-cache';
import type { Bundle } from '../../common/bundle.ts';
import { normalise, type Normalisation } from '../../text/normalise.ts';
import type { SavedEmbedding } from '../embedding.ts';
import { keepState, runStacks, tokenEncodings, zeroState, type Network, type StackState } from './network.ts';
import { DIRECTIONS, type ElmoArrays, type ElmoOptions } from './options.ts';
import { savedElmoOf } from './saved.ts';
import { PRIMER, PRIMER_REPEATS, SENTENCE_END, SENTENCE_START, spell } from './spelling.ts';
import { packWeights } from './weights.ts';

const LAYERS = 3;
const CACHE_BYTES = 64 * 2 ** 20;
/** Tokens × cells in one pass through the stacks, which bounds its memory at about 100 MB. */
const PASS_BUDGET = 2 ** 20;
const BATCH_TOKENS = 4096;
const BATCH_ROWS = 128;

/** For each direction, the encodings that one row reads, in order. */
type Reading = Float32Array[][];
type Visit = (row: number, direction: number, step: number, lower: Float32Array, top: Float32Array) => void;

/** Places of sentences of like length, so that little is padding. Empty sentences are in none. */
function batchesByLength(sentences: string[][]): number[][] {
  const batches: number[][] = [];
  for (const index of [...sentences.keys()].sort((a, b) => sentences[b].length - sentences[a].length)) {
    const { length } = sentences[index];
    if (length === 0) break;
    const batch = batches.at(-1) ?? [];
    const longest = sentences[batch[0]]?.length ?? Infinity;
    const fits = batch.length < BATCH_ROWS && (batch.length + 1) * longest <= BATCH_TOKENS;
    if (fits && longest <= 2 * length + 8) batch.push(index);
    else batches.push([index]);
  }
  return batches;
}

export class Elmo {
  readonly options: ElmoOptions;
  /** Of each of the three vectors: the forward half, then the backward half. */
  readonly width: number;
  readonly normalisation: Normalisation;
  readonly arrays: ElmoArrays;
  readonly #encodings: LRUCache<string, Float32Array>;
  /** On the device that was in use when `layers` was first called. */
  #packed?: Network;
  #markers?: Float32Array[];
  #primed?: StackState;
  #preparing?: Promise<void>;

  /** The arrays must have the shapes that the options imply. */
  constructor(options: ElmoOptions, arrays: ElmoArrays, normalisation: Normalisation = 'clinical') {
    this.options = options;
    this.width = DIRECTIONS * options.lstm.projection_dim;
    this.normalisation = normalisation;
    this.arrays = arrays;
    this.#encodings = new LRUCache({
      maxSize: CACHE_BYTES,
      sizeCalculation: (encoding, token) => encoding.byteLength + 2 * token.length + 200,
    });
  }

  static fromBundle(bundle: Bundle): Elmo {
    const { options, arrays, normalisation } = savedElmoOf(bundle);
    return new Elmo(options, arrays, normalisation);
  }

  toSaved(): SavedEmbedding {
    const meta = { kind: 'elmo', options: this.options, normalisation: this.normalisation };
    return { kind: 'elmo', width: this.width, words: null, bundle: { meta, arrays: this.arrays } };
  }

  /**
   * For each sentence, tokens × 3 × width numbers. A sentence's vectors do not depend on the others.
   * `verbatim` skips the normalisation, and the `zero` state serves comparison with other programs.
   */
  async layers(
    sentences: string[][],
    { state = 'primed', verbatim = false }: { state?: 'zero' | 'primed'; verbatim?: boolean } = {},
  ): Promise<Float32Array[]> {
    await (this.#preparing ??= this.#prepare());
    const half = this.width / DIRECTIONS;
    const normalisation = verbatim ? 'none' : this.normalisation;
    const results = sentences.map(({ length }) => new Float32Array(length * LAYERS * this.width));
    for (const batch of batchesByLength(sentences)) {
      const encoded = await this.#encode(
        batch.map((index) => sentences[index].map((token) => normalise(token, normalisation))),
      );
      const readings = encoded.map((tokens) => this.#reading(tokens));
      const end = await this.#read(readings, state, (row, direction, step, lower, top) => {
        if (step === 0) return;
        const token = direction === 0 ? step - 1 : encoded[row].length - step;
        const at = token * LAYERS * this.width + direction * half;
        const result = results[batch[row]];
        result.set(encoded[row][token], at);
        result.set(lower, at + this.width);
        result.set(top, at + 2 * this.width);
      });
      tf.dispose(end);
    }
    return results;
  }

  /** Leaves the device. It may be used again, on any. */
  dispose(): void {
    tf.dispose([this.#packed?.weights, this.#primed]);
    this.#packed = this.#primed = this.#preparing = undefined;
    this.#encodings.clear();
  }

  get #network(): Network {
    return (this.#packed ??= { options: this.options, weights: packWeights(this.options, this.arrays) });
  }

  /** ELMo is trained on unbroken streams of sentences, so a zero state is one that it has hardly met. */
  async #prepare(): Promise<void> {
    this.#markers = await tokenEncodings(this.#network, [SENTENCE_START, SENTENCE_END]);
    const [primer] = await this.#encode([PRIMER]);
    const repeated = this.#reading(primer).map((once) =>
      Array<Float32Array[]>(PRIMER_REPEATS).fill(once).flat(),
    );
    this.#primed = keepState(await this.#read([repeated], 'zero', () => {}));
  }

  #reading(tokens: Float32Array[]): Reading {
    const [start, end] = this.#markers!;
    return [
      [start, ...tokens],
      [end, ...tokens.toReversed()],
    ];
  }

  async #encode(sentences: string[][]): Promise<Float32Array[][]> {
    const found = new Map(sentences.flat().map((token) => [token, this.#encodings.get(token)]));
    const missing = [...found.keys()].filter((token) => !found.get(token));
    const spellings = missing.map((token) => spell(token, this.options));
    (await tokenEncodings(this.#network, spellings)).forEach((encoding, index) => {
      found.set(missing[index], encoding);
      this.#encodings.set(missing[index], encoding);
    });
    return sentences.map((tokens) => tokens.map((token) => found.get(token)!));
  }

  #startingState(state: 'zero' | 'primed', rows: number): StackState {
    if (state === 'zero') return zeroState(this.options, rows);
    return this.#primed!.map(({ cell, output }) => ({
      cell: tf.tile(cell, [1, rows, 1]),
      output: tf.tile(output, [1, rows, 1]),
    }));
  }

  /** Reads the rows, the longest first, a window of steps at a time. The caller disposes of the final state. */
  async #read(readings: Reading[], start: 'zero' | 'primed', visit: Visit): Promise<StackState> {
    const half = this.width / DIRECTIONS;
    const rows = readings.length;
    const longest = readings[0][0].length;
    const window = Math.ceil(Math.min(256, PASS_BUDGET / this.options.lstm.dim / rows));
    let state = this.#startingState(start, rows);
    for (let first = 0; first < longest; first += window) {
      const steps = Math.min(window, longest - first);
      const eachToken = (act: (row: number, direction: number, step: number, at: number) => void): void => {
        for (let direction = 0; direction < DIRECTIONS; direction++) {
          for (let row = 0; row < rows; row++) {
            const end = Math.min(first + steps, readings[row][direction].length);
            for (let step = first; step < end; step++) {
              act(row, direction, step, ((direction * steps + step - first) * rows + row) * half);
            }
          }
        }
      };
      const input = new Float32Array(DIRECTIONS * steps * rows * half);
      eachToken((row, direction, step, at) => input.set(readings[row][direction][step], at));
      const pass = tf.tidy(() => {
        const tensor = tf.tensor3d(input, [DIRECTIONS, steps * rows, half]);
        const { lower, top, state: end } = runStacks(this.#network, tensor, state);
        return { lower, top, end };
      });
      const [lower, top] = await Promise.all([pass.lower.data<'float32'>(), pass.top.data<'float32'>()]);
      tf.dispose([pass.lower, pass.top, state]);
      state = pass.end;
      eachToken((row, direction, step, at) =>
        visit(row, direction, step, lower.subarray(at, at + half), top.subarray(at, at + half)),
      );
    }
    return state;
  }
}
