import * as tf from '@tensorflow/tfjs';
import type { Recurrence } from '../kernels.ts';
import { bytesOf, withBytes } from './copying.ts';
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
    withBytes(tensor, (bytes) => bytes.copy(bytesOf(copy)));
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
    const run = (kernel: 'forward' | 'backward', rest: (side: number) => number[]): void =>
      pair.run(kernel, (side) => [side, scratch[side].byteOffset, ...shared, ...rest(side)]);

    const previous = DIRECTIONS.map(() => pair.allocate(tokens * units));
    const sums = addressOf(fromInput);
    const hidden = pair.allocate(2 * tokens * units);
    const offsets = addressOf(bias);
    run('forward', (side) => [sums, offsets, hidden.byteOffset, previous[side].byteOffset]);
    return {
      hidden: asRows(hidden),
      backward(hiddenGradient) {
        const ofHidden = addressOf(hiddenGradient);
        // The input's sums are no longer needed, so the gradient takes their place.
        run('backward', () => [ofHidden, sums]);
        const gates = new Float32Array(hidden.buffer, sums, 8 * tokens * units);
        return { previous: previous.map(asRows), gates: asRows(gates) };
      },
    };
  };
}
