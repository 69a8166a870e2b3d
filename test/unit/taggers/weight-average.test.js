import { expect, test } from 'vitest';
import { WeightAverage } from '../../../electron/engine/taggers/weight-average.ts';

test('later samples count for more, and what was read stays as it was', () => {
  const average = new WeightAverage();
  average.add({ w: Float32Array.of(15, 0) });
  const first = average.read();
  average.add({ w: Float32Array.of(0, 15) });
  average.add({ w: Float32Array.of(0, 0) });
  // The three count 1, 4 and 10 fifteenths.
  expect([first, average.read()]).toEqual([{ w: Float32Array.of(15, 0) }, { w: Float32Array.of(1, 4) }]);
});
