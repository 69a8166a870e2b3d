// Whole-number arithmetic in which no row's result depends on the other rows of its batch.
import type { Precision } from '../../contract/learning.ts';
import type { Graph, Value } from './graph.ts';

/** Seven bits: without VNNI, x86 adds two products in 16 bits, and 2 × 255 × 64 is the most that fits. */
const LARGEST_WEIGHT = 64;
const LARGEST_ACTIVATION = 127;
const ACTIVATION_ZERO = 128;
const TINY = 1e-20;

/** A matrix as whole numbers, with a scale for each column. */
export function quantiseColumns(
  matrix: Float32Array,
  columns: number,
): { values: Int8Array; scales: Float32Array } {
  const largest = new Float32Array(columns).fill(TINY);
  for (let at = 0; at < matrix.length;) {
    for (let column = 0; column < columns; column++, at++)
      if (Math.abs(matrix[at]) > largest[column]) largest[column] = Math.abs(matrix[at]);
  }
  const scales = largest.map((value) => value / LARGEST_WEIGHT);
  const values = new Int8Array(matrix.length);
  for (let at = 0; at < matrix.length;) {
    for (let column = 0; column < columns; column++, at++)
      values[at] = Math.floor(matrix[at] / scales[column] + 0.5);
  }
  return { values, scales };
}

/** `rows` × `matrix`, over the last axis. In int8, each row has a scale of its own. */
export function product(
  graph: Graph,
  rows: Value,
  matrix: Float32Array,
  columns: number,
  precision: Precision,
): Value {
  const shape = [matrix.length / columns, columns];
  if (precision === 'float32') return graph.op('MatMul', [rows, graph.constant(matrix, shape)]);
  const { values, scales } = quantiseColumns(matrix, columns);
  const largest = graph.op('ReduceMax', [graph.op('Abs', [rows])], { axes: [-1] });
  const rowScales = graph.op('Add', [largest, graph.scalar(TINY)]);
  const [step, zero] = [
    graph.scalar(1 / LARGEST_ACTIVATION),
    graph.constant(Uint8Array.of(ACTIVATION_ZERO), []),
  ];
  const sums = graph.op('com.microsoft:MatMulIntegerToFloat', [
    graph.op('QuantizeLinear', [graph.op('Div', [rows, rowScales]), step, zero]),
    graph.constant(values, shape),
    step,
    graph.constant(scales),
    zero,
  ]);
  return graph.op('Mul', [sums, rowScales]);
}

/**
 * ONNX Runtime's int8 LSTM takes its input's scale from the least and greatest numbers in the whole batch.
 * These two follow every row of the first layer's input and bound all the rest, so the scale never changes.
 */
export const GUARD_COLUMNS = [-ACTIVATION_ZERO / LARGEST_ACTIVATION, 1];

/** Room for a token whose numbers are larger than any in the sample. */
const HEADROOM = 1.25;

/** For each column, the size beyond which a number is clipped. */
export function columnLimits(sample: Float32Array[]): Float32Array {
  const largest = new Float32Array(sample[0].length);
  for (const row of sample) {
    for (let column = 0; column < row.length; column++)
      if (Math.abs(row[column]) > largest[column]) largest[column] = Math.abs(row[column]);
  }
  return largest.map((value) => HEADROOM * value || 1);
}

/** Each number as a share of its column's limit, then the guards. */
export function guardedRow(row: Float32Array, limits: Float32Array): Float32Array {
  const guarded = new Float32Array(row.length + GUARD_COLUMNS.length);
  for (let column = 0; column < row.length; column++)
    guarded[column] = Math.max(-1, Math.min(1, row[column] / limits[column]));
  guarded.set(GUARD_COLUMNS, row.length);
  return guarded;
}
