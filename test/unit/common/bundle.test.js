import { expect, test } from 'vitest';
import { decodeBundle, encodeBundle } from '../../../electron/engine/common/bundle.ts';

const bundle = {
  meta: { name: 'µ' },
  arrays: {
    odd: Int8Array.of(1, -2, 3),
    floats: Float32Array.of(0, 1.5, -2).subarray(1),
    half: Float16Array.of(0.25),
    none: new Int32Array(0),
  },
};
const bytes = Buffer.concat([...encodeBundle(bundle)]);
const decode = (input) => decodeBundle([input], input.length, 'x.chartmark');

test('a bundle comes back the same however its bytes are chunked', () => {
  expect(decode(bytes)).toEqual(bundle);
  expect(
    decodeBundle(
      [...bytes].map((byte) => Uint8Array.of(byte)),
      bytes.length,
      'x',
    ),
  ).toEqual(bundle);
});

test('every truncation is refused by name', () => {
  for (let length = 0; length < bytes.length; length++) {
    expect(() => decode(bytes.subarray(0, length))).toThrow('x.chartmark is damaged');
  }
});

test('a change to any byte is refused', () => {
  for (let at = 0; at < bytes.length; at++) {
    const changed = bytes.with(at, bytes[at] ^ 4);
    expect(() => decode(changed)).toThrow(/^x.chartmark (is damaged|is not a|was written by a newer)/);
  }
});

test('a newer format says so', () => {
  const newer = Buffer.from(bytes);
  newer.writeUInt32LE(3, 8);
  expect(() => decode(newer)).toThrow('newer Chartmark');
});
