import * as tf from '@tensorflow/tfjs';
import type { Random } from '../common/random.ts';
import { Linear } from './linear.ts';
import { Parameter } from './parameter.ts';
import type { Pass } from './pass.ts';
import { transposedTimes } from './products.ts';
import type { Recurrence } from './recurrence.ts';

/**
 * A bidirectional LSTM layer with a hand-written gradient. Only the recurrence goes step by step: the
 * input product and all weight gradients are taken once a batch. Gates: input, forget, candidate, output.
 */
export class BiLstm {
  readonly #fromInput: Linear;
  readonly #recurrent: Parameter<tf.Rank.R3>;

  constructor(name: string, inputs: number, units: number, random: Random) {
    const limit = units ** -0.5;
    this.#fromInput = new Linear(`${name}.input`, inputs, 8 * units, random, limit);
    this.#recurrent = new Parameter(
      `${name}.recurrent`,
      [2, units, 4 * units],
      random.uniformArray(8 * units * units, limit),
    );
  }

  get parameters(): Parameter[] {
    return [...this.#fromInput.parameters, this.#recurrent];
  }

  forward(input: tf.Tensor2D, recurrence: Recurrence): Pass {
    const projected = this.#fromInput.forward(input);
    const { value: recurrent } = this.#recurrent;
    const states = recurrence.run(
      projected.output.dataSync<'float32'>(),
      recurrent.dataSync<'float32'>(),
      recurrent.shape[1],
    );
    projected.output.dispose();
    // Not copied: these tensors are gone before the next batch reuses their memory.
    const asRows = (values: Float32Array): tf.Tensor2D =>
      tf.tensor2d(values, [input.shape[0], values.length / input.shape[0]]);
    return {
      output: asRows(states.hidden),
      backward: (gradient) => {
        const gateGradient = asRows(states.backward(gradient.dataSync<'float32'>()));
        this.#recurrent.gradient = tf.tidy(() => {
          const [previous, gates] = [asRows(states.previous), gateGradient].map((both) =>
            tf.split<tf.Tensor2D>(both, 2, 1),
          );
          return tf.stack([0, 1].map((side) => transposedTimes(previous[side], gates[side])));
        });
        return projected.backward(gateGradient);
      },
    };
  }
}
