import * as tf from '@tensorflow/tfjs';
import { ADAM, type AdamStep } from './adam.ts';

/** Weights that are saved under a name and moved by Adam. */
export interface Trainable {
  readonly name: string;
  /** Applies the gradient gathered since the last update, and clears it. */
  update(step: AdamStep): void;
  /** A copy. */
  read(): Float32Array;
  write(values: Float32Array): void;
  dispose(): void;
}

/** Weights that stay on the device. */
export class Parameter<R extends tf.Rank = tf.Rank> implements Trainable {
  readonly name: string;
  value: tf.Tensor<R>;
  /** Set by a backward pass, and owned by the scope in which that ran. */
  gradient: tf.Tensor | null = null;
  #moments: [mean: tf.Tensor, square: tf.Tensor] | null = null;

  constructor(name: string, shape: tf.ShapeMap[R], values: Float32Array) {
    this.name = name;
    this.value = tf.keep(tf.tensor(values, shape));
  }

  update({ rate }: AdamStep): void {
    const { gradient } = this;
    if (!gradient) return;
    const [value, mean, square] = tf.tidy(() => {
      // The moments are kept without their (1 − β) factors, which saves two passes over the weights.
      const squared = tf.mul(gradient, gradient);
      const mean = this.#moments ? tf.add(tf.mul(this.#moments[0], ADAM.beta1), gradient) : gradient.clone();
      const square = this.#moments ? tf.add(tf.mul(this.#moments[1], ADAM.beta2), squared) : squared;
      const scale = Math.sqrt(1 - ADAM.beta2);
      const direction = tf.div(mean, tf.add(tf.sqrt(square), ADAM.epsilon / scale));
      const moved = tf.sub(this.value, tf.mul(direction, (rate * (1 - ADAM.beta1)) / scale));
      return [moved, mean, square].map(tf.keep);
    });
    this.dispose();
    this.value = value as tf.Tensor<R>;
    this.#moments = [mean, square];
    this.gradient = null;
  }

  read(): Float32Array {
    return this.value.dataSync<'float32'>().slice();
  }

  write(values: Float32Array): void {
    const replacement = tf.keep(tf.tensor<R>(values, this.value.shape));
    this.value.dispose();
    this.value = replacement;
  }

  dispose(): void {
    tf.dispose([this.value, ...(this.#moments ?? [])]);
  }
}

/** Rows of weights in ordinary memory. Only the rows that a batch touched are updated. */
export class Table implements Trainable {
  readonly name: string;
  readonly width: number;
  readonly values: Float32Array;
  readonly #gradients = new Map<number, Float32Array>();
  #moments: [mean: Float32Array, square: Float32Array] | null = null;

  constructor(name: string, values: Float32Array, width: number = values.length) {
    this.name = name;
    this.values = values;
    this.width = width;
  }

  row(index: number): Float32Array {
    return this.values.subarray(index * this.width, (index + 1) * this.width);
  }

  /** The row's gradient so far, to be added to. */
  gradient(index = 0): Float32Array {
    return this.#gradients.getOrInsertComputed(index, () => new Float32Array(this.width));
  }

  update({ rate }: AdamStep): void {
    this.#moments ??= [new Float32Array(this.values.length), new Float32Array(this.values.length)];
    const [mean, square] = this.#moments;
    const { beta1, beta2, epsilon } = ADAM;
    for (const [index, gradient] of this.#gradients) {
      for (let column = 0, at = index * this.width; column < this.width; column++, at++) {
        mean[at] = beta1 * mean[at] + (1 - beta1) * gradient[column];
        square[at] = beta2 * square[at] + (1 - beta2) * gradient[column] ** 2;
        this.values[at] -= (rate * mean[at]) / (Math.sqrt(square[at]) + epsilon);
      }
    }
    this.#gradients.clear();
  }

  read(): Float32Array {
    return this.values.slice();
  }

  write(values: Float32Array): void {
    this.values.set(values);
  }

  dispose(): void {
    this.#moments = null;
  }
}
