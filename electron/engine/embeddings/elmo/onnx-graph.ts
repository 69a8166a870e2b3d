// ELMo's two stacks of projected LSTMs. ONNX's own LSTM has no projection, so each layer is a Scan.
import type { Precision } from '../../../contract/learning/settings.ts';
import type { Bundle } from '../../common/bundle.ts';
import { cellPath, DIRECTIONS } from './options.ts';
import { savedElmoOf, type SavedElmo } from './saved.ts';
import { Graph, type Value } from '../../onnx/graph.ts';
import { product } from '../../onnx/quantise.ts';
import type { OnnxEmbedding, StateInput } from '../inputs/onnx-input.ts';
import { elmoColumns } from './onnx-encoder.ts';

/** Gates are in the order input, candidate, forget, output. */
const FORGET = 2;

function clipped(graph: Graph, value: Value, limit: number | null): Value {
  return limit === null ? value : graph.op('Clip', [value, graph.scalar(-limit), graph.scalar(limit)]);
}

/** Reads the cell, the output and the input's share of the gates. Gives the new cell, and the new output twice. */
function stepGraph(outer: Graph, { options, arrays }: SavedElmo, path: string, precision: Precision): Graph {
  const { dim: cells, projection_dim: width, cell_clip: cellClip, proj_clip: outputClip } = options.lstm;
  const step = new Graph(outer);
  const lastCell = step.input();
  const lastOutput = step.input();
  const fromInput = step.input();
  const recurrent = arrays[`${path}/W_0`].subarray(width * 4 * cells);
  const bias = arrays[`${path}/B`].map((value, at) =>
    Math.floor(at / cells) === FORGET ? value + 1 : value,
  );
  const fromOutput = product(step, lastOutput, recurrent, 4 * cells, precision);
  const sums = step.op('Add', [step.op('Add', [fromOutput, fromInput]), step.constant(bias)]);
  const [admit, candidate, forget, emit] = step.split(sums, [cells, cells, cells, cells]);
  const gated = (gate: Value, value: Value): Value => step.op('Mul', [step.op('Sigmoid', [gate]), value]);
  const sum = step.op('Add', [gated(forget, lastCell), gated(admit, step.op('Tanh', [candidate]))]);
  const cell = clipped(step, sum, cellClip);
  const hidden = gated(emit, step.op('Tanh', [cell]));
  const output = clipped(step, product(step, hidden, arrays[`${path}/W_P_0`], width, precision), outputClip);
  step.output(cell, { shape: [null, cells] });
  step.output(output, { shape: [null, width] });
  step.output(output, { shape: [null, width] });
  return step;
}

/** `encodings` is steps × sentences × half the width. Every sentence starts from the graph's state inputs. */
function elmoLayers(
  graph: Graph,
  name: string,
  elmo: SavedElmo,
  encodings: Value,
  lengths: Value,
  precision: Precision,
): { layers: Value[]; states: StateInput[] } {
  const { dim: cells, projection_dim: width } = elmo.options.lstm;
  const states: StateInput[] = [];
  const everySentence = graph.join([graph.op('Shape', [lengths]), graph.integers(1)]);
  const longLengths = graph.op('Cast', [lengths], { to: Graph.INT64 });

  function layer(direction: number, level: number, input: Value): Value {
    const path = cellPath(direction, level);
    const own = [cells, width].map((size, part) => {
      const state = `${name}/${path}/${part}`;
      return { name: state, size, end: `${state}/end`, sentence: direction };
    });
    const starts = own.map((state) => graph.op('Expand', [graph.input(state.name), everySentence]));
    const weights = elmo.arrays[`${path}/W_0`].subarray(0, width * 4 * cells);
    const [cell, output, outputs] = graph.opWithOutputs(
      'Scan',
      3,
      [...starts, product(graph, input, weights, 4 * cells, precision)],
      { body: stepGraph(graph, elmo, path, precision), num_scan_inputs: 1 },
    );
    [cell, output].forEach((value, part) => graph.output(value, { name: own[part].end }));
    states.push(...own);
    return outputs;
  }

  const sides = Array.from({ length: DIRECTIONS }, (_, direction) => {
    const turned = (value: Value): Value =>
      direction === 0 ? value : graph.op('ReverseSequence', [value, longLengths]);
    const lower = layer(direction, 0, turned(encodings));
    const top = graph.op('Add', [layer(direction, 1, lower), lower]);
    return { lower: turned(lower), top: turned(top) };
  });
  return {
    layers: [
      graph.join(sides.map(() => encodings)),
      graph.join(sides.map(({ lower }) => lower)),
      graph.join(sides.map(({ top }) => top)),
    ],
    states,
  };
}

export function onnxElmo(name: string, bundle: Bundle): OnnxEmbedding {
  const elmo = savedElmoOf(bundle);
  return {
    width: DIRECTIONS * elmo.options.lstm.projection_dim,
    columns: (threads) => elmoColumns(elmo, threads),
    layers: (graph, ...inputs) => elmoLayers(graph, name, elmo, ...inputs),
  };
}
