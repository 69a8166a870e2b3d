// Models, embeddings and checkpoints as bytes: JSON and arrays of numbers, with nothing executable.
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
const FORMAT_VERSION = 1;
const PREAMBLE_BYTES = 16;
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

/** Signature, format version, header length, JSON header, then each array; little-endian. */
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
  for (const bytes of [preamble, header, ...Object.values(arrays).map(bytesOf)]) {
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield bytes.subarray(at, at + CHUNK_BYTES);
  }
}

/** `size` is the chunks' total length, against which sizes are checked before anything is allocated. */
export function decodeBundle(chunks: Iterable<Uint8Array>, size: number, source: string): Bundle {
  const damaged = new UserError('damaged', `${source} is damaged, or is not a Chartmark model.`);
  const iterator = chunks[Symbol.iterator]();
  let pending: Uint8Array = new Uint8Array(0);
  let left = size;

  function read(length: number): Buffer<ArrayBuffer> {
    if (length > left) throw damaged;
    left -= length;
    const bytes = Buffer.from(new ArrayBuffer(length));
    for (let filled = 0; filled < length;) {
      if (pending.length === 0) pending = iterator.next().value;
      const part = pending.subarray(0, length - filled);
      bytes.set(part, filled);
      filled += part.length;
      pending = pending.subarray(part.length);
    }
    return bytes;
  }

  function readHeader(length: number): z.infer<typeof headerSchema> {
    try {
      return headerSchema.parse(JSON.parse(read(length).toString()));
    } catch {
      throw damaged;
    }
  }

  try {
    const preamble = read(PREAMBLE_BYTES);
    if (preamble.toString('latin1', 0, 8) !== SIGNATURE) throw damaged;
    if (preamble.readUInt32LE(8) > FORMAT_VERSION) {
      throw new UserError('newer-format', `${source} was written by a newer Chartmark. Upgrade to use it.`);
    }
    const header = readHeader(preamble.readUInt32LE(12));
    const arrays = header.arrays.map(({ name, type, length }): [string, NumberArray] => {
      const Type = arrayTypes[type];
      return [name, new Type(read(length * Type.BYTES_PER_ELEMENT).buffer)];
    });
    return { meta: header.meta, arrays: Object.fromEntries(arrays) };
  } finally {
    iterator.return?.();
  }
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
