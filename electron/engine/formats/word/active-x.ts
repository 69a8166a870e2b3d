// The answers in ActiveX controls, which are stored as [MS-OFORMS] says inside a compound file, [MS-CFB].
import iconv from 'iconv-lite';
import type { Item } from './items.ts';

export type ControlKind = 'box' | 'text';

export const UNREAD_CONTROL: Item = { kind: 'left-out', noun: 'form control' };

const COMPOUND_FILE = Buffer.from('d0cf11e0a1b11ae1', 'hex');
const LAST_SECTOR = 0xfffffffa;
const SMALL = { sector: 64, stream: 4096 };
const ENTRY = 128;
/** The size of each property of a MorphDataControl, in the order of its mask's bits. */
const SIZES = [
  4, 4, 4, 4, 1, 1, 1, 1, 0, 2, 4, 2, 2, 2, 2, 2, 1, 1, 1, 0, 1, 1, 4, 4, 4, 4, 4, 2, 2, 2, 0, 0, 4,
];
const BITS = { size: 8, password: 9, value: 22, caption: 23 };

function chain(sectors: Buffer, size: number, table: Buffer, first: number): Buffer {
  const parts: Buffer[] = [];
  for (
    let at = first;
    at < LAST_SECTOR && parts.length * size < sectors.length;
    at = table.readUInt32LE(4 * at)
  )
    parts.push(sectors.subarray(at * size, (at + 1) * size));
  return Buffer.concat(parts);
}

function contentsOf(file: Buffer): Buffer | undefined {
  const size = file.readUInt16LE(30) === 12 ? 4096 : 512;
  const sectors = file.subarray(size);
  const places = Array.from({ length: Math.min(109, file.readUInt32LE(44)) }, (_, at) =>
    file.readUInt32LE(76 + 4 * at),
  );
  const table = Buffer.concat(places.map((at) => sectors.subarray(at * size, (at + 1) * size)));
  const stream = (first: number): Buffer => chain(sectors, size, table, first);
  const directory = stream(file.readUInt32LE(48));
  for (let at = 0; at < directory.length; at += ENTRY) {
    if (directory.toString('utf16le', at, at + 18) !== 'contents\0') continue;
    const first = directory.readUInt32LE(at + 116);
    if (directory.readUInt32LE(at + 120) >= SMALL.stream) return stream(first);
    return chain(stream(directory.readUInt32LE(116)), SMALL.sector, stream(file.readUInt32LE(60)), first);
  }
  return undefined;
}

function propertiesOf(data: Buffer): [value: string, caption: string] | undefined {
  const mask = data.readBigUInt64LE(4);
  const has = (bit: number): boolean => ((mask >> BigInt(bit)) & 1n) === 1n;
  if (data.readUInt16BE(0) !== 2) return undefined;
  let at = 12;
  const align = (size: number): number => (at = Math.ceil(at / size) * size);
  const places = SIZES.map((size, bit) =>
    size > 0 && has(bit) ? (at = align(size) + size) - size : undefined,
  );
  const password = places[BITS.password];
  if (password !== undefined && data.readUInt16LE(password) !== 0) return undefined;
  if (has(BITS.size)) at = align(4) + 8;
  const [value, caption] = [places[BITS.value], places[BITS.caption]].map((place) => {
    const count = place === undefined ? 0 : data.readUInt32LE(place);
    const bytes = data.subarray(align(4), (at += count & 0x7fffffff));
    return iconv.decode(bytes, count >>> 31 ? 'cp1252' : 'utf16le');
  });
  return at <= data.length ? [value, caption] : undefined;
}

export function controlItems(kind: ControlKind, value: string, caption: string): Item[] {
  const gap: Item = { kind: 'edge', next: 'gap' };
  if (kind === 'text') return [gap, { kind: 'text', text: value.replace(/\r\n?/g, '\n') }, gap];
  return [{ kind: 'box', isTicked: /^(?:-?1|true)$/i.test(value) }, { kind: 'text', text: caption }, gap];
}

/** `stored` holds a compound file, or is the control's class followed by its properties. */
export function storedControl(kind: ControlKind, stored: Buffer): Item[] {
  try {
    const start = stored.indexOf(COMPOUND_FILE);
    const data = start >= 0 ? contentsOf(stored.subarray(start)) : stored.subarray(16);
    const properties = data && propertiesOf(data);
    return properties ? controlItems(kind, ...properties) : [UNREAD_CONTROL];
  } catch (error) {
    if (error instanceof RangeError) return [UNREAD_CONTROL];
    throw error;
  }
}
