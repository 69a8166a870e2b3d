// A tagger's embeddings on ONNX Runtime.
import type { Precision } from '../../../contract/learning/settings.ts';
import type { Graph, Value } from '../../onnx/graph.ts';
import type { Strategy } from '../expression.ts';

/** Refuses a weight that is missing or of another length. */
export type WeightReader = (name: string, length: number) => Float32Array;

/** Some of the numbers that describe a token out of context. */
export interface Columns {
  width: number;
  /** `pause` is awaited between batches, so that a long call can be cancelled. */
  rows(tokens: string[], pause: () => Promise<void>): Float32Array[] | Promise<Float32Array[]>;
  /** The sentences, as places in `rows`, that bring the graph's states to where every real sentence starts. */
  primer?: { rows: Float32Array[]; sentences: number[][] };
  close?(): Promise<void>;
}

/** An input of the graph that holds a starting state. */
export interface StateInput {
  name: string;
  size: number;
  /** The graph's output with that state after the last step, and the primer's sentence to take it from. */
  end: string;
  sentence: number;
}

/** Steps × sentences × width. */
export interface Embedded {
  value: Value;
  width: number;
}

export interface OnnxEmbedding {
  width: number;
  columns(threads: number): Promise<Columns>;
  /** A contextual embedding's layers, from its own columns. Without this, the columns are the embedding. */
  layers?(
    graph: Graph,
    own: Value,
    lengths: Value,
    precision: Precision,
  ): { layers: Value[]; states: StateInput[] };
}

/** The graph's inputs. `table` has the columns of each distinct token, and `rows` is steps × sentences. */
export interface GraphInputs extends Record<'table' | 'rows' | 'lengths', Value> {
  widths: number[];
}

function mixture(graph: Graph, weights: WeightReader, name: string, parts: Value[]): Value {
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

/** Every token's embeddings side by side, and then any further columns of the table. */
export function inputGraph(
  graph: Graph,
  { embeddings: { join, parts }, weights }: { embeddings: Strategy<OnnxEmbedding>; weights: WeightReader },
  { table, rows, lengths, widths }: GraphInputs,
  precision: Precision,
): Embedded & { states: StateInput[] } {
  const features = graph.split(graph.op('Gather', [table, rows]), widths);
  const columns = features.map((value, index) => ({ value, width: widths[index] }));
  const states: StateInput[] = [];

  function embed(index: number, mixed?: Embedded): Embedded {
    const { width, layers } = parts[index];
    if (!layers) return columns[index];
    const own = layers(graph, features[index], lengths, precision);
    states.push(...own.states);
    const words = mixed ? [graph.join(Array(width / mixed.width).fill(mixed.value))] : [];
    return { value: mixture(graph, weights, `input.${index}`, [...own.layers, ...words]), width };
  }

  const embedded = join === 'mix' ? [embed(0, columns[1])] : parts.map((_, index) => embed(index));
  const all = [...embedded, ...columns.slice(parts.length)];
  const width = all.reduce((sum, part) => sum + part.width, 0);
  return { value: graph.join(all.map(({ value }) => value)), width, states };
}
