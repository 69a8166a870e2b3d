// ELMo's LSTM, whose output is projected to a smaller width. Every tensor's first axis is the direction:
// the directions have their own weights, and share each operation because operations have a fixed cost.
import * as tf from '@tensorflow/tfjs';
import { affine, product } from './affine.ts';
import { clip, unlessClipped } from './clipping.ts';
import { kernels, type CellPass } from './kernels.ts';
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

/** `tf.tidy` passes over a result's functions, though its types forbid them. */
const tidy = tf.tidy as <Result>(work: () => Result) => Result;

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
  const fromInput = affine(input, weights.input);
  const inputSums = tf.split(fromInput.output, stepCount, 1);
  fromInput.output.dispose();

  const recur = stackedProduct(weights.recurrent as tf.Tensor3D);
  const project = stackedProduct(weights.projection as tf.Tensor3D);
  const steps: (CellPass & LstmState)[] = [];
  const before = (time: number): LstmState => (time === 0 ? start : steps[time - 1]);
  for (let time = 0; time < stepCount; time++) {
    steps[time] = tidy(() => {
      const { cell, output } = before(time);
      const step = kernels().cellStep({
        fromInput: inputSums[time],
        fromOutput: recur(output),
        cell,
        clip: clips.cell,
      });
      return { ...step, output: clip(project(step.hidden), clips.output) };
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
        return { output, ...steps[time].backward(hidden, laterCell) };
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
