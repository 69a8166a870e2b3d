// The tagger's bidirectional LSTM layer as one ONNX operator.
import type { Precision } from '../../contract/learning.ts';
import type { Attributes, Graph, Value } from './graph.ts';
import { quantiseColumns } from './quantise.ts';

/** Where each of ONNX's gates (input, output, forget, candidate) is in the saved weights. */
const SAVED_GATES = [0, 3, 1, 2];
const CANDIDATE = 3;
const SATURATED = 20;

/**
 * In int8, the hidden state's scale comes from the extremes of the whole batch. Two more units in each direction,
 * with no weights in or out, are held at −1 and 1, so the scale never changes.
 */
export const GUARD_UNITS = [-SATURATED, SATURATED];

export interface LstmLayer {
  units: number;
  /** Zero, or the number of `GUARD_UNITS`. They follow each direction's own units in the output. */
  guards: number;
  hardGates: boolean;
  /** Input width × (2 × 4 × units). */
  input: Float32Array;
  /** 2 × 4 × units. */
  bias: Float32Array;
  /** 2 × units × (4 × units). */
  recurrent: Float32Array;
}

/** A matrix that reads a layer's output, with rows of zeros for that layer's guards. */
export function skippingGuards(matrix: Float32Array, units: number, guards: number): Float32Array {
  const columns = matrix.length / (2 * units);
  const wider = new Float32Array(2 * (units + guards) * columns);
  wider.set(matrix.subarray(0, units * columns));
  wider.set(matrix.subarray(units * columns), (units + guards) * columns);
  return wider;
}

/** One direction's weights in ONNX's order of gates. Rows and units beyond those given are zeros. */
function arranged({ units, guards }: LstmLayer, rows: Float32Array[], height: number): Float32Array {
  const cells = units + guards;
  const matrix = new Float32Array(height * 4 * cells);
  rows.forEach((row, index) =>
    SAVED_GATES.forEach((saved, gate) =>
      matrix.set(row.subarray(saved * units, (saved + 1) * units), (4 * index + gate) * cells),
    ),
  );
  return matrix;
}

function stacked<Values extends Float32Array | Int8Array>([first, second]: Values[]): Values {
  const both = new (first.constructor as new (length: number) => Values)(2 * first.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

function activations(hardGates: boolean): Attributes {
  if (!hardGates) return {};
  return {
    activations: ['HardSigmoid', 'Tanh', 'Tanh', 'HardSigmoid', 'Tanh', 'Tanh'],
    activation_alpha: Float32Array.of(0.2, 0.2),
    activation_beta: Float32Array.of(0.5, 0.5),
  };
}

/** From steps × sentences × input width to steps × sentences × (2 × (units + guards)). */
export function biLstm(
  graph: Graph,
  input: Value,
  lengths: Value,
  layer: LstmLayer,
  precision: Precision,
): Value {
  const { units, guards } = layer;
  const cells = units + guards;
  const width = layer.input.length / (8 * units);
  const rowsOf = (values: Float32Array, count: number, first: number, stride: number): Float32Array[] =>
    Array.from({ length: count }, (_, row) => values.subarray((first + row * stride) * 4 * units));
  const fromInput = [0, 1].map((side) => arranged(layer, rowsOf(layer.input, width, side, 2), width));
  const recurrent = [0, 1].map((side) =>
    arranged(layer, rowsOf(layer.recurrent, units, side * units, 1), cells),
  );
  // ONNX has two biases, which it adds together.
  const biases = [0, 1].map((side) => arranged(layer, rowsOf(layer.bias, 1, side, 1), 2));
  const firstCell = new Float32Array(cells);
  GUARD_UNITS.slice(0, guards).forEach((held, guard) => {
    firstCell[units + guard] = held;
    for (const bias of biases) {
      for (let gate = 0; gate < 4; gate++)
        bias[gate * cells + units + guard] = gate === CANDIDATE ? held : SATURATED;
    }
  });

  const stateShape = graph.join([graph.integers(2), graph.op('Shape', [lengths]), graph.integers(cells)]);
  const common = [
    graph.constant(stacked(biases), [2, 8 * cells]),
    lengths,
    '',
    graph.op('Expand', [graph.constant(firstCell), stateShape]),
  ];
  const attributes = { direction: 'bidirectional', hidden_size: cells, ...activations(layer.hardGates) };
  const weights = (sides: Float32Array[] | Int8Array[]): Value =>
    graph.constant(stacked<Float32Array | Int8Array>(sides), [2, sides[0].length / (4 * cells), 4 * cells]);

  let states: Value;
  if (precision === 'float32') {
    const matrices = [fromInput, recurrent].map((sides) =>
      graph.op('Transpose', [weights(sides)], { perm: [0, 2, 1] }),
    );
    states = graph.op('LSTM', [input, ...matrices, ...common], attributes);
  } else {
    const whole = [fromInput, recurrent].map((sides) =>
      sides.map((side) => quantiseColumns(side, 4 * cells)),
    );
    const matrices = whole.map((sides) => weights(sides.map(({ values }) => values)));
    const scalesAndZeros = whole.flatMap((sides) => [
      graph.constant(stacked(sides.map(({ scales }) => scales)), [2, 4 * cells]),
      graph.constant(new Int8Array(8 * cells), [2, 4 * cells]),
    ]);
    states = graph.op(
      'com.microsoft:DynamicQuantizeLSTM',
      [input, ...matrices, ...common, '', ...scalesAndZeros],
      attributes,
    );
  }
  const bySentence = graph.op('Transpose', [states], { perm: [0, 2, 1, 3] });
  return graph.op('Reshape', [bySentence, graph.integers(0, 0, 2 * cells)]);
}
