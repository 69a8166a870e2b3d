// The gates of ELMo's LSTM, between its two products.
import * as tf from '@tensorflow/tfjs';
import { clip, unlessClipped } from '../clipping.ts';
import type { CellCall, CellPass } from '../kernels.ts';

/** `value` × (1 − `factor`), without a tensor of ones. */
function timesRest(value: tf.Tensor, factor: tf.Tensor): tf.Tensor {
  return tf.sub(value, tf.mul(value, factor));
}

export function cellStep({ fromInput, fromOutput, cell: earlierCell, clip: limit }: CellCall): CellPass {
  const sums = tf.split(tf.add(fromInput, fromOutput), 4, 2);
  const admit = tf.sigmoid(sums[0]);
  const candidate = tf.tanh(sums[1]);
  const forget = tf.sigmoid(tf.add(sums[2], 1));
  const emit = tf.sigmoid(sums[3]);
  const cell = clip(tf.add(tf.mul(forget, earlierCell), tf.mul(admit, candidate)), limit);
  const squashed = tf.tanh(cell);
  const hidden = tf.mul(emit, squashed);
  return {
    cell,
    hidden,
    saved: [admit, candidate, forget, emit, squashed],
    backward(hiddenGradient, cellGradient) {
      const emitted = tf.mul(hiddenGradient, hidden);
      const throughTanh = tf.sub(tf.mul(hiddenGradient, emit), tf.mul(emitted, squashed));
      const inner = unlessClipped(tf.add(throughTanh, cellGradient), cell, limit);
      const admitted = tf.mul(inner, admit);
      const added = tf.mul(admitted, candidate);
      const kept = tf.mul(inner, forget);
      const gates = [
        timesRest(added, admit),
        tf.sub(admitted, tf.mul(added, candidate)),
        timesRest(tf.mul(kept, earlierCell), forget),
        timesRest(emitted, emit),
      ];
      return { sums: tf.concat(gates, 2), cell: kept };
    },
  };
}
