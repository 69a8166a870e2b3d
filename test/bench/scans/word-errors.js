/** Pairs the typed words with those that were read, by the fewest edits. A missing or added word has one side null. */
export function alignWords(typed, read) {
  const width = read.length + 1;
  const costs = new Uint16Array((typed.length + 1) * width);
  const step = (i, j) => costs[(i - 1) * width + j - 1] + (typed[i - 1] === read[j - 1] ? 0 : 1);
  for (let i = 0; i <= typed.length; i++)
    for (let j = 0; j <= read.length; j++)
      costs[i * width + j] =
        i === 0 || j === 0
          ? i + j
          : Math.min(step(i, j), costs[(i - 1) * width + j] + 1, costs[i * width + j - 1] + 1);
  const pairs = [];
  for (let i = typed.length, j = read.length; i > 0 || j > 0;) {
    const cost = costs[i * width + j];
    if (i > 0 && j > 0 && cost === step(i, j)) pairs.push([--i, --j]);
    else if (i > 0 && cost === costs[(i - 1) * width + j] + 1) pairs.push([--i, null]);
    else pairs.push([null, --j]);
  }
  return pairs.reverse();
}
