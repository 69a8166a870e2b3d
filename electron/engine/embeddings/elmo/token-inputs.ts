// A window's tokens as input to the stacks. Each distinct token is encoded once.
import * as tf from '@tensorflow/tfjs';
import { concatenated } from '../../common/floats.ts';
import { kernels, type Store } from '../../nn/kernels.ts';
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
  #frozen: { table: Store; rowOfType: Map<number, number> } | null = null;

  constructor(network: Network, text: TrainingText) {
    this.#network = network;
    this.#text = text;
    text.wordOfType.forEach((word, type) => {
      if (word > UNKNOWN) this.#spellings.set(type, this.#spell(type));
    });
  }

  async setFrozen(isFrozen: boolean): Promise<void> {
    if (!isFrozen) return this.dispose();
    if (this.#frozen) return;
    const width = this.#network.options.lstm.projection_dim;
    const encodings = await tokenEncodings(this.#network, [...this.#spellings.values()]);
    this.#frozen = {
      table: kernels().store([encodings.length, width], concatenated(encodings)),
      rowOfType: new Map(this.#spellings.keys().map((type, row) => [type, row])),
    };
  }

  /** The output is directions × positions × width. A frozen encoder has no gradients. */
  encode(types: Int32Array): EncoderPass {
    const frozen = this.#frozen;
    const distinct = [...new Set(types)];
    const known = distinct.filter((type) => frozen?.rowOfType.has(type));
    const spelt = distinct.filter((type) => !frozen?.rowOfType.has(type));
    const spellings = spelt.map((type) => this.#spell(type));
    const pass = spelt.length > 0 ? encodeTokens(this.#network, spellings) : null;
    const looked =
      known.length > 0 && frozen?.table.rows(Int32Array.from(known, (type) => frozen.rowOfType.get(type)!));
    const encodings = tf.concat([pass?.output, looked].filter((part) => part instanceof tf.Tensor));
    const rowOfType = new Map([...spelt, ...known].map((type, row) => [type, row]));
    const rows = types.map((type) => rowOfType.get(type)!);
    const width = encodings.shape[1]!;
    return {
      output: tf.reshape(tf.gather(encodings, tf.tensor1d(rows, 'int32')), [DIRECTIONS, -1, width]),
      backward: (gradient) =>
        frozen
          ? {}
          : pass!.backward(kernels().sumRows(tf.reshape(gradient, [-1, width]), rows, spelt.length)),
    };
  }

  dispose(): void {
    this.#frozen?.table.dispose();
    this.#frozen = null;
  }

  #spell(type: number): Spelling {
    return this.#spellings.get(type) ?? spell(this.#text.types[type], this.#network.options);
  }
}
