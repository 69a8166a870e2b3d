import * as tf from '@tensorflow/tfjs';
import type { Random } from '../common/random.ts';
import { Linear } from './linear.ts';
import { Parameter } from './parameter.ts';
import type { Pass } from './pass.ts';
import { stackedProduct, transposedTimes } from './products.ts';
import type { Schedule } from './schedule.ts';

/** What one time step leaves for the backward pass; each is 2 × sentences × units. */
type Step = Record<'input' | 'forget' | 'candidate' | 'output' | 'cell' | 'squashed' | 'hidden', tf.Tensor>;

/**
 * A bidirectional LSTM layer with a hand-written gradient. Both directions advance in the same
 * operations, and only the recurrent product is taken step by step: the input product and all weight
 * gradients are taken once a batch. Gates are in the order input, forget, candidate, output.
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

  forward(input: tf.Tensor2D, schedule: Schedule): Pass {
    const projected = this.#fromInput.forward(input);
    const steps = this.#run(projected.output, schedule);
    projected.output.dispose();
    return {
      output: schedule.toPacked(steps.map((step) => step.hidden)),
      backward: (gradient) => {
        const gateGradient = tf.tidy(() => this.#runBackward(gradient, steps, schedule));
        this.#recurrent.gradient = tf.tidy(() => {
          const previous = schedule.toPacked(delayed(steps.map((step) => step.hidden)));
          const gates = tf.split<tf.Tensor2D>(gateGradient, 2, 1);
          return tf.stack(
            tf.split<tf.Tensor2D>(previous, 2, 1).map((hidden, side) => transposedTimes(hidden, gates[side])),
          );
        });
        return projected.backward(gateGradient);
      },
    };
  }

  #run(projected: tf.Tensor2D, schedule: Schedule): Step[] {
    return tf.tidy(() => {
      const recur = stackedProduct(this.#recurrent.value);
      const steps: Step[] = [];
      for (const fromInput of tf.unstack(schedule.toSlots(projected))) {
        const last = steps.at(-1);
        steps.push(
          tf.tidy(() => advance(last ? tf.add(fromInput, recur(last.hidden)) : fromInput, last?.cell)),
        );
      }
      return steps;
    });
  }

  /** The gradient of the gates before their activations, packed. */
  #runBackward(outputGradient: tf.Tensor2D, steps: Step[], schedule: Schedule): tf.Tensor2D {
    const recur = stackedProduct(tf.transpose(this.#recurrent.value, [0, 2, 1]));
    const fromAbove = tf.unstack(tf.mul(schedule.toSlots(outputGradient), schedule.realSlots));
    const [cellSlopes, gateSlopes] = tf.tidy(() => slopesOf(steps)).map((slopes) => tf.unstack(slopes));
    const gates = new Array<tf.Tensor>(steps.length);
    let carried: tf.Tensor | null = null;
    for (let at = steps.length - 1; at >= 0; at--) {
      [gates[at], carried] = tf.tidy(() => {
        const hidden = carried ? tf.add(fromAbove[at], recur(gates[at + 1])) : fromAbove[at];
        const throughHidden = tf.mul(hidden, cellSlopes[at]);
        const cell = carried ? tf.add(throughHidden, carried) : throughHidden;
        return [
          tf.mul(tf.concat([cell, cell, cell, hidden], 2), gateSlopes[at]),
          tf.mul(cell, steps[at].forget),
        ];
      });
    }
    return schedule.toPacked(gates);
  }
}

function advance(gates: tf.Tensor, previousCell: tf.Tensor | undefined): Step {
  const parts = tf.split(gates, 4, 2);
  const [input, forget, output] = [parts[0], parts[1], parts[3]].map((part) => tf.sigmoid(part));
  const candidate = tf.tanh(parts[2]);
  const written = tf.mul(input, candidate);
  const cell = previousCell ? tf.add(tf.mul(forget, previousCell), written) : written;
  const squashed = tf.tanh(cell);
  return { input, forget, candidate, output, cell, squashed, hidden: tf.mul(output, squashed) };
}

/** Each step's predecessor, starting from the zero state. */
function delayed(states: tf.Tensor[]): tf.Tensor[] {
  return [tf.zerosLike(states[0]), ...states.slice(0, -1)];
}

/**
 * For all steps at once: ∂hidden/∂cell, and side by side ∂cell/∂gate for the first three gates and
 * ∂hidden/∂gate for the output gate. That leaves the backward loop six small operations a step.
 */
function slopesOf(steps: Step[]): tf.Tensor[] {
  const all = (name: keyof Step): tf.Tensor => tf.stack(steps.map((step) => step[name]));
  const [input, forget, candidate, output, hidden] = (
    ['input', 'forget', 'candidate', 'output', 'hidden'] as const
  ).map(all);
  const written = tf.mul(input, candidate);
  const remembered = tf.mul(forget, tf.stack(delayed(steps.map((step) => step.cell))));
  const gates = [
    tf.mul(written, tf.sub(1, input)),
    tf.mul(remembered, tf.sub(1, forget)),
    tf.sub(input, tf.mul(written, candidate)),
    tf.mul(hidden, tf.sub(1, output)),
  ];
  return [tf.sub(output, tf.mul(hidden, all('squashed'))), tf.concat(gates, 3)];
}
