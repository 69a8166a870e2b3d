import { threadsInUse } from './device.ts';
import { KernelPair } from './kernel-pair.ts';

/** Each has one row a token, and stays valid until the next `Recurrence` is made. */
export interface RecurrencePass {
  hidden: Float32Array;
  /** For each token, the hidden state that its step began with. */
  previous: Float32Array;
  /** From the gradient of `hidden` to that of the gates before their activations. Call it once. */
  backward(hiddenGradient: Float32Array): Float32Array;
}

let pair: KernelPair | undefined;

/**
 * The step-by-step part of bidirectional LSTMs, over one batch. As tensor operations, a step's twenty
 * small ones cost more than its product, so it runs as one WebAssembly kernel. Rows are packed: sentence
 * after sentence, with no padding.
 */
export class Recurrence {
  readonly #pair: KernelPair;
  readonly #sentences: Int32Array;

  constructor(lengths: number[]) {
    this.#pair = pair ??= new KernelPair(threadsInUse());
    this.#pair.reset();
    let row = 0;
    const longestFirst = lengths
      .map((length) => [(row += length) - length, length])
      .sort((a, b) => b[1] - a[1]);
    const { buffer, byteOffset, length } = this.#pair.allocate(2 * lengths.length);
    this.#sentences = new Int32Array(buffer, byteOffset, length);
    this.#sentences.set(longestFirst.flat());
  }

  /** `fromInput` is tokens × 2 × 4 units, and `recurrent` is 2 × units × 4 units. */
  run(fromInput: Float32Array, recurrent: Float32Array, units: number): RecurrencePass {
    const count = this.#sentences.length / 2;
    const [gates, weights] = [fromInput, recurrent].map((values) => this.#copy(values));
    const [cells, hidden, previous] = [0, 1, 2].map(() => this.#pair.allocate(fromInput.length / 4));
    const scratch = [0, 1].map(() => this.#pair.allocate(this.#pair.kernels.scratchBytes(count, units) / 4));
    const over = (matrices: Float32Array[]) => (direction: number) => [
      ...[direction, scratch[direction].byteOffset, this.#sentences.byteOffset, count, units],
      ...[weights, gates, cells, ...matrices].map(({ byteOffset }) => byteOffset),
    ];
    this.#pair.run('forward', over([hidden, previous]));
    return {
      hidden,
      previous,
      backward: (hiddenGradient) => {
        this.#pair.run('backward', over([this.#copy(hiddenGradient)]));
        return gates;
      },
    };
  }

  #copy(values: Float32Array): Float32Array {
    const copy = this.#pair.allocate(values.length);
    copy.set(values);
    return copy;
  }
}
