import * as tf from '@tensorflow/tfjs';
import { sgd } from './optimiser.ts';
import { Parameter } from './parameter.ts';
import type { Pass } from './pass.ts';

const EPSILON = 0.001;
/** With running − batch as its gradient, this moves a running value a hundredth of the way. */
const RUNNING = sgd(0.01);

/** Normalises each column over all of a batch's tokens, with Keras's defaults. */
export class BatchNorm {
  readonly parameters: [scale: Parameter, shift: Parameter, mean: Parameter, variance: Parameter];

  constructor(name: string, width: number) {
    const filled = (value: number): Float32Array => new Float32Array(width).fill(value);
    this.parameters = [
      new Parameter(`${name}.scale`, [width], filled(1)),
      new Parameter(`${name}.shift`, [width], filled(0)),
      new Parameter(`${name}.mean`, [width], filled(0), RUNNING),
      new Parameter(`${name}.variance`, [width], filled(1), RUNNING),
    ];
  }

  /** Outside training, and for a single token, which has no variance, it uses the running values. */
  forward(input: tf.Tensor2D, isTraining: boolean): Pass {
    const [scale, shift, runningMean, runningVariance] = this.parameters;
    const ofBatch = isTraining && input.shape[0] > 1;
    const mean = ofBatch ? tf.mean(input, 0) : runningMean.value;
    const centred = tf.sub(input, mean);
    const variance = ofBatch ? tf.mean(tf.square(centred), 0) : runningVariance.value;
    const inverse = tf.rsqrt(tf.add(variance, EPSILON));
    const standard = tf.mul(centred, inverse);
    return {
      output: tf.add(tf.mul(standard, scale.value), shift.value),
      backward: (gradient) => {
        scale.gradient = tf.sum(tf.mul(gradient, standard), 0);
        shift.gradient = tf.sum(gradient, 0);
        const slope = tf.mul(scale.value, inverse);
        if (!ofBatch) return tf.mul(gradient, slope);
        runningMean.gradient = tf.sub(runningMean.value, mean);
        runningVariance.gradient = tf.sub(runningVariance.value, variance);
        const shared = tf.div(tf.add(tf.mul(standard, scale.gradient), shift.gradient), input.shape[0]);
        return tf.mul(tf.sub(gradient, shared), slope);
      },
    };
  }
}
