// Whole-number arithmetic in which no row's result depends on the other rows of its batch.
import type { Precision } from '../../contract/learning/settings.ts';
import type { Graph, Value } from './graph.ts';

/** Seven bits: without VNNI, x86 adds two products in 16 bits, and 2 × 255 × 64 is the most that fits. */
const LARGEST_WEIGHT = 64;
const LARGEST_ACTIVATION = 127;
const ACTIVATION_ZERO = 128;
const TINY = 1e-20;

/** A matrix as whole numbers, with a scale for each column. */
function quantiseColumns(matrix: Float32Array, columns: number): { values: Int8Array; scales: Float32Array } {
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

const stepAndZero = (graph: Graph): Value[] => [
  graph.scalar(1 / LARGEST_ACTIVATION),
  graph.constant(Uint8Array.of(ACTIVATION_ZERO), []),
];

/** Numbers between −1 and 1, as `unitProduct` reads them. */
export function quantisedUnits(graph: Graph, values: Value, precision: Precision): Value {
  return precision === 'float32' ? values : graph.op('QuantizeLinear', [values, ...stepAndZero(graph)]);
}

export function restoredUnits(graph: Graph, values: Value, precision: Precision): Value {
  return precision === 'float32' ? values : graph.op('DequantizeLinear', [values, ...stepAndZero(graph)]);
}

/** `rows` × `matrix` + `bias`, over the last axis, for rows that come from `quantisedUnits`. */
export function unitProduct(
  graph: Graph,
  rows: Value,
  matrix: Float32Array,
  columns: number,
  precision: Precision,
  bias?: Float32Array,
): Value {
  const shape = [matrix.length / columns, columns];
  if (precision === 'float32') {
    const sums = graph.op('MatMul', [rows, graph.constant(matrix, shape)]);
    return bias ? graph.op('Add', [sums, graph.constant(bias)]) : sums;
  }
  const { values, scales } = quantiseColumns(matrix, columns);
  const [step, zero] = stepAndZero(graph);
  const inputs = [rows, graph.constant(values, shape), step, graph.constant(scales), zero];
  if (bias) inputs.push('', graph.constant(bias));
  return graph.op('com.microsoft:MatMulIntegerToFloat', inputs);
}

/** `rows` × `matrix`, over the last axis. In int8, each row has a scale of its own. */
export function product(
  graph: Graph,
  rows: Value,
  matrix: Float32Array,
  columns: number,
  precision: Precision,
): Value {
  if (precision === 'float32') return unitProduct(graph, rows, matrix, columns, precision);
  const largest = graph.op('ReduceMax', [graph.op('Abs', [rows])], { axes: [-1] });
  const rowScales = graph.op('Add', [largest, graph.scalar(TINY)]);
  const units = quantisedUnits(graph, graph.op('Div', [rows, rowScales]), precision);
  return graph.op('Mul', [unitProduct(graph, units, matrix, columns, precision), rowScales]);
}
