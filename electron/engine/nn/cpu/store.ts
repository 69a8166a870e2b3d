import * as tf from '@tensorflow/tfjs';
import type { Store, StorePart, UpdateRule } from '../kernels.ts';
import { compileKernel, kernelMemory, PAGE_BYTES } from './compile.ts';

/** Weights pass through the kernel's memory in pieces that stay in the processor's cache. */
const PIECE = 8192;
const MOVED = ['value', 'mean', 'square'] as const;

interface Updater {
  descend(...values: number[]): void;
  /** For each of the moved parts, then for the gradient. */
  pieces: Float32Array[];
}

let updater: Updater | undefined;

function startUpdater(): Updater {
  const memory = kernelMemory((4 * 4 * PIECE) / PAGE_BYTES);
  const { exports } = new WebAssembly.Instance(compileKernel('update'), { env: { memory } });
  return {
    descend: exports.descend as Updater['descend'],
    pieces: [0, 1, 2, 3].map((place) => new Float32Array(memory.buffer, 4 * PIECE * place, PIECE)),
  };
}

export class CpuStore implements Store {
  readonly #shape: number[];
  readonly #parts: Partial<Record<StorePart, Float32Array>> & { value: Float32Array };
  #tensor: tf.Tensor | null = null;

  constructor(shape: number[], values: Float32Array) {
    this.#shape = shape;
    this.#parts = { value: values };
  }

  get value(): tf.Tensor {
    return (this.#tensor ??= tf.keep(tf.tensor(this.#parts.value, this.#shape)));
  }

  rows(indexes: Int32Array): tf.Tensor2D {
    const width = this.#shape[1];
    const rows = new Float32Array(indexes.length * width);
    indexes.forEach((row, at) =>
      rows.set(this.#parts.value.subarray(row * width, (row + 1) * width), at * width),
    );
    return tf.tensor2d(rows, [indexes.length, width]);
  }

  descend(
    gradient: tf.Tensor,
    rule: UpdateRule,
    { rows, scale }: Parameters<Store['descend']>[2] = {},
  ): void {
    const { descend, pieces } = (updater ??= startUpdater());
    const gradients = gradient.dataSync<'float32'>();
    const parts = MOVED.map((part) => this.#part(part));
    const { meanDecay, squareDecay, squareShare, meanRate, gradientRate, epsilon } = rule;
    const settled = [
      ...pieces.map(({ byteOffset }) => byteOffset),
      ...[scale?.dataSync()[0] ?? 1, meanDecay, squareDecay, squareShare, meanRate, gradientRate, epsilon],
    ];
    const width = rows ? this.#shape[1] : gradients.length;
    (rows ?? [0]).forEach((row, place) => {
      for (let column = 0; column < width; column += PIECE) {
        const [length, own, given] = [
          Math.min(PIECE, width - column),
          row * width + column,
          place * width + column,
        ];
        parts.forEach((part, index) => pieces[index].set(part.subarray(own, own + length)));
        pieces[MOVED.length].set(gradients.subarray(given, given + length));
        descend(4 * length, ...settled);
        parts.forEach((part, index) => part.set(pieces[index].subarray(0, length), own));
      }
    });
    this.dispose();
  }

  blend(share: number): void {
    const [value, average] = [this.#parts.value, this.#part('average')];
    for (let at = 0; at < value.length; at++) average[at] += share * (value[at] - average[at]);
  }

  async read(part: StorePart): Promise<Float32Array> {
    return this.#part(part).slice();
  }

  write(part: StorePart, values: Float32Array): void {
    this.#part(part).set(values);
    if (part === 'value') this.dispose();
  }

  /** Only the tensor needs it, and that is made again when it is next wanted. */
  dispose(): void {
    this.#tensor?.dispose();
    this.#tensor = null;
  }

  #part(part: StorePart): Float32Array {
    return (this.#parts[part] ??= new Float32Array(this.#parts.value.length));
  }
}
