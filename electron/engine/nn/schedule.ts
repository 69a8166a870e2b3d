import * as tf from '@tensorflow/tfjs';

/**
 * Where each token of a batch comes in the two directions of a recurrent layer.
 *
 * Between layers a batch is *packed*: one row a token, sentence after sentence, with no padding, so
 * that the large products do no idle work. The recurrence needs *slots*: step × direction × sentence.
 * Each direction starts at its first real token, so padding only ever follows real steps.
 */
export class Schedule {
  readonly steps: number;
  readonly sentences: number;
  readonly tokens: number;
  /** 1 for a real slot and 0 for padding. */
  readonly realSlots: tf.Tensor4D;
  readonly #rowOfSlot: tf.Tensor1D;
  readonly #slotOfRow: tf.Tensor1D;

  constructor(lengths: number[]) {
    this.steps = Math.max(...lengths);
    this.sentences = lengths.length;
    this.tokens = lengths.reduce((sum, length) => sum + length, 0);
    const rowOfSlot = new Int32Array(this.steps * 2 * this.sentences);
    const real = new Float32Array(rowOfSlot.length);
    const slotOfRow = new Int32Array(this.tokens * 2);
    let row = 0;
    lengths.forEach((length, sentence) => {
      for (let position = 0; position < length; position++) {
        for (let direction = 0; direction < 2; direction++, row++) {
          const step = direction === 0 ? position : length - 1 - position;
          const slot = (step * 2 + direction) * this.sentences + sentence;
          rowOfSlot[slot] = row;
          slotOfRow[row] = slot;
          real[slot] = 1;
        }
      }
    });
    this.#rowOfSlot = tf.tensor1d(rowOfSlot, 'int32');
    this.#slotOfRow = tf.tensor1d(slotOfRow, 'int32');
    this.realSlots = tf.tensor4d(real, [this.steps, 2, this.sentences, 1]);
  }

  /** tokens × [forward ; backward] to steps × 2 × sentences × width. Padding holds arbitrary values. */
  toSlots(packed: tf.Tensor2D): tf.Tensor4D {
    const width = packed.shape[1] / 2;
    return tf.tidy(() =>
      tf.gather(packed.reshape([-1, width]), this.#rowOfSlot).reshape([this.steps, 2, this.sentences, width]),
    );
  }

  /** The reverse of `toSlots`, from one tensor a step. */
  toPacked(steps: tf.Tensor[]): tf.Tensor2D {
    const width = steps[0].shape.at(-1) as number;
    return tf.tidy(() =>
      tf.gather(tf.concat(steps).reshape([-1, width]), this.#slotOfRow).reshape([this.tokens, 2 * width]),
    );
  }
}
