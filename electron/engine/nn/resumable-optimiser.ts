// Adam and Adagrad over named tensors, with a memory that a checkpoint can hold.
import * as tf from '@tensorflow/tfjs';
import { ADAM, adamStep } from './adam.ts';

export type OptimiserKind = 'adam' | 'adagrad';
type Tensors = Record<string, tf.Tensor>;

/** Adagrad's sums start at 1, as in ELMo's own training, which keeps its first steps small. */
export function startingMemory(kind: OptimiserKind, weights: Tensors): Tensors {
  const starts = kind === 'adam' ? { mean: 0, square: 0 } : { square: 1 };
  return Object.fromEntries(
    Object.entries(starts).flatMap(([part, start]) =>
      Object.entries(weights).map(([name, { shape }]) => [
        `${part}/${name}`,
        tf.fill(shape, start, 'float32'),
      ]),
    ),
  );
}

export function sumOfSquares(tensors: tf.Tensor[]): tf.Tensor {
  return tf.tidy(() => tf.addN([tf.scalar(0), ...tensors.map((tensor) => tf.sum(tf.square(tensor)))]));
}

function replace(tensors: Tensors, name: string, value: tf.Tensor): tf.Tensor {
  tensors[name].dispose();
  return (tensors[name] = tf.keep(value));
}

/** Replaces the weights that have a gradient, and their memory. `step` counts from 1; `scale` clips the gradients. */
export function descend(
  weights: Tensors,
  memory: Tensors,
  gradients: Tensors,
  { kind, rate, step, scale }: { kind: OptimiserKind; rate: number; step: number; scale: number },
): void {
  for (const name of Object.keys(gradients)) {
    tf.tidy(() => {
      const gradient = scale === 1 ? gradients[name] : tf.mul(gradients[name], scale);
      const remember = (part: string, decay: number, term: tf.Tensor): tf.Tensor =>
        replace(memory, `${part}/${name}`, tf.add(tf.mul(memory[`${part}/${name}`], decay), term));
      let change: tf.Tensor;
      if (kind === 'adagrad') {
        change = tf.mul(tf.mul(gradient, tf.rsqrt(remember('square', 1, tf.square(gradient)))), rate);
      } else {
        // The moments are kept without their (1 − β) factors, which the rate makes up for.
        const mean = remember('mean', ADAM.beta1, gradient);
        const square = remember('square', ADAM.beta2, tf.square(gradient));
        const factor = (adamStep(rate, step).rate * (1 - ADAM.beta1)) / Math.sqrt(1 - ADAM.beta2);
        const floor = ADAM.epsilon ** 2 / (1 - ADAM.beta2);
        change = tf.mul(tf.mul(mean, tf.rsqrt(tf.add(square, floor))), factor);
      }
      replace(weights, name, tf.sub(weights[name], change));
    });
  }
}
