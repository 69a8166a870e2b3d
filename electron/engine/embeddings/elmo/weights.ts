// Between the file's arrays and the fewer, larger ones that the network computes with.
import * as tf from '@tensorflow/tfjs';
import {
  arrayShapes,
  cellPath,
  DIRECTIONS,
  filterCount,
  LSTM_LAYERS,
  sizeOf,
  type ElmoArrays,
  type ElmoOptions,
} from './options.ts';

/** The token encoder's names start with `encoder/`, and the LSTMs' with `lstm`. */
export type Tensors = Record<string, tf.Tensor>;

/** Rows of one of the file's arrays, and where they lie in a packed one. A stack's rows are counted straight through. */
interface Block {
  array: string;
  row?: number;
  column?: number;
  /** Of the file's array, if not all. */
  rows?: [first: number, end: number];
}

interface Packing {
  shape: number[];
  blocks: Block[];
}

function packings(options: ElmoOptions): Record<string, Packing> {
  const { filters, embedding, n_highway: highways } = options.char_cnn;
  const { projection_dim: width, dim: cells } = options.lstm;
  const features = filterCount(options);
  const banks = (part: string): Block[] =>
    filters.map((_, bank) => ({
      array: `CNN/${part}_cnn_${bank}`,
      column: filters.slice(0, bank).reduce((sum, [, count]) => sum + count, 0),
    }));
  const withBias = (group: string, part: string, column = 0): Block[] => [
    { array: `${group}/W_${part}`, column },
    { array: `${group}/b_${part}`, column, row: features },
  ];
  const widest = Math.max(...filters.map(([filterWidth]) => filterWidth));
  const all: Record<string, Packing> = {
    'encoder/characters': { shape: arrayShapes(options).char_embed, blocks: [{ array: 'char_embed' }] },
    'encoder/filters': { shape: [widest * embedding.dim, features], blocks: banks('W') },
    'encoder/bias': { shape: [features], blocks: banks('b') },
    'encoder/projection': { shape: [features + 1, width], blocks: withBias('CNN_proj', 'proj') },
  };
  for (let layer = 0; layer < highways; layer++) {
    const group = `CNN_high_${layer}`;
    all[`encoder/highway${layer}`] = {
      shape: [features + 1, 2 * features],
      blocks: [...withBias(group, 'carry'), ...withBias(group, 'transform', features)],
    };
  }
  for (let layer = 0; layer < LSTM_LAYERS; layer++) {
    const stacked = (rows: number, columns: number, blocks: Block[]): Packing => ({
      shape: [DIRECTIONS, rows, columns],
      blocks: [0, 1].flatMap((direction) =>
        blocks.map((block) => ({
          ...block,
          array: `${cellPath(direction, layer)}/${block.array}`,
          row: direction * rows + (block.row ?? 0),
        })),
      ),
    });
    all[`lstm${layer}/input`] = stacked(width + 1, 4 * cells, [
      { array: 'W_0', rows: [0, width] },
      { array: 'B', row: width },
    ]);
    all[`lstm${layer}/recurrent`] = stacked(width, 4 * cells, [{ array: 'W_0', rows: [width, 2 * width] }]);
    all[`lstm${layer}/projection`] = stacked(cells, width, [{ array: 'W_P_0' }]);
  }
  return all;
}

/** Each row of the file's arrays that belongs in `packed`, beside its place there. */
function* matchingRows(
  options: ElmoOptions,
  { shape, blocks }: Packing,
  arrays: ElmoArrays,
  packed: Float32Array,
): Generator<[inFile: Float32Array, inPacked: Float32Array]> {
  const shapes = arrayShapes(options);
  for (const { array, row = 0, column = 0, rows } of blocks) {
    const columns = shapes[array].at(-1)!;
    const [first, end] = rows ?? [0, arrays[array].length / columns];
    for (let own = first; own < end; own++) {
      const at = (row + own - first) * shape.at(-1)! + column;
      yield [arrays[array].subarray(own * columns, (own + 1) * columns), packed.subarray(at, at + columns)];
    }
  }
}

/** Each packed array is new, and is handed to `hold`. */
export function packArrays<Held>(
  options: ElmoOptions,
  arrays: ElmoArrays,
  hold: (shape: number[], values: Float32Array) => Held,
): Record<string, Held> {
  const held = Object.entries(packings(options)).map(([name, packing]) => {
    const packed = new Float32Array(sizeOf(packing.shape));
    for (const [inFile, inPacked] of matchingRows(options, packing, arrays, packed)) inPacked.set(inFile);
    return [name, hold(packing.shape, packed)];
  });
  return Object.fromEntries(held);
}

export function packWeights(options: ElmoOptions, arrays: ElmoArrays): Tensors {
  return packArrays(options, arrays, (shape, values) => tf.keep(tf.tensor(values, shape)));
}

export async function unpackArrays(
  options: ElmoOptions,
  read: (name: string) => Promise<Float32Array>,
): Promise<ElmoArrays> {
  const arrays: ElmoArrays = Object.fromEntries(
    Object.entries(arrayShapes(options)).map(([name, shape]) => [name, new Float32Array(sizeOf(shape))]),
  );
  for (const [name, packing] of Object.entries(packings(options))) {
    for (const [inFile, inPacked] of matchingRows(options, packing, arrays, await read(name)))
      inFile.set(inPacked);
  }
  return arrays;
}
