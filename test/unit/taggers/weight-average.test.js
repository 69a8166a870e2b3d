import { expect, test } from 'vitest';
import { CpuStore } from '../../../electron/engine/nn/cpu/store.ts';
import { averageShare } from '../../../electron/engine/taggers/training/weight-average.ts';

test('later samples count for more, and what was read stays as it was', async () => {
  const store = new CpuStore([2], Float32Array.of(15, 0));
  store.blend(averageShare(1));
  const first = await store.read('average');
  store.write('value', Float32Array.of(0, 15));
  store.blend(averageShare(2));
  store.write('value', Float32Array.of(0, 0));
  store.blend(averageShare(3));
  // The three count 1, 4 and 10 fifteenths.
  expect([first, await store.read('average')]).toEqual([Float32Array.of(15, 0), Float32Array.of(1, 4)]);
});
