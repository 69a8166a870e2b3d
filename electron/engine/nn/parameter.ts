import type * as tf from '@tensorflow/tfjs';
import { kernels, type Store, type UpdateRule } from './kernels.ts';

/** Weights that stay on the device, and are saved under a name. */
export class Parameter<R extends tf.Rank = tf.Rank> {
  readonly name: string;
  readonly shape: tf.ShapeMap[R];
  readonly store: Store;
  /** Set by a backward pass, and owned by the scope in which that ran. */
  gradient: tf.Tensor | null = null;
  /** Where the gradient is of some rows only. The others are left as they are. */
  gradientRows: Int32Array | undefined;
  readonly #ownRule: UpdateRule | undefined;

  /** `ownRule` moves it in place of the optimiser's. */
  constructor(name: string, shape: tf.ShapeMap[R], values: Float32Array, ownRule?: UpdateRule) {
    this.name = name;
    this.shape = shape;
    this.store = kernels().store(shape, values);
    this.#ownRule = ownRule;
  }

  get value(): tf.Tensor<R> {
    return this.store.value as tf.Tensor<R>;
  }

  /** Applies the gradient, if there is one, and clears it. */
  update(rule: UpdateRule): void {
    if (this.gradient) this.store.descend(this.gradient, this.#ownRule ?? rule, { rows: this.gradientRows });
    this.gradient = null;
  }
}
