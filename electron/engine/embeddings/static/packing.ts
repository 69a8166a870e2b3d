// Word lists and tables of vectors as the arrays of a bundle.
import type { Bundle } from '../../common/bundle.ts';

type Arrays = Bundle['arrays'];
export type Precision = 'float32' | 'int8';

const INT8_LIMIT = 127;

/** As bytes, because a bundle's JSON header could not hold millions of words. */
export function packWords(words: readonly string[]): Arrays {
  const lengths = Int32Array.from(words, (word) => Buffer.byteLength(word));
  const bytes = Buffer.alloc(lengths.reduce((sum, length) => sum + length, 0));
  let at = 0;
  for (const word of words) at += bytes.write(word, at);
  return { lengths, bytes };
}

/** Null when the arrays disagree with each other. */
export function unpackWords({ lengths, bytes }: Arrays): string[] | null {
  if (!(lengths instanceof Int32Array) || !(bytes instanceof Uint8Array)) return null;
  if (lengths.some((length) => length < 0)) return null;
  if (lengths.reduce((sum, length) => sum + length, 0) !== bytes.length) return null;
  const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = 0;
  return Array.from(lengths, (length) => text.toString('utf8', at, (at += length)));
}

export function packRows(rows: Float32Array, width: number, precision: Precision): Arrays {
  if (precision === 'float32') return { values: rows };
  const values = new Int8Array(rows.length);
  const scales = new Float32Array(rows.length / width);
  for (let row = 0, start = 0; row < scales.length; row++, start += width) {
    let largest = 0;
    for (let at = start; at < start + width; at++) largest = Math.max(largest, Math.abs(rows[at]));
    scales[row] = largest / INT8_LIMIT;
    if (scales[row] === 0) continue;
    for (let at = start; at < start + width; at++) values[at] = Math.round(rows[at] / scales[row]);
  }
  return { values, scales };
}

/** Null unless the arrays hold exactly `count` rows. */
export function unpackRows({ values, scales }: Arrays, count: number, width: number): Float32Array | null {
  if (values?.length !== count * width) return null;
  if (values instanceof Float32Array) return values;
  if (!(values instanceof Int8Array) || !(scales instanceof Float32Array)) return null;
  if (scales.length !== count) return null;
  const rows = new Float32Array(values.length);
  for (let row = 0, at = 0; row < count; row++) {
    for (const end = at + width; at < end; at++) rows[at] = values[at] * scales[row];
  }
  return rows;
}
