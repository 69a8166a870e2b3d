// A whole tagger, from its tokens' features to each tag's score.
import type { Precision } from '../../contract/learning.ts';
import { tagCount } from '../taggers/bio.ts';
import { elmoLayers } from './elmo-graph.ts';
import { Graph, type Value } from './graph.ts';
import { biLstm, GUARD_UNITS, skippingGuards } from './lstm-graph.ts';
import type { StateInput } from './plan.ts';
import { GUARD_COLUMNS, product } from './quantise.ts';
import type { SavedPart, SavedTagger } from './saved-tagger.ts';

/** How the table of features is laid out. */
export interface Features {
  widths: number[];
  /** Given if the first layer is in int8: what each column has been divided by. */
  limits: Float32Array | null;
}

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

/** The first layer's weights, for an input that has been divided by its limits and followed by the guards. */
function forGuardedInput(matrix: Float32Array, limits: Float32Array): Float32Array {
  const columns = matrix.length / limits.length;
  const scaled = new Float32Array(matrix.length + GUARD_COLUMNS.length * columns);
  for (let row = 0, at = 0; row < limits.length; row++)
    for (const end = at + columns; at < end; at++) scaled[at] = matrix[at] * limits[row];
  return scaled;
}

/**
 * The graph reads `table` (tokens × features), `rows` (steps × sentences, into the table) and `lengths`.
 * It writes `emissions`: sentences × steps × tags.
 */
export function taggerModel(
  tagger: SavedTagger,
  { widths, limits }: Features,
  precision: Precision,
): { model: Uint8Array; states: StateInput[] } {
  const { summary, join, parts, weights } = tagger;
  const { depth, units } = summary.settings;
  const graph = new Graph();
  const lengths = graph.input('lengths', 'Int32Array');
  const features = graph.op('Gather', [graph.input('table'), graph.input('rows', 'Int32Array')]);
  const states: StateInput[] = [];

  function embed(part: SavedPart, columns: Value, mixed?: Embedded): Embedded {
    if (part.kind === 'static') return { value: columns, width: part.width };
    const elmo = elmoLayers(graph, part.name, part.elmo, columns, lengths, precision);
    states.push(...elmo.states);
    const words = mixed ? [graph.join(Array(part.width / mixed.width).fill(mixed.value))] : [];
    return { value: mixture(graph, tagger, part.name, [...elmo.layers, ...words]), width: part.width };
  }

  function firstInput(): Embedded {
    const sum = (values: number[]): number => values.reduce((total, value) => total + value);
    if (parts.every(({ kind }) => kind === 'static')) return { value: features, width: sum(widths) };
    const columns = graph.split(features, widths);
    const embedded =
      join === 'mix'
        ? [embed(parts[0], columns[0], embed(parts[1], columns[1]))]
        : parts.map((part, index) => embed(part, columns[index]));
    return {
      value: graph.join(embedded.map(({ value }) => value)),
      width: sum(embedded.map(({ width }) => width)),
    };
  }

  const guards = precision === 'int8' ? GUARD_UNITS.length : 0;
  const { value: input, width } = firstInput();
  let hidden = input;
  for (let level = 0; level < depth; level++) {
    const name = `lstm.${level}`;
    const saved = weights(`${name}.input.weights`, (level === 0 ? width : 2 * units) * 8 * units);
    const first = (): Float32Array => (limits ? forGuardedInput(saved, limits) : saved);
    const layer = {
      units,
      guards,
      hardGates: false,
      input: level === 0 ? first() : skippingGuards(saved, units, guards),
      bias: weights(`${name}.input.bias`, 8 * units),
      recurrent: weights(`${name}.recurrent`, 8 * units * units),
    };
    hidden = biLstm(graph, hidden, lengths, layer, level === 0 && !limits ? 'float32' : precision);
  }

  const tags = tagCount(summary.labels);
  const emission = skippingGuards(weights('emission.weights', 2 * units * tags), units, guards);
  const scores = graph.op('Add', [
    product(graph, hidden, emission, tags, 'float32'),
    graph.constant(weights('emission.bias', tags)),
  ]);
  graph.output(graph.op('Transpose', [scores], { perm: [1, 0, 2] }), { name: 'emissions' });
  return { model: graph.toModel(), states };
}
