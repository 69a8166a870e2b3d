import * as tf from '@tensorflow/tfjs';
import { concatenated, rowIn } from '../../common/floats.ts';
import type { Descent, Store, StorePart, UpdateRule } from '../kernels.ts';
import { compileKernel, kernelMemory, PAGE_BYTES } from './compile.ts';
import { bytesOf, withBytes } from './copying.ts';

/** Weights pass through the kernel's memory in pieces that stay in the processor's cache. */
const PIECE_BYTES = 32_768;
const MOVED = ['value', 'mean', 'square'] as const;

interface Updater {
  descend(...values: number[]): void;
  /** For each of the moved parts, then for the gradient. */
  pieces: Buffer[];
}

let updater: Updater | undefined;

function startUpdater(): Updater {
  const memory = kernelMemory((4 * PIECE_BYTES) / PAGE_BYTES);
  const { exports } = new WebAssembly.Instance(compileKernel('update'), { env: { memory } });
  return {
    descend: exports.descend as Updater['descend'],
    pieces: [0, 1, 2, 3].map((place) => Buffer.from(memory.buffer, PIECE_BYTES * place, PIECE_BYTES)),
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
    const rows = Array.from(indexes, (row) => rowIn(this.#parts.value, row, width));
    return tf.tensor2d(concatenated(rows), [indexes.length, width]);
  }

  descend(gradient: tf.Tensor, rule: UpdateRule, { rows, scale }: Descent = {}): void {
    const { descend, pieces } = (updater ??= startUpdater());
    const parts = MOVED.map((part) => bytesOf(this.#part(part)));
    const { meanDecay, squareDecay, squareShare, meanRate, gradientRate, epsilon } = rule;
    const addresses = pieces.map(({ byteOffset }) => byteOffset);
    const factor = scale?.dataSync()[0] ?? 1;
    const rates = [meanDecay, squareDecay, squareShare, meanRate, gradientRate, epsilon];
    const width = 4 * (rows ? this.#shape[1] : gradient.size);
    withBytes(gradient, (gradients) =>
      (rows ?? [0]).forEach((row, place) => {
        for (let start = 0; start < width; start += PIECE_BYTES) {
          const length = Math.min(PIECE_BYTES, width - start);
          const own = row * width + start;
          const given = place * width + start;
          parts.forEach((part, index) => part.copy(pieces[index], 0, own, own + length));
          gradients.copy(pieces[MOVED.length], 0, given, given + length);
          descend(length, ...addresses, factor, ...rates);
          parts.forEach((part, index) => pieces[index].copy(part, own, 0, length));
        }
      }),
    );
    this.dispose();
  }

  blend(share: number): void {
    const value = this.#parts.value;
    const average = this.#part('average');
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
