// ELMo's token encoder. It runs once for each distinct token, so it stays in float32.
import type { SavedElmo } from './saved.ts';
import {
  FILLER,
  PRIMER,
  PRIMER_REPEATS,
  SENTENCE_END,
  SENTENCE_START,
  spell,
  type Spelling,
} from './spelling.ts';
import { Graph, type Value } from '../../onnx/graph.ts';
import { unitProduct } from '../../onnx/quantise.ts';
import { openSession, tensor, type Session } from '../../onnx/runtime.ts';
import { normalise } from '../../text/normalise.ts';
import type { Columns } from '../inputs/onnx-input.ts';

const TOKENS_AT_ONCE = 64;

function encoderModel({ options, arrays }: SavedElmo): Uint8Array {
  const { embedding, filters, activation, n_highway: highways } = options.char_cnn;
  const graph = new Graph();
  const affine = (rows: Value, group: string, part: string): Value => {
    const bias = arrays[`${group}/b_${part}`];
    return unitProduct(graph, rows, arrays[`${group}/W_${part}`], bias.length, 'float32', bias);
  };
  const table = graph.constant(arrays.char_embed, [arrays.char_embed.length / embedding.dim, embedding.dim]);
  const characters = graph.op('Gather', [table, graph.input('characters', 'Int32Array')]);
  const channels = graph.op('Transpose', [characters], { perm: [0, 2, 1] });
  const maxima = filters.map(([width, count], bank) => {
    const saved = graph.constant(arrays[`CNN/W_cnn_${bank}`], [width, embedding.dim, count]);
    const kernel = graph.op('Transpose', [saved], { perm: [2, 1, 0] });
    const sums = graph.op('Conv', [channels, kernel, graph.constant(arrays[`CNN/b_cnn_${bank}`])]);
    return graph.op('ReduceMax', [sums], { axes: [2], keepdims: 0 });
  });
  let features = graph.op(activation === 'relu' ? 'Relu' : 'Tanh', [graph.join(maxima)]);
  for (let layer = 0; layer < highways; layer++) {
    const gate = graph.op('Sigmoid', [affine(features, `CNN_high_${layer}`, 'carry')]);
    const transformed = graph.op('Relu', [affine(features, `CNN_high_${layer}`, 'transform')]);
    features = graph.op('Add', [features, graph.op('Mul', [gate, graph.op('Sub', [transformed, features])])]);
  }
  graph.output(affine(features, 'CNN_proj', 'proj'), { name: 'encodings' });
  return graph.toModel();
}

export async function elmoColumns(elmo: SavedElmo, threads: number): Promise<Columns> {
  return columnsOf(await openSession(encoderModel(elmo), threads), elmo);
}

/** Apart from `elmoColumns`, so that these functions do not keep ELMo's arrays alive. */
async function columnsOf(session: Session, { options, normalisation }: SavedElmo): Promise<Columns> {
  const width = options.lstm.projection_dim;
  const spelled = (tokens: string[]): Spelling[] =>
    tokens.map((token) => spell(normalise(token, normalisation), options));

  async function encode(
    spellings: Spelling[],
    afterBatch = async (): Promise<void> => {},
  ): Promise<Float32Array[]> {
    const { filters, max_characters_per_token: mostSlots } = options.char_cnn;
    const widest = Math.max(...filters.map(([width]) => width));
    const order = [...spellings.keys()].sort((a, b) => spellings[b].length - spellings[a].length);
    const encodings: Float32Array[] = new Array(spellings.length);
    for (let first = 0; first < order.length; first += TOKENS_AT_ONCE) {
      const batch = order.slice(first, first + TOKENS_AT_ONCE);
      // Windows wholly in the filler are all equal, so one of them stands for the rest.
      const slots = Math.min(mostSlots, spellings[batch[0]].length + widest);
      const ids = new Int32Array(batch.length * slots).fill(FILLER);
      batch.forEach((token, row) => ids.set(spellings[token], row * slots));
      const outputs = await session.run({ characters: tensor(ids, [batch.length, slots]) });
      const values = outputs.encodings.data as Float32Array;
      batch.forEach((token, row) => (encodings[token] = values.subarray(row * width, (row + 1) * width)));
      await afterBatch();
    }
    return encodings;
  }

  const markers = await encode([SENTENCE_START, SENTENCE_END]);
  const words = PRIMER.map((_, index) => markers.length + index);
  return {
    width,
    rows: (tokens, pause) => encode(spelled(tokens), pause),
    // The primer between markers, once for each direction. Both are in writing order, as sentences are.
    primer: {
      rows: [...markers, ...(await encode(spelled(PRIMER)))],
      sentences: markers.map((_, marker) => [
        ...Array(PRIMER_REPEATS)
          .fill([marker, ...words])
          .flat(),
        marker,
      ]),
    },
    close: () => session.release(),
  };
}
