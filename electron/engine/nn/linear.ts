import * as tf from '@tensorflow/tfjs';
import type { Random } from '../common/random.ts';
import { Parameter } from './parameter.ts';
import type { Pass } from './pass.ts';
import { timesTransposed, transposedTimes } from './products.ts';

export class Linear {
  readonly weights: Parameter<tf.Rank.R2>;
  readonly bias: Parameter<tf.Rank.R1>;

  /** Starts from U(−limit, limit). */
  constructor(name: string, inputs: number, outputs: number, random: Random, limit: number = inputs ** -0.5) {
    this.weights = new Parameter(
      `${name}.weights`,
      [inputs, outputs],
      random.uniformArray(inputs * outputs, limit),
    );
    this.bias = new Parameter(`${name}.bias`, [outputs], random.uniformArray(outputs, limit));
  }

  get parameters(): Parameter[] {
    return [this.weights, this.bias];
  }

  forward(input: tf.Tensor2D): Pass {
    return {
      output: tf.tidy(() => tf.add(tf.matMul(input, this.weights.value), this.bias.value)),
      backward: (gradient) => {
        this.weights.gradient = transposedTimes(input, gradient);
        this.bias.gradient = tf.sum(gradient, 0);
        return timesTransposed(gradient, this.weights.value);
      },
    };
  }
}
