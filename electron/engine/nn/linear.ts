import * as tf from '@tensorflow/tfjs';
import { Parameter } from './parameter.ts';
import type { Pass } from './pass.ts';
import { timesTransposed, transposedTimes } from './products.ts';

export class Linear {
  readonly weights: Parameter<tf.Rank.R2>;
  readonly bias: Parameter<tf.Rank.R1>;

  constructor(name: string, weights: Float32Array, bias: Float32Array) {
    this.weights = new Parameter(`${name}.weights`, [weights.length / bias.length, bias.length], weights);
    this.bias = new Parameter(`${name}.bias`, [bias.length], bias);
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
