// Models, embeddings and checkpoints as bytes: JSON and arrays of numbers, with nothing executable.
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { z } from 'zod';
import { UserError } from '../../contract/errors.ts';

const arrayTypes = { Float32Array, Float16Array, Int32Array, Int8Array, Uint8Array };
type ArrayType = keyof typeof arrayTypes;
export type NumberArray = Float32Array | Float16Array | Int32Array | Int8Array | Uint8Array;

export interface Bundle<Meta = unknown> {
  meta: Meta;
  arrays: Record<string, NumberArray>;
}

const SIGNATURE = 'CHARTMRK';
const FORMAT_VERSION = 2;
const PREAMBLE_BYTES = 16;
const CHECKSUM_BYTES = 4;
const MOST_HEADER_MEGABYTES = 128;
const CHUNK_BYTES = 4 * 2 ** 20;

const headerSchema = z.object({
  meta: z.unknown(),
  arrays: z.array(
    z.object({
      name: z.string(),
      type: z.enum(Object.keys(arrayTypes) as ArrayType[]),
      length: z.number().int().min(0),
    }),
  ),
});

function bytesOf(array: NumberArray): Uint8Array {
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}

/** Signature, format version, header length, JSON header, each array, then a CRC-32 of all that; little-endian. */
export function* encodeBundle({ meta, arrays }: Bundle): Generator<Uint8Array> {
  const listed = Object.entries(arrays).map(([name, array]) => ({
    name,
    type: array[Symbol.toStringTag],
    length: array.length,
  }));
  const header = Buffer.from(JSON.stringify({ meta, arrays: listed }));
  const preamble = Buffer.alloc(PREAMBLE_BYTES);
  preamble.write(SIGNATURE);
  preamble.writeUInt32LE(FORMAT_VERSION, 8);
  preamble.writeUInt32LE(header.length, 12);
  let checksum = 0;
  for (const bytes of [preamble, header, ...Object.values(arrays).map(bytesOf)]) {
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
      const chunk = bytes.subarray(at, at + CHUNK_BYTES);
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
  }
  const trailer = Buffer.alloc(CHECKSUM_BYTES);
  trailer.writeUInt32LE(checksum);
  yield trailer;
}

export function damagedBundle(source: string, cause: string): UserError {
  return new UserError('damaged', `${source} is damaged: ${cause}.`);
}

/** `size` is the chunks' total length, against which sizes are checked before anything is allocated. */
export function decodeBundle(chunks: Iterable<Uint8Array>, size: number, source: string): Bundle {
  const cutShort = damagedBundle(source, 'it is cut short, as by a copy that did not finish');
  const iterator = chunks[Symbol.iterator]();
  let pending: Uint8Array = new Uint8Array(0);
  let left = size;
  let checksum = 0;

  function read(length: number): Buffer<ArrayBuffer> {
    if (length > left) throw cutShort;
    left -= length;
    const bytes = Buffer.from(new ArrayBuffer(length));
    for (let filled = 0; filled < length;) {
      if (pending.length === 0) pending = iterator.next().value;
      if (!pending) throw cutShort;
      const part = pending.subarray(0, length - filled);
      checksum = crc32(part, checksum);
      bytes.set(part, filled);
      filled += part.length;
      pending = pending.subarray(part.length);
    }
    return bytes;
  }

  function readHeader(length: number): z.infer<typeof headerSchema> {
    if (length > MOST_HEADER_MEGABYTES * 2 ** 20)
      throw damagedBundle(source, `its header claims to be over the limit of ${MOST_HEADER_MEGABYTES} MB`);
    const text = read(length).toString();
    try {
      return headerSchema.parse(JSON.parse(text));
    } catch {
      throw damagedBundle(source, 'its header cannot be read');
    }
  }

  try {
    if (size === 0) throw damagedBundle(source, 'it is empty');
    if (!SIGNATURE.startsWith(read(Math.min(size, SIGNATURE.length)).toString('latin1')))
      throw new UserError('damaged', `${source} is not a Chartmark model. If it is an archive, unpack it.`);
    const numbers = read(PREAMBLE_BYTES - SIGNATURE.length);
    const version = numbers.readUInt32LE(0);
    if (version > FORMAT_VERSION) {
      throw new UserError('newer-format', `${source} was written by a newer Chartmark. Upgrade to use it.`);
    }
    const header = readHeader(numbers.readUInt32LE(4));
    const arrays = header.arrays.map(({ name, type, length }): [string, NumberArray] => {
      const Type = arrayTypes[type];
      return [name, new Type(read(length * Type.BYTES_PER_ELEMENT).buffer)];
    });
    const found = checksum;
    if (read(CHECKSUM_BYTES).readUInt32LE() !== found)
      throw damagedBundle(source, 'its checksum shows that it has changed since it was written');
    if (left > 0) throw damagedBundle(source, 'it is longer than its header says');
    return { meta: header.meta, arrays: Object.fromEntries(arrays) };
  } finally {
    iterator.return?.();
  }
}

/** The buffer is reused, so each chunk is valid only until the next is read. */
export function* chunksOf(path: string): Generator<Uint8Array> {
  const file = openSync(path, 'r');
  try {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    for (let length; (length = readSync(file, chunk)) > 0;) yield chunk.subarray(0, length);
  } finally {
    closeSync(file);
  }
}

/** Read in pieces, so that a large file of another kind is refused by its first bytes. */
export function readBundleFile(path: string): Bundle {
  const file = statSync(path);
  if (!file.isFile()) throw new UserError('bad-input', `${path} is not a file. A model is one file.`);
  return decodeBundle(chunksOf(path), file.size, path);
}

/** The arrays under new names that start with `prefix/`, so that one bundle can hold another. */
export function nestArrays(prefix: string, arrays: Bundle['arrays']): Bundle['arrays'] {
  return Object.fromEntries(Object.entries(arrays).map(([name, array]) => [`${prefix}/${name}`, array]));
}

export function nestedArrays(prefix: string, arrays: Bundle['arrays']): Bundle['arrays'] {
  return Object.fromEntries(
    Object.entries(arrays)
      .filter(([name]) => name.startsWith(`${prefix}/`))
      .map(([name, array]) => [name.slice(prefix.length + 1), array]),
  );
}

/** A named array as float32, whatever precision it was stored in. */
export function floatsOf(arrays: Bundle['arrays'], name: string): Float32Array {
  const array = arrays[name] as NumberArray | undefined;
  if (!array) throw new UserError('damaged', `The saved weights lack "${name}".`);
  return array instanceof Float32Array ? array : new Float32Array(array);
}

export function nestedFloats(prefix: string, arrays: Bundle['arrays']): Record<string, Float32Array> {
  const nested = nestedArrays(prefix, arrays);
  return Object.fromEntries(Object.keys(nested).map((name) => [name, floatsOf(nested, name)]));
}
