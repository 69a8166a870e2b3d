/**
 * Cuts items, already in order of length, into batches. `maxSlots` bounds a batch's size with its
 * padding, and so the memory that it needs.
 */
export function cutIntoBatches<Item extends { words: unknown[] }>(
  items: Item[],
  maxItems: number,
  maxSlots: number,
): Item[][] {
  const batches: Item[][] = [];
  let longest = 0;
  for (const item of items) {
    const batch = batches.at(-1);
    longest = Math.max(longest, item.words.length);
    if (batch && batch.length < maxItems && (batch.length + 1) * longest <= maxSlots) {
      batch.push(item);
    } else {
      batches.push([item]);
      longest = item.words.length;
    }
  }
  return batches;
}
