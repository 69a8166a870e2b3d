// A token's letter case and its character CNN. With so few characters, the filters become a table to add up.
import {
  CASINGS,
  casingOf,
  CHARACTER_WIDTH,
  CHARACTER_WINDOW,
  characterIds,
  CHARACTERS,
} from './spelling.ts';
import type { BilstmSettings } from '../../../contract/learning/settings.ts';
import type { Columns, WeightReader } from '../../embeddings/inputs/onnx-input.ts';
import type { SavedNetwork } from '../architecture.ts';

/** For each place in the window, characters × filters: what that character adds there. */
function responsesOf(weights: WeightReader, count: number): Float32Array[] {
  const table = weights('characters.table', CHARACTERS * CHARACTER_WIDTH);
  const filters = weights('characters.filters', CHARACTER_WINDOW * CHARACTER_WIDTH * count);
  return Array.from({ length: CHARACTER_WINDOW }, (_, place) =>
    new Float32Array(CHARACTERS * count).map((_, at) => {
      const character = Math.floor(at / count);
      const filter = at % count;
      let sum = 0;
      for (let column = 0; column < CHARACTER_WIDTH; column++)
        sum +=
          table[character * CHARACTER_WIDTH + column] *
          filters[(place * CHARACTER_WIDTH + column) * count + filter];
      return sum;
    }),
  );
}

export function spellingColumns({ settings, weights }: SavedNetwork<BilstmSettings>): Columns {
  const { characterFilters: count, characterSlots: slots } = settings;
  const [before, own, after] = responsesOf(weights, count);
  const bias = weights('characters.bias', count);

  function encode(token: string): Float32Array {
    const ids = characterIds(token, slots);
    const row = new Float32Array(CASINGS + count);
    row[casingOf(token)] = 1;
    for (let filter = 0; filter < count; filter++) {
      let largest = -Infinity;
      for (let slot = 0; slot < slots; slot++) {
        let sum = own[ids[slot] * count + filter];
        if (slot > 0) sum += before[ids[slot - 1] * count + filter];
        if (slot < slots - 1) sum += after[ids[slot + 1] * count + filter];
        if (sum > largest) largest = sum;
      }
      row[CASINGS + filter] = Math.tanh(largest + bias[filter]);
    }
    return row;
  }
  return { width: CASINGS + count, rows: (tokens) => tokens.map(encode) };
}
