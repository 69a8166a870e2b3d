// The BiLSTM-CRF on ONNX Runtime, from its tokens' columns to the last layer's output.
import type { BilstmSettings, Precision } from '../../../contract/learning/settings.ts';
import { inputGraph, type Embedded, type GraphInputs } from '../../embeddings/inputs/onnx-input.ts';
import { Graph, type Value } from '../../onnx/graph.ts';
import { unitProduct } from '../../onnx/quantise.ts';
import type { OnnxEncoder, SavedNetwork } from '../architecture.ts';
import { LstmLayers } from './lstm-graph.ts';

type Saved = SavedNetwork<BilstmSettings>;

const NORM_EPSILON = 0.001;

function normalised(graph: Graph, { weights }: Saved, { value, width }: Embedded): Value {
  const [scale, shift, mean, variance] = ['scale', 'shift', 'mean', 'variance'].map((name) =>
    weights(`norm.${name}`, width),
  );
  const slope = scale.map((factor, column) => factor / Math.sqrt(variance[column] + NORM_EPSILON));
  const centred = graph.op('Sub', [value, graph.constant(mean)]);
  return graph.op('Add', [graph.op('Mul', [centred, graph.constant(slope)]), graph.constant(shift)]);
}

/**
 * The input's share of the first layer's gates, a row for each direction of each token. It stays in float32,
 * since the input's columns come from different sources and have no common range.
 */
function firstGates(graph: Graph, saved: Saved, input: Embedded): Value {
  const { units, batchNorm } = saved.settings;
  const sums = unitProduct(
    graph,
    batchNorm ? normalised(graph, saved, input) : input.value,
    saved.weights('lstm.0.input.weights', input.width * 8 * units),
    8 * units,
    'float32',
    saved.weights('lstm.0.input.bias', 8 * units),
  );
  return graph.op('Reshape', [sums, graph.integers(-1, 4 * units)]);
}

/** The numbers from 0 up, in the shape of `like`. */
function positions(graph: Graph, like: Value): Value {
  const whole = (value: bigint): Value => graph.constant(BigInt64Array.of(value), []);
  const range = graph.op('Range', [whole(0n), graph.op('Size', [like]), whole(1n)]);
  return graph.op('Reshape', [graph.op('Cast', [range], { to: Graph.INT32 }), graph.op('Shape', [like])]);
}

export function bilstmGraph(
  graph: Graph,
  saved: Saved,
  inputs: GraphInputs,
  precision: Precision,
): OnnxEncoder {
  const { settings, embeddings, weights } = saved;
  const { depth, units } = settings;

  function stack(gates: Value, rows: Value): Value {
    const layers = new LstmLayers(graph, inputs.lengths, settings, precision);
    const recurrent = (level: number): Float32Array => weights(`lstm.${level}.recurrent`, 8 * units * units);
    let hidden = layers.first(gates, rows, recurrent(0));
    for (let level = 1; level < depth; level++) {
      hidden = layers.upper(hidden, {
        input: weights(`lstm.${level}.input.weights`, 2 * units * 8 * units),
        bias: weights(`lstm.${level}.input.bias`, 8 * units),
        recurrent: recurrent(level),
      });
    }
    return layers.asFloats(hidden);
  }

  if (embeddings.parts.some(({ layers }) => layers)) {
    const input = inputGraph(graph, saved, inputs, precision);
    const output = stack(firstGates(graph, saved, input), positions(graph, inputs.rows));
    return { output, states: input.states };
  }
  // With no contextual embedding, a word's share of the first layer's gates is the same wherever it stands.
  const word = new Graph();
  const width = inputs.widths.reduce((sum, own) => sum + own);
  word.output(firstGates(word, saved, { value: word.input('table'), width }), { name: 'rows' });
  const words = { model: word.toModel(), rowsEach: 2, width: 4 * units };
  return { output: stack(inputs.table, inputs.rows), states: [], words };
}
