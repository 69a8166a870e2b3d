// A window's tokens as input to the stacks. Each distinct token is encoded once.
import * as tf from '@tensorflow/tfjs';
import { END, START } from './corpus-ids.ts';
import { encodeTokens, tokenEncodings, type EncoderPass, type Network } from './network.ts';
import { DIRECTIONS } from './options.ts';
import { SENTENCE_END, SENTENCE_START, spell, type Spelling } from './spelling.ts';
import { UNKNOWN, type TrainingText } from './training-text.ts';

export class TokenInputs {
  readonly #network: Network;
  readonly #text: TrainingText;
  /** The output vocabulary's spellings, by type. Rarer tokens are spelt when they are met. */
  readonly #spellings = new Map<number, Spelling>([
    [START, SENTENCE_START],
    [END, SENTENCE_END],
  ]);
  /** While the encoder is frozen, the encodings of the same tokens. */
  #frozen: Map<number, Float32Array> | null = null;

  constructor(network: Network, text: TrainingText) {
    this.#network = network;
    this.#text = text;
    text.wordOfType.forEach((word, type) => {
      if (word > UNKNOWN) this.#spellings.set(type, this.#spell(type));
    });
  }

  async setFrozen(isFrozen: boolean): Promise<void> {
    if (!isFrozen) this.#frozen = null;
    else this.#frozen ??= await this.#encodings([...this.#spellings.keys()]);
  }

  /** The output is directions × positions × width. A frozen encoder has no gradients. */
  async encode(types: Int32Array): Promise<EncoderPass> {
    const width = this.#network.options.lstm.projection_dim;
    const shape = [DIRECTIONS, types.length / DIRECTIONS, width];
    const frozen = this.#frozen;
    if (frozen) {
      const rare = await this.#encodings([...new Set(types.filter((type) => !frozen.has(type)))]);
      const values = new Float32Array(types.length * width);
      types.forEach((type, at) => values.set(frozen.get(type) ?? rare.get(type)!, at * width));
      return { output: tf.tensor(values, shape), backward: () => ({}) };
    }
    const distinct = new Map<number, number>();
    const rows = tf.tensor1d(
      types.map((type) => distinct.getOrInsert(type, distinct.size)),
      'int32',
    );
    const pass = encodeTokens(
      this.#network,
      [...distinct.keys()].map((type) => this.#spell(type)),
    );
    return {
      output: tf.reshape(tf.gather(pass.output, rows), shape),
      backward: (gradient) =>
        pass.backward(
          tf.scatterND(tf.reshape(rows, [-1, 1]), tf.reshape(gradient, [-1, width]), pass.output.shape),
        ),
    };
  }

  #spell(type: number): Spelling {
    return this.#spellings.get(type) ?? spell(this.#text.types[type], this.#network.options);
  }

  async #encodings(types: number[]): Promise<Map<number, Float32Array>> {
    const encodings = await tokenEncodings(
      this.#network,
      types.map((type) => this.#spell(type)),
    );
    return new Map(types.map((type, at) => [type, encodings[at]]));
  }
}
