// PDFium as WebAssembly, and the passing of values to and from its memory.
import { readFileSync } from 'node:fs';
import { init } from '@embedpdf/pdfium';

// Given its code as bytes, it looks for nothing. What it prints is thrown away: it could quote a note.
export const pdfium = await init({
  wasmBinary: new Uint8Array(readFileSync(new URL(import.meta.resolve('@embedpdf/pdfium/pdfium.wasm'))))
    .buffer,
  print() {},
  printErr() {},
});
pdfium.PDFiumExt_Init();

/** Its views are replaced whenever the memory grows. */
export const memory = pdfium.pdfium as typeof pdfium.pdfium & {
  HEAPU8: Uint8Array;
  HEAP32: Int32Array;
  HEAPF32: Float32Array;
  HEAPF64: Float64Array;
};

export function allocate(bytes: number): number {
  const pointer = memory.wasmExports.malloc(bytes);
  if (pointer === 0) throw new RangeError('PDFium is out of memory.');
  return pointer;
}

export const free = (pointer: number): void => memory.wasmExports.free(pointer);

const SCRATCH = allocate(64);
const [NARROW, WIDE] = [4, 8].map((step) => Array.from({ length: 8 }, (_, at) => SCRATCH + step * at));

/** A call that writes its results through pointers, or into a structure at the first. It is false on failure. */
type Getter = (...pointers: number[]) => unknown;

function results(view: 'HEAP32' | 'HEAPF32' | 'HEAPF64', count: number, get: Getter): number[] | undefined {
  const isWide = view === 'HEAPF64';
  if (!get(...(isWide ? WIDE : NARROW))) return undefined;
  const [heap, first, values] = [memory[view], SCRATCH >> (isWide ? 3 : 2), []];
  for (let at = 0; at < count; at++) (values as number[]).push(heap[first + at]);
  return values;
}

export const integers = (count: number, get: Getter): number[] | undefined => results('HEAP32', count, get);
export const floats = (count: number, get: Getter): number[] | undefined => results('HEAPF32', count, get);
export const doubles = (count: number, get: Getter): number[] | undefined => results('HEAPF64', count, get);

/** A call that fills a buffer, and gives the length that it needs. */
type Filler = (buffer: number, length: number) => number;

export function bytesFrom(fill: Filler): Buffer {
  const length = fill(0, 0);
  if (length <= 0) return Buffer.alloc(0);
  const buffer = allocate(length);
  fill(buffer, length);
  const bytes = Buffer.from(memory.HEAPU8.slice(buffer, buffer + length).buffer);
  free(buffer);
  return bytes;
}

/** For a call that gives the length through a last pointer. */
export function withLength(fill: (buffer: number, length: number, needed: number) => boolean): Filler {
  return (buffer, length) => integers(1, (needed) => fill(buffer, length, needed))?.[0] ?? 0;
}

export const textFrom = (fill: Filler, encoding: BufferEncoding = 'utf16le'): string =>
  bytesFrom(fill).toString(encoding).replaceAll('\0', '');

export const listOf = <Item>(count: number, itemAt: (at: number) => Item): Item[] =>
  Array.from({ length: Math.max(0, count) }, (_, at) => itemAt(at));
