import * as tf from '@tensorflow/tfjs';
import type { Recurrence } from '../kernels.ts';
import type { KernelPair } from './kernel-pair.ts';

const DIRECTIONS = [0, 1];

/** As tensor operations, a step's twenty small ones cost more than its product, so all steps are one kernel. */
export function cpuRecurrence(pair: KernelPair, lengths: number[]): Recurrence {
  pair.reset();
  let tokens = 0;
  const longestFirst = lengths
    .map((length, place) => [(tokens += length) - length, length, place])
    .sort((a, b) => b[1] - a[1]);
  const sentences = pair.allocate(3 * lengths.length);
  new Int32Array(sentences.buffer, sentences.byteOffset, sentences.length).set(longestFirst.flat());

  const addressOf = (tensor: tf.Tensor): number => {
    const copy = pair.allocate(tensor.size);
    copy.set(tensor.dataSync<'float32'>());
    return copy.byteOffset;
  };
  // Not copied: these tensors are gone before the next batch reuses their memory.
  const asRows = (values: Float32Array): tf.Tensor2D => tf.tensor2d(values, [tokens, values.length / tokens]);

  return ({ fromInput, bias, recurrent, hardGates, masks }) => {
    const units = recurrent.shape[1];
    const scratch = DIRECTIONS.map(() =>
      pair.allocate(pair.kernels.scratchBytes(lengths.length, tokens, units) / 4),
    );
    const shared = [sentences.byteOffset, lengths.length, units, addressOf(recurrent)];
    shared.push(masks ? addressOf(masks) : 0, Number(hardGates));
    const run = (kernel: 'forward' | 'backward', both: number[], own: Float32Array[]): void =>
      pair.run(kernel, (side) => [side, scratch[side].byteOffset, ...shared, ...both, own[side].byteOffset]);

    const previous = DIRECTIONS.map(() => pair.allocate(tokens * units));
    const sums = addressOf(fromInput);
    const hidden = pair.allocate(2 * tokens * units);
    run('forward', [sums, addressOf(bias), hidden.byteOffset], previous);
    return {
      hidden: asRows(hidden),
      backward(hiddenGradient) {
        // The input's sums are no longer needed, so the gradient takes their place.
        const size = 4 * tokens * units;
        const gates = DIRECTIONS.map((side) => new Float32Array(hidden.buffer, sums + 4 * side * size, size));
        run('backward', [addressOf(hiddenGradient)], gates);
        return { previous: previous.map(asRows), gates: gates.map(asRows) };
      },
    };
  };
}
