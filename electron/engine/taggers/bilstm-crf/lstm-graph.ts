// The tagger's bidirectional LSTM layers, a Scan for each direction. ONNX Runtime's own int8 LSTM takes its scales
// from the whole batch, and cannot be given the input's share of the gates ready made.
import { concatenated, rowIn } from '../../common/floats.ts';
import type { Precision } from '../../../contract/learning/settings.ts';
import { Graph, type ElementType, type Value } from '../../onnx/graph.ts';
import { quantisedUnits, restoredUnits, unitProduct } from '../../onnx/quantise.ts';

const SIDES = [0, 1];
/** Input, forget, candidate, output. */
const GATES = 4;

/** A direction's sums for all its gates, from the step's input and the state before it. */
type GateSums = (step: Graph, side: number, input: Value, previous: Value) => Value;

/** One direction's columns of a matrix that has both side by side. */
function sideOf(matrix: Float32Array, side: number, columns: number): Float32Array {
  const length = matrix.length / columns / SIDES.length;
  return concatenated(Array.from({ length }, (_, row) => rowIn(matrix, SIDES.length * row + side, columns)));
}

const halfOf = (values: Float32Array, side: number): Float32Array =>
  rowIn(values, side, values.length / SIDES.length);

/** Each layer gives steps × sentences × (2 × units). In int8 that stays in bytes from one layer to the next. */
export class LstmLayers {
  readonly #graph: Graph;
  readonly #units: number;
  readonly #gate: string;
  readonly #precision: Precision;
  readonly #lengths: Value;
  readonly #zeros: Value;

  constructor(
    graph: Graph,
    lengths: Value,
    { units, hardGates }: { units: number; hardGates: boolean },
    precision: Precision,
  ) {
    this.#graph = graph;
    this.#units = units;
    this.#gate = hardGates ? 'HardSigmoid' : 'Sigmoid';
    this.#precision = precision;
    this.#lengths = graph.op('Cast', [lengths], { to: Graph.INT64 });
    const stateShape = graph.join([graph.op('Shape', [lengths]), graph.integers(units)]);
    this.#zeros = graph.op('Expand', [graph.scalar(0), stateShape]);
  }

  /** `gates` holds the input's share, a row for each direction of each token; `rows` says which token is where. */
  first(gates: Value, rows: Value, recurrent: Float32Array): Value {
    const graph = this.#graph;
    const whole = (value: number): Value => graph.constant(Int32Array.of(value), []);
    const forwardRows = graph.op('Mul', [rows, whole(SIDES.length)]);
    return this.#layer(
      SIDES.map((side) => graph.op('Add', [forwardRows, whole(side)])),
      'Int32Array',
      (step, side, row, previous) =>
        step.op('Add', [
          step.op('Gather', [gates, row]),
          unitProduct(step, previous, halfOf(recurrent, side), GATES * this.#units, this.#precision),
        ]),
    );
  }

  /** The layer below and the previous state have the same range, so one product serves both. */
  upper(below: Value, weights: Record<'input' | 'bias' | 'recurrent', Float32Array>): Value {
    const columns = GATES * this.#units;
    return this.#layer([below, below], this.#stateType, (step, side, input, previous) =>
      unitProduct(
        step,
        step.join([input, previous]),
        concatenated([sideOf(weights.input, side, columns), halfOf(weights.recurrent, side)]),
        columns,
        this.#precision,
        halfOf(weights.bias, side),
      ),
    );
  }

  asFloats(output: Value): Value {
    return restoredUnits(this.#graph, output, this.#precision);
  }

  get #stateType(): ElementType {
    return this.#precision === 'int8' ? 'Uint8Array' : 'Float32Array';
  }

  #layer(inputs: Value[], inputType: ElementType, sums: GateSums): Value {
    const graph = this.#graph;
    const starts = [this.#zeros, quantisedUnits(graph, this.#zeros, this.#precision)];
    const outputs = SIDES.map((side) => {
      // Padding stays at the end, where no real token reads it.
      const turned = (value: Value): Value =>
        side === 0 ? value : graph.op('ReverseSequence', [value, this.#lengths]);
      const step = new Graph(graph);
      const lastCell = step.input();
      const previous = step.input(undefined, this.#stateType);
      this.#finishStep(step, lastCell, sums(step, side, step.input(undefined, inputType), previous));
      const attributes = { body: step, num_scan_inputs: 1 };
      return turned(graph.opWithOutputs('Scan', 3, [...starts, turned(inputs[side])], attributes)[2]);
    });
    return graph.join(outputs);
  }

  /** The step gives the new cell, and the new state twice: to carry on, and to keep. */
  #finishStep(step: Graph, lastCell: Value, sums: Value): void {
    const [admit, forget, candidate, emit] = step.split(sums, Array(GATES).fill(this.#units));
    const gated = (gate: Value, value: Value): Value => step.op('Mul', [step.op(this.#gate, [gate]), value]);
    const cell = step.op('Add', [gated(forget, lastCell), gated(admit, step.op('Tanh', [candidate]))]);
    const state = quantisedUnits(step, gated(emit, step.op('Tanh', [cell])), this.#precision);
    const shape = [null, this.#units];
    step.output(cell, { shape });
    step.output(state, { shape, type: this.#stateType });
    step.output(state, { shape, type: this.#stateType });
  }
}
