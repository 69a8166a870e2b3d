// What each device implements for itself. Everything else is made of these and of tensor operations.
import type * as tf from '@tensorflow/tfjs';

/**
 * One fused update, which covers Adam, Nadam, Adagrad and SGD:
 *   mean = meanDecay · mean + (1 − meanDecay) · g
 *   square = squareDecay · square + squareShare · g²
 *   value −= (meanRate · mean + gradientRate · g) / (√square + epsilon)
 */
export interface UpdateRule {
  meanDecay: number;
  squareDecay: number;
  squareShare: number;
  meanRate: number;
  gradientRate: number;
  epsilon: number;
}

export const STORE_PARTS = ['value', 'mean', 'square', 'average'] as const;
export type StorePart = (typeof STORE_PARTS)[number];

export interface Descent {
  /** Distinct rows, for each of which the gradient has one. No other row changes. */
  rows?: Int32Array;
  /** One number that multiplies the gradient. */
  scale?: tf.Tensor;
}

/** Weights with their optimiser's memory, changed in place on the device. Parts other than `value` start as zeros. */
export interface Store {
  /** Owned by the store, and valid until its next change. */
  readonly value: tf.Tensor;
  /** Some rows of a matrix, as a new tensor. */
  rows(indexes: Int32Array): tf.Tensor2D;
  descend(gradient: tf.Tensor, rule: UpdateRule, options?: Descent): void;
  /** average += share · (value − average) */
  blend(share: number): void;
  /** A copy. */
  read(part: StorePart): Promise<Float32Array>;
  write(part: StorePart, values: Float32Array): void;
  dispose(): void;
}

/** Gates are in the order input, forget, candidate, output, for one direction and then the other. */
interface RecurrenceCall {
  /** Tokens × (2 × 4 × units), without the bias. */
  fromInput: tf.Tensor2D;
  /** 2 × 4 × units. */
  bias: tf.Tensor;
  /** 2 × units × (4 × units). */
  recurrent: tf.Tensor3D;
  /** The three gates use min(1, max(0, 0.2x + 0.5)) in place of the sigmoid. */
  hardGates: boolean;
  /** Sentences × (2 × 4 × units): what each gate multiplies the previous hidden state by, at every step. */
  masks: tf.Tensor2D | null;
}

interface RecurrencePass {
  /** Tokens × (2 × units). */
  hidden: tf.Tensor2D;
  /**
   * Call it once. For each direction, the hidden state that each token's step began with (tokens × units, unmasked);
   * and the gradient of `fromInput`.
   */
  backward(hiddenGradient: tf.Tensor2D): { previous: tf.Tensor2D[]; gates: tf.Tensor2D };
}

/** The step-by-step part of any bidirectional LSTM layer, over one batch. It is valid until the next one is made. */
export type Recurrence = (call: RecurrenceCall) => RecurrencePass;

export interface ChainLoss {
  /** One number: −log P(gold), summed over the sentences. */
  loss: tf.Tensor;
  emissionGradient: tf.Tensor2D;
  scoreGradient: tf.Tensor2D;
}

/** One step of ELMo's LSTM, between its two products. Gates: input, candidate, forget (with 1 added), output. */
export interface CellCall {
  /** Directions × rows × (4 × cells), as is `fromOutput`. */
  fromInput: tf.Tensor;
  fromOutput: tf.Tensor;
  cell: tf.Tensor;
  clip: number | null;
}

export interface CellPass {
  cell: tf.Tensor;
  hidden: tf.Tensor;
  /** What else must be kept for `backward`. */
  saved: tf.Tensor[];
  /** The gradients of the gates' sums and of the earlier cell. */
  backward(hiddenGradient: tf.Tensor, cellGradient: tf.Tensor): { sums: tf.Tensor; cell: tf.Tensor };
}

/** Rows are packed: sentence after sentence, with no padding. Tensors that are returned belong to the caller's scope. */
export interface Kernels {
  /** Takes over `values`. */
  store(shape: number[], values: Float32Array): Store;
  recurrence(lengths: number[]): Recurrence;
  cellStep(call: CellCall): CellPass;
  /** A linear-chain CRF over K tags. `scores` is (K + 2) × K: the moves from row to column, the start, the end. */
  chainLoss(emissions: tf.Tensor2D, scores: tf.Tensor2D, tags: number[][]): ChainLoss;
  /**
   * 1/(1 − rate) where `scramble((seed + index) mod 2³²) ≥ floor(rate · 2³²)`, else 0, so every device drops the same elements.
   */
  dropoutMask(shape: number[], rate: number, seed: number): tf.Tensor;
  /** Row g of the result is the sum, in order, of the rows whose group is g. A group of −1 is in no sum. */
  sumRows(rows: tf.Tensor2D, groups: Int32Array, groupCount: number): tf.Tensor2D;
}

/** A 32-bit hash with good avalanche (Wellons's "lowbias32"). */
export function scramble(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return (bits ^ (bits >>> 16)) >>> 0;
}

let current: Kernels | undefined;

export function setKernels(chosen: Kernels): void {
  current = chosen;
}

/** Those of the device in use. */
export function kernels(): Kernels {
  if (!current) throw new Error('No device has been chosen.');
  return current;
}
