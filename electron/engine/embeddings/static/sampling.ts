// Tables that turn 32 random bits into a choice.

const MAX_BITS = 2 ** 32 - 1;

function asBits(probability: number): number {
  return Math.min(MAX_BITS, Math.floor(probability * 2 ** 32));
}

/** For each word, the highest random number at which subsampling keeps it. */
export function keepThresholds(counts: readonly number[], threshold: number): Uint32Array {
  const total = counts.reduce((sum, count) => sum + count, 0);
  return Uint32Array.from(counts, (count) => {
    const ratio = (threshold * total) / count;
    return asBits(Math.sqrt(ratio) + ratio);
  });
}

/** Walker's alias method. Pick a word evenly; below its threshold take it, and otherwise its alias. */
export function aliasTable(weights: readonly number[]): Uint32Array {
  const mean = weights.reduce((sum, weight) => sum + weight, 0) / weights.length;
  const mass = weights.map((weight) => weight / mean);
  const table = new Uint32Array(weights.length * 2);
  const light: number[] = [];
  const heavy: number[] = [];
  mass.forEach((share, word) => {
    table.set([MAX_BITS, word], word * 2);
    (share < 1 ? light : heavy).push(word);
  });
  while (light.length > 0 && heavy.length > 0) {
    const word = light.pop()!;
    const alias = heavy.at(-1)!;
    table.set([asBits(mass[word]), alias], word * 2);
    mass[alias] -= 1 - mass[word];
    if (mass[alias] < 1) light.push(heavy.pop()!);
  }
  return table;
}
