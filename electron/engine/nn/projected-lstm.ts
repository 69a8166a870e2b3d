// ELMo's LSTM, whose output is projected to a smaller width. Every tensor's first axis is the direction:
// the directions have their own weights, and share each operation because operations have a fixed cost.
import * as tf from '@tensorflow/tfjs';
import { affine, product } from './affine.ts';
import { stackedProduct } from './products.ts';

export type ProjectedLstmWeights = {
  /** (Input width + 1) × 4 cells; the last row is the bias. Gates: input, candidate, forget, output. */
  input: tf.Tensor;
  /** Output width × 4 cells. */
  recurrent: tf.Tensor;
  /** Cells × output width. */
  projection: tf.Tensor;
};

export interface Clips {
  cell: number | null;
  output: number | null;
}

export type LstmState = { cell: tf.Tensor; output: tf.Tensor };

export interface ProjectedLstmPass {
  /** Laid out as the input is. */
  output: tf.Tensor;
  state: LstmState;
  /** No gradient passes into the starting state, or comes from the final one. */
  backward(outputGradient: tf.Tensor): { input: tf.Tensor; weights: ProjectedLstmWeights };
}

type Step = LstmState & Record<'admit' | 'candidate' | 'forget' | 'emit' | 'squashed' | 'hidden', tf.Tensor>;

function clip(values: tf.Tensor, limit: number | null): tf.Tensor {
  return limit === null ? values : tf.clipByValue(values, -limit, limit);
}

function unlessClipped(gradient: tf.Tensor, clipped: tf.Tensor, limit: number | null): tf.Tensor {
  return limit === null ? gradient : tf.mul(gradient, tf.cast(tf.less(tf.abs(clipped), limit), 'float32'));
}

/** `value` × (1 − `factor`), without a tensor of ones. */
function timesRest(value: tf.Tensor, factor: tf.Tensor): tf.Tensor {
  return tf.sub(value, tf.mul(value, factor));
}

/** The gradients of one step's gate sums and of the cell before it. */
function gateGradients(
  step: Step,
  previousCell: tf.Tensor,
  hiddenGradient: tf.Tensor,
  laterCellGradient: tf.Tensor,
  cellClip: number | null,
): { sums: tf.Tensor; cell: tf.Tensor } {
  const emitted = tf.mul(hiddenGradient, step.hidden);
  const throughTanh = tf.sub(tf.mul(hiddenGradient, step.emit), tf.mul(emitted, step.squashed));
  const cell = unlessClipped(tf.add(throughTanh, laterCellGradient), step.cell, cellClip);
  const admitted = tf.mul(cell, step.admit);
  const added = tf.mul(admitted, step.candidate);
  const kept = tf.mul(cell, step.forget);
  const sums = [
    timesRest(added, step.admit),
    tf.sub(admitted, tf.mul(added, step.candidate)),
    timesRest(tf.mul(kept, previousCell), step.forget),
    timesRest(emitted, step.emit),
  ];
  return { sums: tf.concat(sums, 2), cell: kept };
}

/**
 * `input` is directions × (steps × rows) × width, and `start` gives the number of rows.
 * Call it, and its `backward`, within one `tf.tidy`.
 */
export function projectedLstm(
  input: tf.Tensor,
  start: LstmState,
  weights: ProjectedLstmWeights,
  clips: Clips,
): ProjectedLstmPass {
  const stepCount = input.shape[1]! / start.cell.shape[1]!;
  const forgetBias = tf.scalar(1);
  const fromInput = affine(input, weights.input);
  const inputSums = tf.split(fromInput.output, stepCount, 1);
  fromInput.output.dispose();

  const recur = stackedProduct(weights.recurrent as tf.Tensor3D);
  const project = stackedProduct(weights.projection as tf.Tensor3D);
  const steps: Step[] = [];
  const before = (time: number): LstmState => (time === 0 ? start : steps[time - 1]);
  for (let time = 0; time < stepCount; time++) {
    steps[time] = tf.tidy(() => {
      const sums = tf.split(tf.add(inputSums[time], recur(before(time).output)), 4, 2);
      const admit = tf.sigmoid(sums[0]);
      const candidate = tf.tanh(sums[1]);
      const forget = tf.sigmoid(tf.add(sums[2], forgetBias));
      const emit = tf.sigmoid(sums[3]);
      const cell = clip(tf.add(tf.mul(forget, before(time).cell), tf.mul(admit, candidate)), clips.cell);
      const squashed = tf.tanh(cell);
      const hidden = tf.mul(emit, squashed);
      const output = clip(project(hidden), clips.output);
      return { admit, candidate, forget, emit, cell, squashed, hidden, output };
    });
    inputSums[time].dispose();
  }
  const overTime = (part: (time: number) => tf.Tensor): tf.Tensor =>
    tf.concat(
      steps.map((_, time) => part(time)),
      1,
    );

  function backward(outputGradient: tf.Tensor): ReturnType<ProjectedLstmPass['backward']> {
    const fromAbove = tf.split(outputGradient, stepCount, 1);
    const [recurBack, projectBack] = [weights.recurrent, weights.projection].map((stack) =>
      stackedProduct(tf.transpose(stack as tf.Tensor3D, [0, 2, 1])),
    );
    const gradients: (LstmState & { sums: tf.Tensor })[] = [];
    for (let time = stepCount - 1; time >= 0; time--) {
      gradients[time] = tf.tidy(() => {
        const later = gradients.at(time + 1);
        const total = later ? tf.add(fromAbove[time], recurBack(later.sums)) : fromAbove[time];
        const output = unlessClipped(total, steps[time].output, clips.output);
        const hidden = projectBack(output);
        const laterCell = later?.cell ?? tf.zerosLike(hidden);
        return { output, ...gateGradients(steps[time], before(time).cell, hidden, laterCell, clips.cell) };
      });
    }
    const sums = overTime((time) => gradients[time].sums);
    const outputs = overTime((time) => gradients[time].output);
    tf.dispose(gradients);
    const earlierOutputs = overTime((time) => before(time).output);
    const hiddens = overTime((time) => steps[time].hidden);
    const inner = fromInput.backward(sums);
    return {
      input: inner.input,
      weights: {
        input: inner.weights,
        recurrent: product(earlierOutputs, sums, 'left'),
        projection: product(hiddens, outputs, 'left'),
      },
    };
  }

  const { cell, output } = steps[stepCount - 1];
  return {
    output: overTime((time) => steps[time].output),
    state: { cell, output },
    backward: (outputGradient) => tf.tidy(() => backward(outputGradient)),
  };
}
