import { expect, test } from 'vitest';
import { Random } from '../../../electron/engine/common/random.ts';
import { packStrings } from '../../../electron/engine/store/block-index/columns.ts';
import { StringNumbers } from '../../../electron/engine/store/block-index/string-numbers.ts';

test('two strings have one number only if they are the same, whichever block they are in', () => {
  const random = new Random(5);
  const numbers = new StringNumbers();
  const expected = new Map();
  for (let block = 0; block < 20; block++) {
    const names = [
      '',
      ...Array.from({ length: 500 }, () => `${'é0P'.slice(random.below(4))}${random.below(900)}`),
    ];
    const packed = packStrings(names);
    expect(names.map((_, place) => numbers.numberOf(packed, place))).toEqual(
      names.map((name) => expected.getOrInsert(name, expected.size)),
    );
  }
});
