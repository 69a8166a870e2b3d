import * as tf from '@tensorflow/tfjs';
import type { Descent, Store, StorePart, UpdateRule } from '../kernels.ts';
import { eachIndex, integers } from './shader.ts';

const update = eachIndex({
  name: 'weight update',
  numbers: {
    meanDecay: 'f32',
    meanShare: 'f32',
    squareDecay: 'f32',
    squareShare: 'f32',
    meanRate: 'f32',
    gradientRate: 'f32',
    epsilon: 'f32',
    /** Of a row, or 0 if the gradient is of all of the weights. */
    width: 'u32',
    isScaled: 'u32',
  },
  reads: { gradient: 'f32', rows: 'i32', scale: 'f32' },
  writes: { value: 'f32', mean: 'f32', square: 'f32' },
  code: /* wgsl */ `
    fn each(index: u32) {
      var at = index;
      if (given.width > 0) { at = u32(rows[index / given.width]) * given.width + index % given.width; }
      var slope = gradient[index];
      if (given.isScaled == 1) { slope *= scale[0]; }
      let newMean = given.meanDecay * mean[at] + given.meanShare * slope;
      let newSquare = given.squareDecay * square[at] + given.squareShare * slope * slope;
      mean[at] = newMean;
      square[at] = newSquare;
      value[at] -= (given.meanRate * newMean + given.gradientRate * slope) / (sqrt(newSquare) + given.epsilon);
    }`,
});

const blend = eachIndex({
  name: 'weight average',
  numbers: { share: 'f32' },
  reads: { value: 'f32' },
  writes: { average: 'f32' },
  code: /* wgsl */ `
    fn each(index: u32) { average[index] += given.share * (value[index] - average[index]); }`,
});

export class GpuStore implements Store {
  readonly #shape: number[];
  /** A part is made when it is first needed, so a model that only tags holds its weights once. */
  readonly #parts = new Map<StorePart, tf.Tensor>();

  constructor(shape: number[], values: Float32Array) {
    this.#shape = shape;
    this.#parts.set('value', tf.keep(tf.tensor(values, shape)));
  }

  get value(): tf.Tensor {
    return this.#part('value');
  }

  rows(indexes: Int32Array): tf.Tensor2D {
    return tf.tidy(() => tf.gather(this.value as tf.Tensor2D, integers(indexes)));
  }

  descend(gradient: tf.Tensor, rule: UpdateRule, { rows, scale }: Descent = {}): void {
    const parts = { value: this.value, mean: this.#part('mean'), square: this.#part('square') };
    const width = rows ? parts.value.size / this.#shape[0] : 0;
    tf.tidy(() =>
      update(
        gradient.size,
        { ...parts, gradient, rows: rows ? integers(rows) : null, scale: scale ?? null },
        { ...rule, meanShare: 1 - rule.meanDecay, width, isScaled: scale ? 1 : 0 },
      ),
    );
  }

  blend(share: number): void {
    blend(this.value.size, { value: this.value, average: this.#part('average') }, { share });
  }

  async read(part: StorePart): Promise<Float32Array> {
    return (await this.#parts.get(part)?.data<'float32'>())?.slice() ?? new Float32Array(this.value.size);
  }

  write(part: StorePart, values: Float32Array): void {
    this.#parts.get(part)?.dispose();
    this.#parts.set(part, tf.keep(tf.tensor(values.slice(), this.#shape)));
  }

  dispose(): void {
    tf.dispose([...this.#parts.values()]);
  }

  #part(part: StorePart): tf.Tensor {
    return this.#parts.getOrInsertComputed(part, () => tf.keep(tf.fill(this.#shape, 0, 'float32')));
  }
}
