// The one WebAssembly memory that a kernel's threads share.
import { UserError } from '../../../contract/errors.ts';
import type { Random } from '../../common/random.ts';

const PAGE_BYTES = 2 ** 16;
/** A page under WebAssembly's 4 GiB, so that the end of the last region is still a 32-bit address. */
const MAX_BYTES = 2 ** 32 - PAGE_BYTES;
const CACHE_LINE_BYTES = 64;

function wholeCacheLines(bytes: number): number {
  return Math.ceil(bytes / CACHE_LINE_BYTES) * CACHE_LINE_BYTES;
}

/** The room for one vector. The kernels rely on the padding, and on its being zero. */
export function rowBytesFor(width: number): number {
  return wholeCacheLines(width * 4);
}

/** Hands out addresses first, so that the total is checked before anything is allocated. */
export class MemoryLayout {
  /** The first page holds the kernel's own constants. */
  #end = PAGE_BYTES;

  /** The address of each region, given its size in bytes. */
  reserve<Name extends string>(sizes: Record<Name, number>): Record<Name, number> {
    const addresses = { ...sizes };
    for (const name in sizes) {
      addresses[name] = this.#end;
      this.#end += wholeCacheLines(sizes[name]);
    }
    return addresses;
  }

  allocate(words: number, width: number): WebAssembly.Memory {
    if (this.#end > MAX_BYTES) {
      const gigabytes = (Math.ceil((this.#end / 2 ** 30) * 10) / 10).toFixed(1);
      throw new UserError(
        'bad-input',
        `Training ${words.toLocaleString('en')} words at width ${width} needs ${gigabytes} GB, and the limit ` +
          'is 4 GB. Raise the minimum count or lower the width.',
      );
    }
    const pages = Math.ceil(this.#end / PAGE_BYTES);
    return new WebAssembly.Memory({ initial: pages, maximum: pages, shared: true });
  }
}

/** A table of padded rows in a kernel's memory. */
export class PaddedRows {
  readonly #floats: Float32Array;
  readonly #width: number;
  readonly #stride: number;

  constructor(memory: WebAssembly.Memory, address: number, rows: number, width: number) {
    this.#width = width;
    this.#stride = rowBytesFor(width) / 4;
    this.#floats = new Float32Array(memory.buffer, address, rows * this.#stride);
  }

  randomise(random: Random, limit: number): void {
    const floats = this.#floats;
    for (let start = 0; start < floats.length; start += this.#stride) {
      for (let at = start; at < start + this.#width; at++) floats[at] = random.uniform(-limit, limit);
    }
  }

  /** An unpadded copy in ordinary memory. */
  copy(firstRow: number, rows: number): Float32Array {
    const copy = new Float32Array(rows * this.#width);
    for (let row = 0; row < rows; row++) {
      const start = (firstRow + row) * this.#stride;
      copy.set(this.#floats.subarray(start, start + this.#width), row * this.#width);
    }
    return copy;
  }
}
