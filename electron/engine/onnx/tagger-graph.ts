// A whole tagger, from its tokens' features to each tag's score.
import type { Precision } from '../../contract/learning/settings.ts';
import { elmoLayers } from './elmo-graph.ts';
import { Graph, type Value } from './graph.ts';
import { LstmLayers } from './lstm-graph.ts';
import type { Plan, StateInput } from './plan.ts';
import { unitProduct } from './quantise.ts';
import type { SavedPart, SavedTagger } from './saved-tagger.ts';

const NORM_EPSILON = 0.001;

interface Embedded {
  value: Value;
  width: number;
}

function mixture(graph: Graph, { weights }: SavedTagger, name: string, parts: Value[]): Value {
  const shares = graph.op('Mul', [
    graph.op('Softmax', [graph.constant(weights(`${name}.logits`, parts.length))]),
    graph.constant(weights(`${name}.scale`, 1)),
  ]);
  const each = graph.split(shares, Array(parts.length).fill(1));
  return graph.op(
    'Sum',
    parts.map((part, index) => graph.op('Mul', [part, each[index]])),
  );
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value);

function normalised(graph: Graph, { weights }: SavedTagger, { value, width }: Embedded): Value {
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
function firstGates(graph: Graph, tagger: SavedTagger, input: Embedded): Value {
  const { units, batchNorm } = tagger.summary.settings;
  const sums = unitProduct(
    graph,
    batchNorm ? normalised(graph, tagger, input) : input.value,
    tagger.weights('lstm.0.input.weights', input.width * 8 * units),
    8 * units,
    'float32',
    tagger.weights('lstm.0.input.bias', 8 * units),
  );
  return graph.op('Reshape', [sums, graph.integers(-1, 4 * units)]);
}

/** From `table` (tokens × features) to their `gates`. */
function wordModel(tagger: SavedTagger, width: number): Uint8Array {
  const graph = new Graph();
  graph.output(firstGates(graph, tagger, { value: graph.input('table'), width }), { name: 'gates' });
  return graph.toModel();
}

/** The first layer's input, where an ELMo makes it depend on the sentence. */
function inContext(
  graph: Graph,
  tagger: SavedTagger,
  features: { value: Value; widths: number[]; lengths: Value },
  precision: Precision,
): Embedded & { states: StateInput[] } {
  const { join, parts } = tagger;
  const { value, widths, lengths } = features;
  const columns = graph.split(value, widths).map((part, index) => ({ value: part, width: widths[index] }));
  const states: StateInput[] = [];

  function embed(part: SavedPart, own: Embedded, mixed?: Embedded): Embedded {
    if (part.kind === 'static') return own;
    const elmo = elmoLayers(graph, part.name, part.elmo, own.value, lengths, precision);
    states.push(...elmo.states);
    const words = mixed ? [graph.join(Array(part.width / mixed.width).fill(mixed.value))] : [];
    return { value: mixture(graph, tagger, part.name, [...elmo.layers, ...words]), width: part.width };
  }

  const embedded =
    join === 'mix'
      ? [embed(parts[0], columns[0], columns[1])]
      : parts.map((part, index) => embed(part, columns[index]));
  const all = [...embedded, ...columns.slice(parts.length)];
  return {
    value: graph.join(all.map(({ value }) => value)),
    width: sum(all.map(({ width }) => width)),
    states,
  };
}

/** The numbers from 0 up, in the shape of `like`. */
function positions(graph: Graph, like: Value): Value {
  const whole = (value: bigint): Value => graph.constant(BigInt64Array.of(value), []);
  const range = graph.op('Range', [whole(0n), graph.op('Size', [like]), whole(1n)]);
  return graph.op('Reshape', [graph.op('Cast', [range], { to: Graph.INT32 }), graph.op('Shape', [like])]);
}

function emissions(
  graph: Graph,
  { summary, weights, output: { matrix, bias } }: SavedTagger,
  { gates, rows, lengths }: Record<'gates' | 'rows' | 'lengths', Value>,
  precision: Precision,
): Value {
  const { depth, units } = summary.settings;
  const layers = new LstmLayers(graph, lengths, summary.settings, precision);
  const recurrent = (level: number): Float32Array => weights(`lstm.${level}.recurrent`, 8 * units * units);
  let hidden = layers.first(gates, rows, recurrent(0));
  for (let level = 1; level < depth; level++) {
    hidden = layers.upper(hidden, {
      input: weights(`lstm.${level}.input.weights`, 2 * units * 8 * units),
      bias: weights(`lstm.${level}.input.bias`, 8 * units),
      recurrent: recurrent(level),
    });
  }
  const scores = unitProduct(graph, layers.asFloats(hidden), matrix, bias.length, 'float32', bias);
  return graph.op('Transpose', [scores], { perm: [1, 0, 2] });
}

/**
 * `model` reads `table`, `rows` (steps × sentences, into the table) and `lengths`, and writes `emissions`:
 * sentences × steps × tags. With an ELMo the table holds features of these `widths`; otherwise it holds what
 * `words` makes of them.
 */
export function taggerModels(
  tagger: SavedTagger,
  widths: number[],
  precision: Precision,
): Pick<Plan, 'model' | 'words'> & { states: StateInput[] } {
  const graph = new Graph();
  const table = graph.input('table');
  const [rows, lengths] = ['rows', 'lengths'].map((name) => graph.input(name, 'Int32Array'));
  const finish = (gates: Value, places: Value): Uint8Array => {
    graph.output(emissions(graph, tagger, { gates, rows: places, lengths }, precision), {
      name: 'emissions',
    });
    return graph.toModel();
  };
  if (tagger.parts.every(({ kind }) => kind === 'static')) {
    const words = { model: wordModel(tagger, sum(widths)), width: 4 * tagger.summary.settings.units };
    return { model: finish(table, rows), words, states: [] };
  }
  const input = inContext(
    graph,
    tagger,
    { value: graph.op('Gather', [table, rows]), widths, lengths },
    precision,
  );
  return {
    model: finish(firstGates(graph, tagger, input), positions(graph, rows)),
    words: null,
    states: input.states,
  };
}
